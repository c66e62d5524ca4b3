//go:build hosts

package main

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/github/githubtest"
)

type (
	fakeGitHub = githubtest.Server
	pull       = githubtest.Pull
	checks     = []githubtest.Check
)

func passing() checks { return checks{{Name: "test", Conclusion: "SUCCESS"}} }
func failing() checks { return checks{{Name: "test", Conclusion: "FAILURE", Log: "boom\n"}} }
func running() checks { return checks{{Name: "test"}} }

// A clone is a user's checkout of the fake repository, with one version of gh.
type clone struct {
	t         *testing.T
	gh        string
	home, dir string
	env       []string
	server    *fakeGitHub
}

// withEachGH runs test with each program in FULCRUM_GH, a list like PATH, or else with the gh on PATH.
func withEachGH(t *testing.T, test func(*clone)) {
	t.Helper()
	t.Parallel()
	for _, name := range filepath.SplitList(cmp.Or(os.Getenv("FULCRUM_GH"), "gh")) {
		gh, err := exec.LookPath(name)
		if err != nil {
			t.Fatalf("these tests need the real gh: %v", err)
		}
		t.Run("gh", func(t *testing.T) {
			t.Log(gh)
			c := &clone{t: t, gh: gh, home: t.TempDir(), dir: t.TempDir()}
			c.git("init", "-q", "-b", "topic-1")
			c.git("remote", "add", "origin", githubtest.URL+".git")
			test(c)
		})
	}
}

// serve starts a new GitHub, and sets the user's level.
func (c *clone) serve(level string, server *fakeGitHub) *clone {
	c.server = server
	c.env = append(scratchEnv(c.home), server.Start(c.t)...)
	c.env = append(c.env, "PATH="+filepath.Dir(c.gh)+":/usr/bin:/bin", "TZ=UTC")
	c.write(c.home+"/.config/fulcrum/config.toml", "[autonomy]\nlevel = '"+level+"'\npaths = ['docs/**']\n")
	return c
}

func (c *clone) with(level string, pulls ...*pull) *clone {
	return c.serve(level, &fakeGitHub{Pulls: pulls})
}

func (c *clone) write(path, text string) {
	c.t.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		c.t.Fatal(err)
	}
}

func (c *clone) git(args ...string) {
	c.t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = c.dir, scratchEnv(c.home)
	if out, err := cmd.CombinedOutput(); err != nil {
		c.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// An outcome is what a command printed and did.
type outcome struct {
	*clone
	stdout, stderr string
}

// pr runs `fulcrum pr`, with short pauses, and expects an exit code.
func (c *clone) pr(code int, line string) outcome {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), 3*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, filepath.Join(binDir, "fulcrum"), strings.Fields("pr "+line+" --interval=1ms")...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.dir, c.env, &stdout, &stderr
	err := cmd.Run()
	c.t.Logf("fulcrum pr %s\n%s%s", line, &stdout, &stderr)
	if cmd.ProcessState.ExitCode() != code {
		c.t.Errorf("%s: got %v, want exit code %d", line, err, code)
	}
	return outcome{c, stdout.String(), stderr.String()}
}

// says expects texts in this order. Runs of spaces count as one.
func (o outcome) says(texts ...string) outcome {
	o.t.Helper()
	rest, found := strings.Join(strings.Fields(o.stdout+o.stderr), " "), false
	for _, text := range texts {
		if _, rest, found = strings.Cut(rest, text); !found {
			o.t.Errorf("the output lacks %q, or has it too early", text)
			break
		}
	}
	return o
}

func (o outcome) omits(texts ...string) outcome {
	o.t.Helper()
	for _, text := range texts {
		if strings.Contains(o.stdout+o.stderr, text) {
			o.t.Errorf("the output has %q", text)
		}
	}
	return o
}

// wrote expects all the changes that GitHub has seen so far.
func (o outcome) wrote(want string) {
	o.t.Helper()
	if got := o.server.Writes(); got != want {
		o.t.Errorf("GitHub saw %q, want %q", got, want)
	}
}

// onlyError expects one error line, and no result.
func (o outcome) onlyError(want string) {
	o.t.Helper()
	if o.says(want); o.stdout != "" || strings.Count(o.stderr, "fulcrum: ") != 1 {
		o.t.Error("want one line, on stderr")
	}
}
