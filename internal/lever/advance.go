package lever

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

// Advance does the mechanical part of the current step and moves at most one
// step. It returns the results of the verifiers that it ran. A lever that is
// paused or done stays as it is.
func (l *Lever) Advance(ctx context.Context, runner Runner) (results []Result, err error) {
	from, points := l.Step, l.Points()
	switch {
	case from == record.Cancel:
		return nil, l.refuse("advanced")
	case from == record.Done || l.Pause != "":
		return nil, nil
	}
	var before, after string
	if from == record.Do || from == record.Check || from == record.Act && l.changedSinceCheck(ctx) {
		// Verifiers may take long, so they run outside the lock.
		before = l.treeIfConfirmed(ctx)
		if results, err = runner.Run(ctx, l.Root(), points); err != nil {
			return nil, err
		}
		if before != "" || from == record.Check && len(l.Hints) > 0 {
			after = l.tree(ctx)
		}
	}
	return results, l.update(func() error {
		switch l.carry(before, after); {
		case l.Step != from || l.Pause != "" || !slices.Equal(l.Points(), points):
			return fmt.Errorf("lever %d was changed by another command meanwhile: see `fulcrum lever status %[1]d`", l.ID)
		case from == record.Plan:
			return l.plan()
		case from == record.Act:
			l.act(results)
		case len(points) == 0:
			l.move(record.Plan, "it has no criteria")
		case from == record.Do:
			l.record.Window.Iterations++
			l.do(results)
		default:
			l.check(results, after)
		}
		return nil
	})
}

// plan fixes the criteria as they are written.
func (l *Lever) plan() error {
	if len(l.Criteria) == 0 {
		return fmt.Errorf("%s has no criteria yet: add them (id, description, verify, passes) and a budget (max_iterations, max_minutes, max_streak)", l.path(record.StateFile))
	}
	// The user's word on a criterion outlasts a new plan that keeps it.
	var confirmed []string
	for _, point := range l.written() {
		if point.Verify.Type != record.Shell && l.passed(point) {
			confirmed = append(confirmed, point.ID)
		}
	}
	l.record.Points, l.record.Passed = l.written(), confirmed
	maps.DeleteFunc(l.record.Seen, func(id, _ string) bool { return !slices.Contains(confirmed, id) })
	l.openWindow()
	l.move(record.Do, "")
	return nil
}

func (l *Lever) do(results []Result) {
	if l.logResults(results, ""); Failed(results) {
		l.countFailure()
	} else {
		l.finishDo()
	}
}

// finishDo follows a run in which every shell verifier passed.
func (l *Lever) finishDo() {
	if len(l.Waiting()) == 0 {
		l.move(record.Check, "")
		return
	}
	l.move(record.Do, "")
	l.Pause = record.Ask
}

const rerun = "rerun at check"

func (l *Lever) check(results []Result, tree string) {
	l.logResults(results, rerun)
	l.lapse(tree)
	switch changed := l.Changed(); {
	case Failed(results):
		l.move(record.Do, "a verifier failed at check")
		l.countFailure()
	case len(changed) > 0:
		l.move(record.Plan, strings.Join(changed, ", ")+" changed after planning")
	case len(l.Waiting()) > 0:
		l.finishDo()
	case len(l.Hints) > 0:
		l.move(record.Act, "")
		l.record.Checked = tree
	default:
		l.move(record.Done, "")
	}
}

// act has results only if its edits called for another run.
func (l *Lever) act(results []Result) {
	if l.logResults(results, "rerun at act"); Failed(results) {
		l.move(record.Do, "a verifier failed after the edits of act")
		l.countFailure()
	} else {
		l.move(record.Done, "")
	}
}

func (l *Lever) logResults(results []Result, note string) {
	for _, result := range results {
		if result.OK() && !l.passed(result.Point) {
			l.record.Window.Streak = 0 // progress ends a streak
		}
		l.log(result.Point, result.OK(), result.headline(), note)
	}
}

// countFailure blocks the lever if the failure uses up its budget. Work that
// passes is never blocked.
func (l *Lever) countFailure() {
	w := &l.record.Window
	w.Streak++
	var limits []string
	if w.Streak >= w.Budget.Streak {
		limits = append(limits, fmt.Sprintf("max_streak (%s in a row)", term.Count(w.Budget.Streak, "failure")))
	}
	if w.Iterations >= w.Budget.Iterations {
		limits = append(limits, fmt.Sprintf("max_iterations (%s)", term.Count(w.Budget.Iterations, "iteration")))
	}
	if time.Since(w.Since).Minutes() >= float64(w.Budget.Minutes) {
		limits = append(limits, fmt.Sprintf("max_minutes (%s)", term.Count(w.Budget.Minutes, "minute")))
	}
	if len(limits) > 0 {
		l.Pause, l.record.Reason = record.Blocked, "the budget is spent: "+strings.Join(limits, " and ")
	}
}

func (l *Lever) openWindow() { l.record.Window = record.Window{Budget: l.Budget, Since: now()} }

func (l *Lever) move(to record.Step, reason string) {
	if to != record.Act {
		l.record.Checked = ""
	}
	l.Step, l.Pause, l.record.Reason = to, "", reason
}

// Resume lifts a pause and opens a new window of the budget, as it is written now.
func (l *Lever) Resume() error {
	if l.Step.Ended() {
		return nil
	}
	return l.update(func() error {
		l.move(l.Step, "")
		if l.Step != record.Plan {
			l.openWindow()
		}
		return nil
	})
}

// Settle logs results that were got elsewhere, with a note of where. If every
// shell verifier of the plan has then passed, the lever leaves do as Advance
// would have it. Nothing counts against the budget.
func (l *Lever) Settle(results []Result, note string) error {
	return l.update(func() error {
		if l.Step != record.Do && l.Step != record.Check {
			return l.refuse("given results")
		}
		l.logResults(results, note)
		if len(l.unmet()) == len(l.Waiting()) {
			l.finishDo()
		} else if l.Step == record.Check {
			l.move(record.Do, "")
		}
		return nil
	})
}

func (l *Lever) refuse(verb string) error {
	switch l.Step {
	case record.Done:
		return fmt.Errorf("lever %d is done, so it cannot be %s", l.ID, verb)
	case record.Cancel:
		return fmt.Errorf("lever %d was cancelled, so it can no longer be changed", l.ID)
	}
	return fmt.Errorf("lever %d cannot be %s at step %s: see `fulcrum lever status %[1]d`", l.ID, verb, l.Step)
}
