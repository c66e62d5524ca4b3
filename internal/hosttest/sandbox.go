//go:build hosts

package hosttest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// patience bounds every wait. It is long because only a failing test spends it.
const patience = 90 * time.Second

// scratch holds the built binary and every sandbox. TestMain makes and removes it.
var scratch string

// Sandbox is a user's machine in miniature: a HOME, a git project, fulcrum and a host on PATH,
// and a model to talk to. Nothing of the real environment gets in.
type Sandbox struct {
	*Model

	Host    *Host
	Home    string
	Project string   // The working directory of every command.
	Bin     string   // First on PATH.
	Env     []string // Of equal keys, the last counts.
	Flags   []string // Given to the host at each start; at first, those that permit all tools.
}

// New returns a sandbox for host. Any others are set up too, for commands that start them.
func New(t *testing.T, host *Host, others ...*Host) *Sandbox {
	t.Helper()
	// t.TempDir is too long a path for the sockets that tmux and the hosts put in it.
	root, err := os.MkdirTemp(scratch, "") //nolint:usetesting // See above.
	check(t, err)
	hosts := append([]*Host{host}, others...)
	s := &Sandbox{Host: host, Home: root + "/home", Project: root + "/project", Bin: root + "/bin", Flags: slices.Clone(host.permit)}
	s.Model = newModel(t, s.Project, hosts)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the model's view:\n%s", s.Requests())
		}
	})

	path := s.Bin + ":/usr/bin:/bin"
	s.Env = []string{"HOME=" + s.Home, "PATH=" + path, "TMPDIR=" + root + "/tmp", "SHELL=/bin/bash", "LANG=C.UTF-8", "TERM=xterm-256color"}
	check(t, os.Mkdir(root+"/tmp", 0o700))
	check(t, os.Mkdir(s.Bin, 0o700))
	check(t, os.Link(scratch+"/fulcrum", s.Bin+"/fulcrum"))
	node, err := exec.LookPath("node")
	check(t, err)
	check(t, os.Symlink(node, s.Bin+"/node"))
	for _, host := range hosts {
		s.setUp(host)
	}

	s.WriteFile("~/.profile", "PATH="+path+"\n") // A login shell would lose it.
	s.WriteFile("~/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
	s.WriteFile("README.md", "# A project\n")
	s.Run("sh", "-c", "git init -q -b main && git add . && git commit -qm Start")
	return s
}

func (s *Sandbox) setUp(host *Host) {
	s.t.Helper()
	prefix := os.Getenv("FULCRUM_HOSTS")
	programs, _ := filepath.Glob(filepath.Join(prefix, "node_modules", host.program))
	if len(programs) == 0 {
		s.t.Fatalf("%s is not in FULCRUM_HOSTS=%q: run the suite with .ci/hosts", host.Name, prefix)
	}
	check(s.t, os.Symlink(programs[0], filepath.Join(s.Bin, host.Name)))
	fill := strings.NewReplacer("$URL", s.URL, "$PROJECT", s.Project, "$HOSTS", prefix).Replace
	for _, variable := range host.env {
		s.Env = append(s.Env, fill(variable))
	}
	for name, content := range host.files {
		s.WriteFile("~/"+name, fill(content))
	}
}

// Path resolves a name that starts with ~/ in HOME, and any other relative one in the project.
func (s *Sandbox) Path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(s.Home, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Project, name)
}

// WriteFile writes the file at [Sandbox.Path], and the folders above it.
func (s *Sandbox) WriteFile(name, content string) {
	s.t.Helper()
	check(s.t, os.MkdirAll(filepath.Dir(s.Path(name)), 0o700))
	check(s.t, os.WriteFile(s.Path(name), []byte(content), 0o600))
}

// ReadFile returns the content of the file at [Sandbox.Path].
func (s *Sandbox) ReadFile(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(s.Path(name))
	check(s.t, err)
	return string(content)
}

// Try runs a program from the sandbox's PATH in the project, and returns stdout and stderr as one.
func (s *Sandbox) Try(program string, args ...string) (string, error) {
	// Not the test's context: cleanups run commands too.
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	// Go would look the program up in the real PATH; env looks in the one it is given.
	cmd := exec.CommandContext(ctx, "env", append([]string{program}, args...)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = s.Project, s.Env, 10*time.Second
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// Run is [Sandbox.Try] for a program that must succeed.
func (s *Sandbox) Run(program string, args ...string) string {
	s.t.Helper()
	out, err := s.Try(program, args...)
	if err != nil {
		s.t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return out
}

// Fulcrum runs the binary under test, which must succeed.
func (s *Sandbox) Fulcrum(args ...string) string {
	s.t.Helper()
	return s.Run("fulcrum", args...)
}

// Prompt starts a headless conversation and returns the main agent's last request.
func (s *Sandbox) Prompt(prompt string, flags ...string) *Request {
	s.t.Helper()
	return s.converse(flags, s.Host.start, prompt)
}

// Resume is [Sandbox.Prompt] in the newest conversation.
func (s *Sandbox) Resume(prompt string, flags ...string) *Request {
	s.t.Helper()
	return s.converse(flags, s.Host.resume, prompt)
}

func (s *Sandbox) converse(flags, args []string, prompt string) *Request {
	s.t.Helper()
	before := len(s.Requests())
	out := s.Run(s.Host.Name, slices.Concat(s.Host.headless, s.Flags, flags, args, []string{prompt})...)
	if len(s.Requests()) == before {
		s.t.Fatalf("%s sent the model nothing:\n%s", s.Host.Name, out)
	}
	return s.Last()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
