package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"fulcrum/hooks"
	"fulcrum/internal/files"
	"fulcrum/internal/proc"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
)

// maxLog is how much of a worker's output is logged.
const maxLog = 8 << 20

// A Job is one conversation with a worker.
type Job struct {
	Dir     string
	Prompt  string
	Timeout time.Duration
	// ReadOnly uses the worker's read_only command. A worker without one runs
	// its only command, so give it a folder that it cannot harm.
	ReadOnly bool
}

// A Result is what came of a job.
type Result struct {
	proc.Result
	// Answer is the agent's last message, or all of stdout if that is plain text.
	Answer string
	Tokens Tokens
	// Failure says how the worker failed, as in "timed out after 30m0s". It is
	// empty if the worker ended well, which says nothing about its work.
	Failure string
	Log     string // the file that holds its output
}

// Run gives the worker a job and then ends its whole process tree. A crash or
// a timeout is a Result; the error is for a worker that did not start and for
// the end of ctx.
func (w Worker) Run(ctx context.Context, job Job) (Result, error) {
	args := w.Command
	if job.ReadOnly && len(w.ReadOnly) > 0 {
		args = w.ReadOnly
	}
	path := state.Path("logs", fmt.Sprintf("worker-%s-%s-%08x.log", w.Name, time.Now().Format("20060102-150405"), rand.Uint32()))
	file, err := state.Open(path, os.O_WRONLY|os.O_EXCL)
	if err != nil {
		return Result{}, fmt.Errorf("cannot keep the log of worker %s: %w", w.Name, err)
	}
	defer file.Close()
	usagePath := path + ".usage"
	defer os.Remove(usagePath)

	var stdout, stderr proc.Tail
	log := &head{to: file}
	ended, err := proc.Command{
		Args: fill(args, "{usage}", usagePath), Dir: job.Dir, Timeout: job.Timeout,
		Env:    []string{hooks.WorkerVariable + "=1"},
		Stdin:  strings.NewReader(job.Prompt),
		Stdout: io.MultiWriter(&stdout, log), Stderr: io.MultiWriter(&stderr, log),
	}.Run(ctx)
	if errors.Is(err, syscall.ENOEXEC) {
		err = fmt.Errorf("%w: a script needs a first line such as #!/bin/sh", err)
	}
	if err != nil && ctx.Err() == nil {
		return Result{}, fmt.Errorf("worker %s did not start: %w", w.Name, err)
	}
	usage, _ := files.ReadText(usagePath) // most workers write none
	said := read(files.Text(stdout), usage)
	result := Result{Result: ended, Answer: said.answer, Tokens: said.tokens, Log: path}
	switch {
	case ended.TimedOut:
		result.Failure = "timed out after " + job.Timeout.String()
	case ended.ExitCode < 0:
		result.Failure = "was killed"
	case ended.ExitCode > 0:
		result.Failure = fmt.Sprintf("exited with code %d", ended.ExitCode)
	case said.failure != "":
		result.Failure = "reported an error"
	}
	if cause := cmp.Or(said.failure, lastLine(string(stderr))); result.Failure != "" && cause != "" {
		result.Failure += ": " + term.Line(cause, 200)
	}
	return result, err
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// A head passes on the first maxLog bytes of two streams. It never fails,
// because a full disk is no reason to break the worker's pipes.
type head struct {
	sync.Mutex
	to      io.Writer
	written int
}

func (h *head) Write(p []byte) (int, error) {
	h.Lock()
	defer h.Unlock()
	n, _ := h.to.Write(p[:min(len(p), maxLog-h.written)])
	h.written += n
	return len(p), nil
}
