package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/loop/card"
	"fulcrum/internal/prose"
)

// lastTrial returns the latest record of the same change or idea under the same terms.
func (e *Experiment) lastTrial(arm *Arm) (trial card.Trial, lost bool) {
	terms := e.Card.Digest()
	for _, trial := range slices.Backward(e.Card.Tried) {
		same := arm.change != "" && trial.Change == arm.change || arm.Idea != "" && slices.Equal(prose.Words(trial.Idea), prose.Words(arm.Idea))
		if same && trial.Terms == terms {
			return trial, Verdict(trial.Verdict) == Drop || Verdict(trial.Verdict) == Inconclusive
		}
	}
	return card.Trial{}, false
}

// recall gives an arm that has lost before its verdict, and reports whether it
// did. An inconclusive arm gets another chance only with more runs: repeating
// it until it wins would keep noise.
func (e *Experiment) recall(arm *Arm) bool {
	trial, lost := e.lastTrial(arm)
	moreRuns := cmp.Or(e.Runs, min(e.Card.Runs, maxUnasked)) > trial.Runs
	if !lost || e.Again || Verdict(trial.Verdict) == Inconclusive && moreRuns {
		return false
	}
	arm.Ref, arm.Verdict, arm.Recorded = cmp.Or(arm.Ref, trial.Ref), Verdict(trial.Verdict), trial.Date
	arm.Reason = fmt.Sprintf("already tried on %s: %s", trial.Date, trial.Reason)
	return true
}

// remember gives a branch to each new commit that is worth another look, and
// records the arms that were measured and not kept, or kept against their record.
func (e *Experiment) remember(ctx context.Context, report *Report) error {
	var trials []card.Trial
	var errs []error
	for _, arm := range report.arms() {
		if arm.made && arm.Verdict != Drop && arm.Recorded == "" {
			errs = append(errs, e.branch(ctx, arm))
		}
		if _, lost := e.lastTrial(arm); arm.Verdict == Keep && !lost || arm.Recorded != "" || arm.change == "" {
			continue
		}
		reason := arm.Reason
		if arm.Gain != nil {
			reason += fmt.Sprintf(" (gain %s, from %s)", signed(arm.Gain.Median), arm.Gain.interval())
		}
		trials = append(trials, card.Trial{
			Date: today(), Ref: arm.Ref, Idea: arm.Idea, Verdict: string(arm.Verdict), Reason: reason,
			Runs: len(arm.Values), Change: arm.change, Terms: e.Card.Digest(),
		})
	}
	if len(trials) > 0 {
		report.note("the record of what was tried is in %s", e.Card.File())
	}
	if slices.ContainsFunc(report.arms(), func(arm *Arm) bool { return arm.Recorded != "" }) {
		report.note("--again measures what was already tried; so do more --runs, if it was inconclusive")
	}
	return errors.Join(append(errs, e.Card.Record(trials))...)
}

// branch names the arm's commit, and never moves a branch that exists.
func (e *Experiment) branch(ctx context.Context, arm *Arm) error {
	const longest = 5
	start := prose.Words(cmp.Or(arm.Idea, "combined"))
	name := fmt.Sprintf("loop/%s/%s", strings.ReplaceAll(e.Card.Name, ".", "-"), strings.Join(append(start[:min(len(start), longest)], short(arm.Commit)), "-"))
	for _, name := range []string{name, "loop-" + short(arm.Commit)} { // a branch called "loop" rules out the first
		_, err := e.repo().Run(ctx, "branch", name, arm.Commit)
		if commit, _ := e.repo().Resolve(ctx, name); err == nil || commit == arm.Commit {
			arm.Ref = name
			return nil
		}
	}
	return fmt.Errorf("cannot make the branch %s: keep the arm with `git branch NAME %s`", name, arm.Commit)
}

func short(commit string) string { return commit[:min(len(commit), 7)] }
