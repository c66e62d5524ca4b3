// Package dispatch hands work to headless agents inside a strict loop: spec,
// attempt, verify, repair. It learns from the ledger whom to ask.
package dispatch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/config"
	"fulcrum/internal/lever"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/spec"
	"fulcrum/internal/term"
	"fulcrum/internal/verify"
	"fulcrum/internal/worker"
	"fulcrum/rules/antipattern"
)

// MaxRepairs is how many attempts may follow the first.
const MaxRepairs = 2

// A Verdict is what follows from an attempt.
type Verdict string

// The last attempt of a task is never Repair.
const (
	Accepted Verdict = "accepted"
	Repair   Verdict = "repair"
	Escalate Verdict = "escalate"
)

// A Harness is the loop. It knows nothing of levers and writes nothing to the ledger.
type Harness struct {
	Config    *config.Config
	Catalogue antipattern.Catalogue
	// Next chooses who repairs the attempts so far. If it is nil, the same worker does.
	Next func(Attempts) worker.Worker
	// Progress, if set, is told what is under way.
	Progress func(string)
}

// An Attempt is one conversation and what the checks made of it.
type Attempt struct {
	Worker  worker.Worker `json:"worker"`
	Verdict Verdict       `json:"verdict"`
	Fault   Fault         `json:"fault,omitempty"`
	// Failure is how the worker's process failed, if it did.
	Failure string        `json:"failure,omitempty"`
	Answer  string        `json:"answer,omitempty"` // shortened
	Seconds float64       `json:"seconds"`          // the worker's, without the checks
	Tokens  worker.Tokens `json:"tokens"`
	Changed []string      `json:"changed"`
	// Restored is the protected files that the worker changed.
	Restored []string       `json:"restored,omitempty"`
	Results  []lever.Result `json:"results"`
	Log      string         `json:"log"`

	edited []string // those of Changed that were there before
}

// Attempts are the attempts at one task, in order.
type Attempts []Attempt

// Last returns the newest attempt. With none, its verdict is Escalate.
func (as Attempts) Last() Attempt {
	if len(as) == 0 {
		return Attempt{Verdict: Escalate}
	}
	return as[len(as)-1]
}

// Changed returns the files that any of the workers changed.
func (as Attempts) Changed() []string {
	var paths []string
	for _, a := range as {
		paths = append(paths, a.Changed...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// edited returns those of the changed files that were there before the first attempt.
func (as Attempts) edited() (paths []string) {
	for i, a := range as {
		earlier := as[:i].Changed()
		for _, path := range a.edited {
			if _, seen := slices.BinarySearch(earlier, path); !seen {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// changedTests returns the existing tests that were edited or deleted. A runner
// finds them for itself, so they cannot be told from the work and put back.
func (as Attempts) changedTests(s spec.Spec) []string {
	return slices.DeleteFunc(as.edited(), func(path string) bool { return !s.Judges(path) })
}

// Run has w do the task in dir, and has it repaired until every check passes or
// the repairs are spent. With an error, such as an interrupt, the last attempt
// may have no results. Either way the work stays in dir.
func (h Harness) Run(ctx context.Context, dir string, s spec.Spec, w worker.Worker) (Attempts, error) {
	tree, err := startWatch(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer tree.stop()
	return h.run(ctx, tree, s, w)
}

func (h Harness) run(ctx context.Context, tree *watch, s spec.Spec, w worker.Worker) (Attempts, error) {
	protected, err := protect(tree.dir, s.Protect)
	if err != nil {
		return nil, err
	}
	var attempts Attempts
	for prompt := s.Prompt(h.Catalogue.For(w.Target())); ; {
		h.tell("%s is working (attempt %d)", w.Name, len(attempts)+1)
		a, err := h.attempt(ctx, tree, prompt, w, protected)
		if err == nil {
			a.Results, err = h.Check(ctx, tree.dir, s.Points)
		}
		if err != nil {
			return append(attempts, a), err
		}
		a.Fault = a.diagnose(attempts.Last())
		switch {
		case !lever.Failed(a.Results):
			a.Verdict = Accepted
		case len(attempts) < MaxRepairs:
			a.Verdict = Repair
		}
		if attempts = append(attempts, a); a.Verdict != Repair {
			return attempts, nil
		}
		if err := tree.mark(ctx); err != nil { // what the checks wrote is not the next worker's
			attempts[len(attempts)-1].Verdict = Escalate
			return attempts, err
		}
		if h.Next != nil {
			w = h.Next(attempts)
		}
		prompt = s.Repair(a.failed(), a.remarks(), h.Catalogue.For(w.Target()))
	}
}

// attempt runs the worker and notes what it did to the tree, also after an interrupt.
func (h Harness) attempt(ctx context.Context, tree *watch, prompt string, w worker.Worker, protected protection) (Attempt, error) {
	const answerWidth = 500
	a := Attempt{Worker: w, Verdict: Escalate}
	ran, runErr := w.Run(ctx, worker.Job{Dir: tree.dir, Prompt: prompt, Timeout: h.Config.Dispatch.Timeout.Duration})
	a.Failure, a.Answer, a.Tokens, a.Log = ran.Failure, term.Line(ran.Answer, answerWidth), ran.Tokens, ran.Log
	if a.Seconds = ran.Elapsed.Round(time.Millisecond).Seconds(); ran.TimedOut {
		a.Fault = TimedOut
	}
	restored, restoreErr := protected.restore(a.Log + discarded)
	edited, added, err := tree.changes(context.WithoutCancel(ctx))
	a.Restored, a.edited, a.Changed = restored, edited, append(append([]string{}, edited...), added...)
	slices.Sort(a.Changed)
	return a, errors.Join(runErr, restoreErr, err)
}

// Check runs every shell check among points.
func (h Harness) Check(ctx context.Context, dir string, points []record.Point) (results []lever.Result, _ error) {
	for _, point := range points {
		if point.Verify.Type != record.Shell {
			continue
		}
		h.tell("checking %s", point.ID)
		result, err := verify.Check{Command: point.Verify.Cmd, Dir: dir, Timeout: h.Config.Verify.Timeout.Duration}.Run(ctx)
		if err != nil {
			return nil, err
		}
		results = append(results, lever.Result{Point: point, Result: result})
	}
	return results, nil
}

func (h Harness) tell(format string, args ...any) {
	if h.Progress != nil {
		h.Progress(fmt.Sprintf(format, args...))
	}
}

func (a Attempt) failed() []lever.Result {
	return slices.DeleteFunc(slices.Clone(a.Results), lever.Result.OK)
}

// remarks returns what the next worker should know, other than the results.
func (a Attempt) remarks() (remarks []string) {
	if a.Fault == TimedOut {
		remarks = append(remarks, "It ran out of time.")
	}
	if len(a.Changed) == 0 {
		remarks = append(remarks, "It changed nothing: no file was changed, whatever it reported.")
	}
	if len(a.Restored) > 0 {
		remarks = append(remarks, "Its edits to "+strings.Join(a.Restored, ", ")+" were undone: the checks stand as they were.")
	}
	return remarks
}
