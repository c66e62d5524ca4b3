package loop

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// combine merges the winners, best first, and measures the result in an
// experiment of its own, because two gains need not add up.
func (e *Experiment) combine(ctx context.Context, report *Report) error {
	winners := slices.DeleteFunc(slices.Clone(report.Arms), func(arm *Arm) bool { return arm.Verdict != Keep })
	switch {
	case !e.Combine && len(winners) > 1:
		report.note("%d arms won: --combine also measures them together", len(winners))
		return nil
	case !e.Combine:
		return nil
	case len(winners) < 2:
		report.note("nothing was combined: that takes two winners")
		return nil
	}
	slices.SortStableFunc(winners, func(a, b *Arm) int { return cmp.Compare(b.Gain.Median, a.Gain.Median) })
	commit, names := winners[0].Commit, []string{winners[0].name()}
	for _, arm := range winners[1:] {
		merged, conflicts, err := e.repo().Merge(ctx, commit, arm.Commit, "Combine with "+arm.name())
		switch {
		case err != nil:
			return err
		case len(conflicts) > 0:
			report.note("%s is not combined: it conflicts with a better arm in %s", arm.name(), strings.Join(conflicts, ", "))
		default:
			commit, names = merged, append(names, arm.name())
		}
	}
	if len(names) < 2 {
		return nil
	}
	report.Combined = &Report{
		Card: report.Card, Bar: report.Bar, Control: Control{Ref: report.Control.Ref, Commit: report.Control.Commit},
		Arms: []*Arm{{Ref: short(commit), Commit: commit, Of: names, made: true}},
	}
	return e.compare(ctx, report.Combined)
}
