// Package proc runs other people's commands and leaves nothing of them behind.
package proc

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"time"
)

// The exit codes of a shell that could not start a program.
const (
	NotExecutable = 126
	NotFound      = 127
)

// A Command is a program to run with no terminal and no inherited input.
type Command struct {
	Args    []string
	Dir     string
	Env     []string  // added to this process's own
	Stdin   io.Reader // nil is a closed stdin
	Stdout  io.Writer // nil discards
	Stderr  io.Writer // nil goes to Stdout
	Timeout time.Duration
}

// A Result says how a command ended.
type Result struct {
	ExitCode int // -1 when a signal ended it
	TimedOut bool
	Elapsed  time.Duration
}

// OK reports whether the command succeeded.
func (r Result) OK() bool { return r.ExitCode == 0 && !r.TimedOut }

// Run runs the command and then ends its whole process tree. A failure or a
// timeout is a Result; the error is for a command that did not start and for
// the end of ctx.
func (c Command) Run(ctx context.Context) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, 24*time.Hour))
	defer cancel()
	cmd := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Stdin = c.Dir, c.Stdin
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.WaitDelay = time.Second / 4 // a child left running may hold the input open
	var output pipes
	defer output.drain()
	if err := output.attach(cmd, c.Stdout, c.Stderr); err != nil {
		return Result{ExitCode: -1}, err
	}

	began := time.Now()
	killTree, err := start(cmd)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return Result{ExitCode: -1, TimedOut: true}, nil
	} else if err != nil {
		return Result{ExitCode: -1}, err
	}
	defer killTree()
	_ = cmd.Wait() // the state below says all that matters
	timedOut := limited.Err() != nil && ctx.Err() == nil && !cmd.ProcessState.Success()
	return Result{cmd.ProcessState.ExitCode(), timedOut, time.Since(began)}, ctx.Err()
}
