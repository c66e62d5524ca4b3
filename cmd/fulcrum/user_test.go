package main

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	json "github.com/goccy/go-json"
)

// A user has a scratch home and a project, and runs the real binary.
type user struct {
	tb            testing.TB
	home, project string
	env           []string
}

func newUser(tb testing.TB) *user {
	tb.Helper()
	root, err := filepath.EvalSymlinks(tb.TempDir())
	must(tb, err)
	u := &user{tb: tb, home: filepath.Join(root, "home"), project: filepath.Join(root, "project")}
	u.env = scratchEnv(u.home)
	must(tb, errors.Join(os.Mkdir(u.home, 0o755), os.MkdirAll(filepath.Join(u.project, ".git"), 0o755)))
	return u
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// path resolves ~/ in the home, and any other relative name in the project.
func (u *user) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(u.home, rest)
	}
	return filepath.Join(u.project, name)
}

func (u *user) write(name, text string) {
	u.tb.Helper()
	must(u.tb, os.MkdirAll(filepath.Dir(u.path(name)), 0o755))
	must(u.tb, os.WriteFile(u.path(name), []byte(text), 0o644))
}

func (u *user) read(name string) string {
	u.tb.Helper()
	data, err := os.ReadFile(u.path(name))
	must(u.tb, err)
	return string(data)
}

// snapshot returns all that is under a folder: a file's mode and text, or a folder's mode.
func (u *user) snapshot(dir string) map[string]string {
	u.tb.Helper()
	found := map[string]string{}
	must(u.tb, filepath.Walk(u.path(dir), func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			data, _ := os.ReadFile(path)
			found[strings.TrimPrefix(path, u.path(dir))] = info.Mode().String() + " " + string(data)
		}
		return err
	}))
	return found
}

func (u *user) wantSnapshot(dir string, want map[string]string) {
	u.tb.Helper()
	got := u.snapshot(dir)
	all := maps.Clone(got)
	maps.Copy(all, want)
	for name := range all {
		if got[name] != want[name] {
			u.tb.Errorf("%s%s is %q, want %q", dir, name, got[name], want[name])
		}
	}
}

func (u *user) command(program string, args ...string) *exec.Cmd {
	if program == "fulcrum" {
		program = filepath.Join(binDir, program)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = u.project, u.env
	return cmd
}

// try runs fulcrum, and returns all that it printed and its exit code.
func (u *user) try(args ...string) (string, int) {
	cmd := u.command("fulcrum", args...)
	out, _ := cmd.CombinedOutput()
	return string(out), cmd.ProcessState.ExitCode()
}

func (u *user) run(args ...string) string {
	u.tb.Helper()
	out, code := u.try(args...)
	if code != 0 {
		u.tb.Fatalf("fulcrum %q exited %d:\n%s", args, code, out)
	}
	return out
}

// feed gives the hook an input. Whatever it is, the hook exits 0 with nothing on stderr.
func (u *user) feed(input string, args ...string) string {
	u.tb.Helper()
	var stderr bytes.Buffer
	cmd := u.command("fulcrum", append([]string{"hook"}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 || len(out) > 0 && !json.Valid(out) {
		u.tb.Errorf("hook %q on %.200q: %v\nstdout: %s\nstderr: %s", args, input, err, out, &stderr)
	}
	return string(out)
}

// fields is a JSON object.
type fields = map[string]any

// A chat is one conversation of a user with a host.
type chat struct {
	*user
	host, session string
	via           string
}

func (u *user) chat(host string) *chat { return &chat{user: u, host: host, session: "s1"} }

// payload writes an event, given by Claude Code's name for it, as the host sends it.
func (c *chat) payload(event string, more fields) string {
	p := fields{"session_id": c.session, "cwd": c.project}
	switch c.host {
	case "gemini":
		names := map[string]string{"UserPromptSubmit": "BeforeAgent", "PreToolUse": "BeforeTool", "PostToolUse": "AfterTool", "Stop": "AfterAgent", "PreCompact": "PreCompress"}
		event, p["timestamp"], p["transcript_path"] = cmp.Or(names[event], event), "2027-01-01T00:00:00Z", "/none.jsonl"
	case "copilot":
		p["timestamp"] = "2027-01-01T00:00:00Z"
	case "codex":
		p["turn_id"] = "t1"
	}
	p["hook_event_name"] = event
	maps.Copy(p, more)
	data, err := json.Marshal(p)
	must(c.tb, err)
	return string(data)
}

func (c *chat) args() []string {
	if c.via == "" {
		return nil
	}
	return []string{"--host", c.host, "--via", c.via}
}

func (c *chat) send(event string, more fields) string {
	c.tb.Helper()
	return c.feed(c.payload(event, more), c.args()...)
}

func (c *chat) start(source string) string {
	c.tb.Helper()
	return c.send("SessionStart", fields{"source": source})
}

func (c *chat) say(prompt string) string {
	c.tb.Helper()
	return c.send("UserPromptSubmit", fields{"prompt": prompt})
}

// shell is the event before a command runs.
func (c *chat) shell(command string) fields {
	tool := "Bash"
	if c.host == "gemini" {
		tool = "run_shell_command"
	}
	return fields{"tool_name": tool, "tool_input": fields{"command": command}}
}

func hookHosts() []string { return []string{"claude", "gemini", "codex", "copilot"} }

// eachHost runs a test with a new user on each host that has hooks.
func eachHost(t *testing.T, test func(*testing.T, *chat)) {
	t.Helper()
	t.Parallel()
	for _, host := range hookHosts() {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			test(t, newUser(t).chat(host))
		})
	}
}

// wantText checks that text holds each part; one that starts with "!" it must not hold.
func wantText(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if absent, negated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == negated {
			tb.Errorf("want %q in:\n%.2000s", part, text)
		}
	}
}

func wantSilence(tb testing.TB, reply string) {
	tb.Helper()
	if reply != "" {
		tb.Errorf("want no reply, got %s", reply)
	}
}
