package lever

import (
	"context"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/config"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/verify"
)

// A Result is one run of a point's shell verifier.
type Result struct {
	record.Point
	verify.Result
}

// A Runner runs verifiers.
type Runner struct {
	Timeout time.Duration // for each
	// Starting, if set, is told of each point before it runs.
	Starting func(record.Point)
}

// Run runs the shell verifiers among points in dir, once each and in order,
// and leaves their verdict for the stop gate. It changes no lever.
func (r Runner) Run(ctx context.Context, dir string, points []record.Point) ([]Result, error) {
	var (
		results []Result
		verdict verify.Verdict
	)
	for _, point := range points {
		if point.Verify.Type != record.Shell {
			continue
		}
		if r.Starting != nil {
			r.Starting(point)
		}
		result, err := verify.Check{Command: point.Verify.Cmd, Dir: dir, Timeout: r.Timeout}.Run(ctx)
		if err != nil {
			return nil, err
		}
		results, verdict = append(results, Result{point, result}), append(verdict, result)
	}
	// The results hold without a verdict; the gate says for itself that it has none.
	root := config.Root(dir)
	if tree, err := verify.Fingerprint(ctx, root); err == nil {
		_ = verify.Record(root, tree, verdict)
	}
	return results, ctx.Err()
}

// Failed reports whether any verifier did not pass.
func Failed(results []Result) bool {
	return slices.ContainsFunc(results, func(r Result) bool { return !r.OK() })
}

// headline is a result in one line: how it ended, and the first line that matters.
func (r Result) headline() string {
	for line := range strings.Lines(r.Excerpt) {
		if strings.Trim(line, ". \t\n") != "" {
			return r.Reason() + ": " + strings.TrimSpace(line)
		}
	}
	return r.Reason()
}
