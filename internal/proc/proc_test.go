//go:build unix

package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestRun(t *testing.T) {
	dir := t.TempDir()
	for name, test := range map[string]struct {
		command Command
		output  string
		code    int
	}{
		"both streams in order": {Command{Args: Shell("echo a; echo b >&2; echo c; exit 3")}, "a\nb\nc\n", 3},
		"stderr apart":          {Command{Args: Shell("echo a; echo b >&2"), Stderr: io.Discard}, "a\n", 0},
		"closed stdin":          {Command{Args: Shell("cat; read line")}, "", 1},
		"given stdin":           {Command{Args: Shell("cat"), Stdin: strings.NewReader("spec")}, "spec", 0},
		"unread stdin":          {Command{Args: Shell("true"), Stdin: strings.NewReader(strings.Repeat("x", 1<<20))}, "", 0},
		"folder and variables":  {Command{Args: Shell(`echo "${PWD##*/} $A"`), Dir: dir, Env: []string{"A=b"}}, filepath.Base(dir) + " b\n", 0},
		"no terminal":           {Command{Args: Shell("(: </dev/tty) 2>/dev/null || echo none")}, "none\n", 0},
		"signal":                {Command{Args: Shell("kill -9 $$")}, "", -1},
		"missing program":       {Command{Args: Shell("no-such-program 2>/dev/null")}, "", NotFound},
	} {
		t.Run(name, func(t *testing.T) {
			var output strings.Builder
			test.command.Stdout = &output
			result, err := test.command.Run(t.Context())
			if err != nil || result.TimedOut || result.ExitCode != test.code || output.String() != test.output {
				t.Errorf("got %+v, %q, %v; want exit %d, %q", result, &output, err, test.code, test.output)
			}
		})
	}
}

func TestProgramThatCannotStart(t *testing.T) {
	if result, err := (Command{Args: []string{"no-such-program"}, Stdout: io.Discard}).Run(t.Context()); !errors.Is(err, exec.ErrNotFound) || result.OK() {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestTimeout(t *testing.T) {
	result, err := Command{Args: Shell("trap '' TERM; sleep 600"), Timeout: time.Millisecond}.Run(t.Context())
	if err != nil || !result.TimedOut || result.OK() {
		t.Errorf("got %+v, %v", result, err)
	}
}

// lifeline makes a named pipe, which closes when the processes that write to it have ended.
func lifeline(t *testing.T, dir string) (opened, closed <-chan struct{}) {
	t.Helper()
	path := filepath.Join(dir, "lifeline")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	open, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		pipe, err := os.Open(path)
		close(open)
		if err == nil {
			_, _ = io.Copy(io.Discard, pipe)
			pipe.Close()
		}
	}()
	return open, done
}

func await(t *testing.T, what string, event <-chan struct{}) {
	t.Helper()
	select {
	case <-event:
	case <-time.After(30 * time.Second):
		t.Fatal("still waiting for " + what)
	}
}

func TestNothingSurvives(t *testing.T) {
	const (
		child = `sh -c 'exec 3>lifeline; : >ready; exec sleep 60'`
		ready = `until [ -e ready ]; do sleep 0.01; done`
	)
	for name, test := range map[string]struct {
		script           string
		linux, interrupt bool
	}{
		"background child":                 {script: child + " & " + ready},
		"double fork":                      {script: "( (" + child + " &) &); " + ready},
		"interrupted":                      {script: child + " & wait", interrupt: true},
		"new session":                      {script: "setsid " + child + " & " + ready, linux: true},
		"daemon":                           {script: "(setsid " + child + " >/dev/null 2>&1 &); " + ready, linux: true},
		"new group, no environment":        {script: `env -i bash -c "set -m; ` + child + ` &"; ` + ready, linux: true},
		"new session, no environment, cut": {script: "env -i setsid " + child + " & wait", linux: true, interrupt: true},
	} {
		t.Run(name, func(t *testing.T) {
			if test.linux && runtime.GOOS != "linux" {
				t.Skip("only Linux can find a process that has left its group")
			}
			t.Parallel()
			dir := t.TempDir()
			opened, closed := lifeline(t, dir)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if test.interrupt {
				go func() { <-opened; cancel() }()
			}
			result, err := Command{Args: Shell(test.script), Dir: dir, Stdout: io.Discard, Timeout: time.Minute}.Run(ctx)
			if result.TimedOut || result.OK() == test.interrupt || errors.Is(err, context.Canceled) != test.interrupt {
				t.Errorf("got %+v, %v", result, err)
			}
			await(t, "the child to end", closed)
		})
	}
}

func TestTreeEndsWhenTheCallerIsKilled(t *testing.T) {
	if dir := os.Getenv("PROC_TEST_DIR"); dir != "" {
		_, _ = Command{Args: Shell("sleep 1; sleep 60 3>lifeline & wait"), Dir: dir}.Run(t.Context())
		return
	}
	dir := t.TempDir()
	opened, closed := lifeline(t, dir)
	caller := exec.Command(os.Args[0], "-test.run", t.Name())
	caller.Env = append(os.Environ(), "PROC_TEST_DIR="+dir)
	if err := caller.Start(); err != nil {
		t.Fatal(err)
	}
	await(t, "the child to start", opened)
	_ = caller.Process.Kill()
	_ = caller.Wait()
	await(t, "the child to end", closed)
}

type slowWriter struct{ written int }

func (w *slowWriter) Write(p []byte) (int, error) {
	time.Sleep(10 * time.Millisecond)
	w.written += len(p)
	return len(p), nil
}

func TestAllOutputArrives(t *testing.T) {
	var w slowWriter
	if _, err := (Command{Args: Shell("head -c 300000 /dev/zero"), Stdout: &w}).Run(t.Context()); err != nil || w.written != 300000 {
		t.Errorf("got %d bytes, %v", w.written, err)
	}
}
