// Package verify turns "it works" into a recorded exit code. It runs checks,
// takes the fingerprint of a working tree, and keeps each result against the
// fingerprint that it is true of.
//
// Hooks import it, so it must start as cheaply as they do.
package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"fulcrum/internal/proc"
)

// A Status is how a check ended.
type Status string

// The ends of a check.
const (
	Passed   Status = "passed"
	Failed   Status = "failed"
	TimedOut Status = "timed_out"
	// Missing means that the shell could not find or start a program, which
	// says nothing about the work.
	Missing Status = "missing"
)

// A Check is a shell command whose exit code is its verdict.
type Check struct {
	Command string
	Dir     string
	Timeout time.Duration
	Env     []string  // added to this process's own
	Stdout  io.Writer // if set, gets the standard output as well as the log does
}

// A Result is one run of a check.
type Result struct {
	Command  string  `json:"command"`
	Status   Status  `json:"status"`
	ExitCode int     `json:"exit_code"` // -1 when a signal or the timeout ended it
	Seconds  float64 `json:"seconds"`
	// Excerpt is the lines that matter from a check that did not pass.
	Excerpt string `json:"excerpt,omitempty"`
	// Log is the path of all the output, or empty if no folder was writable.
	Log string `json:"log,omitempty"`
}

// OK reports whether the check passed.
func (r Result) OK() bool { return r.Status == Passed }

// Reason says in a few words how the check ended.
func (r Result) Reason() string {
	switch {
	case r.Status == TimedOut:
		return "timed out"
	case r.Status == Missing:
		return "command not found or not executable"
	case r.ExitCode < 0:
		return "ended by a signal"
	}
	return fmt.Sprintf("exit %d", r.ExitCode)
}

// Repeats reports whether an earlier run of the check ended the same way.
// Numbers are overlooked, since times and line numbers move.
func (r Result) Repeats(earlier Result) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) })
	}
	return r.Command == earlier.Command && r.ExitCode == earlier.ExitCode && slices.Equal(words(r.Excerpt), words(earlier.Excerpt))
}

// Run runs the check in a fresh shell with closed stdin, and then ends its
// whole process tree. The error is for a shell that did not start and for the
// end of ctx.
func (c Check) Run(ctx context.Context) (Result, error) {
	log := openLog(c.Dir)
	command := proc.Command{Args: proc.Shell(c.Command), Dir: c.Dir, Env: c.Env, Stdout: log, Timeout: c.Timeout}
	if c.Stdout != nil {
		command.Stdout, command.Stderr = io.MultiWriter(log, c.Stdout), log
	}
	ended, err := command.Run(ctx)
	result := Result{Command: c.Command, Status: Failed, ExitCode: ended.ExitCode, Seconds: float64(ended.Elapsed.Milliseconds()) / 1000, Log: log.close()}
	switch {
	case errors.Is(err, context.Canceled):
		return result, err
	case err != nil:
		return result, fmt.Errorf("running %q: %w", c.Command, err)
	case ended.OK():
		result.Status = Passed
		return result, nil
	case ended.TimedOut:
		result.Status = TimedOut
	case ended.ExitCode == proc.NotFound, ended.ExitCode == proc.NotExecutable:
		result.Status = Missing
	}
	result.Excerpt = Excerpt(log.text())
	return result, nil
}
