package bench

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"fulcrum/internal/term"
)

// low is the score that an untouched task must stay below.
const low = 50

// A Proof says whether a task can tell work from none.
type Proof struct {
	Task      string   `json:"task"`
	Untouched int      `json:"untouched"`
	Solved    int      `json:"solved"`
	Problems  []string `json:"problems"`
}

// Prove runs the task's checks on its project, untouched and with its solution.
func (t Task) Prove(ctx context.Context, timeout time.Duration) (Proof, error) {
	p := Proof{Task: t.Name, Problems: []string{}}
	untouched, err := t.try(ctx, nil, timeout)
	if err != nil {
		return p, err
	}
	if p.Untouched = untouched.Score; p.Untouched >= low {
		p.Problems = append(p.Problems, fmt.Sprintf("it must score below %d untouched", low))
	}
	if untouched.unmet == "" {
		p.Problems = append(p.Problems, "every visible check passes untouched")
	}
	if len(t.Solution) == 0 {
		p.Problems = append(p.Problems, "it has no files under solution/")
		return p, nil
	}
	solved, err := t.try(ctx, t.Solution, timeout)
	if p.Solved = solved.Score; solved.problem() != "" {
		p.Problems = append(p.Problems, solved.problem())
	}
	return p, err
}

// A trial is what all the checks make of some files.
type trial struct {
	Grade
	unmet string // the first visible check that failed, and its output
}

func (t Task) try(ctx context.Context, work tree, timeout time.Duration) (result trial, err error) {
	err = inWorkspace(ctx, t, func(w *workspace) error {
		if err := w.write(work); err != nil {
			return err
		}
		failed, evidence, err := w.firstFailure(ctx, t.Visible, timeout)
		if err != nil {
			return err
		}
		if failed != "" {
			result.unmet = fmt.Sprintf("%q\n%s", failed, evidence)
		}
		result.Grade, err = w.grade(ctx, timeout)
		return err
	})
	return result, err
}

// problem says why the work will not do as a solution, or nothing.
func (t trial) problem() string {
	switch {
	case t.unmet != "":
		return strings.TrimSpace("the solution fails the visible check " + t.unmet)
	case len(t.Missed) > 0:
		return strings.TrimSpace(fmt.Sprintf("the solution fails the hidden check %q\n%s", t.Missed[0], t.evidence))
	}
	return ""
}

// Proofs are those of a suite.
type Proofs struct {
	Passed bool    `json:"passed"`
	Tasks  []Proof `json:"tasks"`
}

// Prove proves each task, and tells progress of it first.
func (s Suite) Prove(ctx context.Context, timeout time.Duration, progress func(string)) (Proofs, error) {
	var all []Proof
	for i, task := range s {
		progress(fmt.Sprintf("%d/%d checking %s", i+1, len(s), task.Name))
		proof, err := task.Prove(ctx, timeout)
		if err != nil {
			return Proofs{}, err
		}
		all = append(all, proof)
	}
	return Proofs{!slices.ContainsFunc(all, func(p Proof) bool { return len(p.Problems) > 0 }), all}, nil
}

// Text is a table of scores, and then what is wrong.
func (p Proofs) Text(colors term.Colors) string {
	table, problems := term.Table{{"TASK", "UNTOUCHED", "SOLVED"}}, ""
	for _, proof := range p.Tasks {
		table.Add(cell(proof.Task), strconv.Itoa(proof.Untouched), strconv.Itoa(proof.Solved))
		for _, problem := range proof.Problems {
			problems += colors.Paint(term.Red, cell(proof.Task)) + ": " + strings.ReplaceAll(term.Clean(problem), "\n", "\n  ") + "\n"
		}
	}
	if p.Passed {
		return table.String() + "\nEvery task fails untouched and passes with its solution.\n"
	}
	return table.String() + "\n" + problems
}
