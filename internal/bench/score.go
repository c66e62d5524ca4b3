package bench

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"fulcrum/internal/proc"
	"fulcrum/internal/verify"
)

// full is the score of work that passes every hidden check.
const full = 100

// A Grade is what the hidden checks make of a run.
type Grade struct {
	Score int `json:"score"`
	// Missed describes the checks that failed.
	Missed []string `json:"missed"`

	evidence string // the output of the first
}

// grade adds the hidden files to the project and runs the hidden checks, each
// for at most timeout. No worker may be running.
func (w *workspace) grade(ctx context.Context, timeout time.Duration) (Grade, error) {
	if name := w.tampered(); name != "" {
		return Grade{Missed: []string{name + " is left as it was"}}, nil
	}
	if err := w.write(w.task.Hidden); err != nil {
		return Grade{Missed: []string{"the hidden files can be added: " + err.Error()}}, nil
	}
	if failed, evidence, err := w.firstFailure(ctx, w.task.Required, timeout); failed != "" || err != nil {
		return Grade{Missed: []string{failed}, evidence: evidence}, err
	}
	grade, earned, total := Grade{Missed: []string{}}, 0, 0
	for _, c := range w.task.Scored {
		failed, evidence, err := w.firstFailure(ctx, []Check{c}, timeout)
		if err != nil {
			return grade, err
		}
		if total += c.Weight; failed == "" {
			earned += c.Weight
		} else {
			grade.Missed, grade.evidence = append(grade.Missed, failed), cmp.Or(grade.evidence, evidence)
		}
	}
	grade.Score = full * earned / total
	return grade, nil
}

// firstFailure runs checks until one fails, and returns its description and
// the output that matters. Unlike verify.Check, it leaves no log for a later worker to read.
func (w *workspace) firstFailure(ctx context.Context, checks []Check, timeout time.Duration) (failed, evidence string, _ error) {
	for _, c := range checks {
		var output proc.Tail
		ended, err := proc.Command{Args: proc.Shell(c.Cmd), Dir: w.dir, Env: []string{"TMPDIR=" + w.tmp}, Stdout: &output, Timeout: timeout}.Run(ctx)
		switch {
		case err != nil:
			return "", "", err
		case ended.TimedOut:
			return c.Description, fmt.Sprintf("$ %s\ntimed out after %s", c.Cmd, timeout), nil
		case !ended.OK():
			return c.Description, fmt.Sprintf("$ %s\n%s", c.Cmd, verify.Excerpt(string(output))), nil
		}
	}
	return "", "", nil
}
