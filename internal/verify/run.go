package verify

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// A Suite is a list of checks for the tree at Root.
type Suite struct {
	Root     string
	Commands []string
	Timeout  time.Duration // for each command
	// Starting, if set, is told of each command before it runs.
	Starting func(command string)
}

// A Report is what a run of a suite found.
type Report struct {
	Passed bool    `json:"passed"`
	Tree   string  `json:"tree"`
	Checks Verdict `json:"checks"`
	// Rewritten is the files that the checks change every time they run.
	Rewritten []string `json:"rewritten,omitempty"`
}

// Run runs every check and records the verdict.
//
// A pass is true only of the tree that the checks saw, so if the tree changed
// meanwhile they run once more. What changes both times is their own output.
// Anything else is somebody's edit, and then there is no verdict.
func (s Suite) Run(ctx context.Context) (Report, error) {
	before, err := ReadTree(ctx, s.Root)
	if err != nil {
		return Report{}, err
	}
	verdict, after, err := s.runOnce(ctx)
	if err != nil {
		return Report{}, err
	}
	var rewritten []string
	if changed := before.Changed(after); verdict.Passed() && len(changed) > 0 {
		before = after
		if verdict, after, err = s.runOnce(ctx); err != nil {
			return Report{}, err
		}
		rewritten = before.Changed(after)
		for _, name := range rewritten {
			if _, again := slices.BinarySearch(changed, name); !again && verdict.Passed() {
				return Report{}, fmt.Errorf("not verified: %s changed while the checks ran; let the edits finish, or have git ignore it", name)
			}
		}
	}
	report := Report{verdict.Passed(), after.Fingerprint(), verdict, rewritten}
	return report, Record(s.Root, report.Tree, verdict)
}

// runOnce returns the results and the tree that they leave.
func (s Suite) runOnce(ctx context.Context) (Verdict, Tree, error) {
	var verdict Verdict
	for _, command := range s.Commands {
		if s.Starting != nil {
			s.Starting(command)
		}
		result, err := Check{Command: command, Dir: s.Root, Timeout: s.Timeout}.Run(ctx)
		if err != nil {
			return nil, nil, err
		}
		verdict = append(verdict, result)
	}
	tree, err := ReadTree(ctx, s.Root)
	return verdict, tree, err
}
