package dispatch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/git"
	"fulcrum/internal/lever"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/spec"
	"fulcrum/internal/worker"
)

// mergeType is the type of task, in the ledger, of mending a merge.
const mergeType = "merge"

// A Merge is what became of the accepted lanes together.
type Merge struct {
	Verdict Verdict `json:"verdict"`
	// Attempts are those of the highest tier, at conflicts and at checks that fail only together.
	Attempts Attempts       `json:"attempts,omitempty"`
	Results  []lever.Result `json:"results,omitempty"`
	// ChangedTests is the existing tests that those attempts edited or deleted.
	ChangedTests []string `json:"changed_tests,omitempty"`
	// Branch holds merged work that has not reached the user's tree.
	Branch string `json:"branch,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// A merger joins lanes in a worktree of its own.
type merger struct {
	lanes
	site
	report *Merge
	tip    string
	joined []*Outcome
}

// merge joins the accepted lanes, verifies the whole, and brings it into the user's tree.
func (l lanes) merge(ctx context.Context, report *Report) error {
	accepted := slices.DeleteFunc(slices.Clone(report.Levers), func(o *Outcome) bool { return o.Verdict != Accepted })
	if len(accepted) == 0 {
		return nil
	}
	for _, o := range accepted {
		o.escalate(errors.New("it passed in its lane, but is not in your tree"))
	}
	s, err := l.open(ctx, "fulcrum/merged")
	if err != nil {
		return err
	}
	report.Merge = &Merge{Verdict: Escalate}
	m := merger{lanes: l, site: s, report: report.Merge, tip: l.base.Commit}
	if err := m.deliver(ctx, accepted); err != nil {
		if m.report.Reason = reason(err); m.tip == l.base.Commit {
			return l.close(s, "")
		}
		m.report.Branch = s.branch
		return l.close(s, m.tip)
	}
	l.vouch(ctx, s.project, m.report.Results)
	m.report.Verdict, err = Accepted, l.close(s, "")
	attempts := Attempts{}
	for _, o := range m.joined {
		attempts = append(attempts, o.Attempts...)
		if o.Branch != "" {
			err = errors.Join(err, l.setBranch(o.Branch, ""))
		}
		o.Verdict, o.Reason, o.Branch = Accepted, "", ""
		err = errors.Join(err, o.settle(o.share(m.report.Results)))
	}
	report.compare(ctx, accepted[0].lever.Root(), l.base, append(attempts, m.report.Attempts...))
	return err
}

func (m *merger) deliver(ctx context.Context, accepted []*Outcome) (err error) {
	for _, o := range accepted {
		m.tell("merging lever %d", o.ID)
		if err := m.join(ctx, o); err == nil {
			m.joined = append(m.joined, o)
			continue
		} else if ctx.Err() == nil {
			o.escalate(err)
		}
		if _, err := m.Worktree.Run(ctx, "reset", "--quiet", "--hard", m.tip, "--"); err != nil {
			return errors.Join(ctx.Err(), err)
		}
	}
	if len(m.joined) == 0 {
		return errors.New("no lane could be merged")
	}
	// What is verified is the commit alone, with nothing that a worker or a check left beside it.
	if _, err := m.Worktree.Run(ctx, "clean", "-fdq"); err != nil {
		return err
	}
	whole := together(m.joined, "Make merged work pass", "Each of these tasks passed on its own, but not once they were merged. Make them work together.")
	if m.report.Results, err = m.Check(ctx, m.project, whole.Points); err != nil {
		return err
	}
	if lever.Failed(m.report.Results) {
		if err := m.mend(ctx, whole, nil); err != nil {
			return fmt.Errorf("the lanes pass alone but fail together: %w", err)
		}
		m.report.Results = m.report.Attempts.Last().Results
	}
	if err := m.repo.Apply(context.WithoutCancel(ctx), m.base.Commit, m.tip); err != nil {
		return fmt.Errorf("your tree has changed meanwhile: %w", err)
	}
	return nil
}

// join adds a lane's commit to the tip.
func (m *merger) join(ctx context.Context, o *Outcome) error {
	if o.commit == "" {
		return nil
	}
	if _, err := m.Worktree.Run(ctx, "clean", "-fdq"); err != nil {
		return err
	}
	_, pickErr := m.Worktree.Run(ctx, "cherry-pick", "--no-commit", o.commit)
	if pickErr == nil {
		return m.commit(ctx, o.Spec.Title, nil)
	}
	listing, _ := m.Worktree.Run(ctx, "diff", "-z", "--name-only", "--diff-filter=U")
	if listing == "" {
		return pickErr
	}
	conflicts := git.Names(listing)
	names := strings.Join(conflicts, ", ")
	s := together(append(slices.Clone(m.joined), o), "Resolve a merge conflict", "Merging these tasks left conflicts in "+names+". Keep what each side meant.")
	s.Points = append(s.Points, record.Point{ID: "M1", Description: "No conflict marker is left in " + names, Verify: record.Verifier{
		Type: record.Shell, Cmd: "git -c 'core.whitespace=-trailing-space,-space-before-tab' diff --check " + m.tip,
	}})
	if err := m.mend(ctx, s, conflicts); err != nil {
		return fmt.Errorf("it conflicts with an earlier lane in %s: %w", names, err)
	}
	return nil
}

// mend has the highest tier work on the merge, and commits what it did if that is accepted.
func (m *merger) mend(ctx context.Context, s spec.Spec, conflicts []string) error {
	w := m.strongest()
	attempts, err := m.Harness.Run(ctx, m.project, s, w)
	m.report.Attempts = append(m.report.Attempts, attempts...)
	m.report.ChangedTests = append(m.report.ChangedTests, attempts.changedTests(s)...)
	switch err = errors.Join(err, m.reattach(), attempts.record(mergeType)); {
	case err != nil:
		return err
	case attempts.Last().Verdict != Accepted:
		return fmt.Errorf("%s could not mend that", w.Name)
	}
	return m.commit(ctx, s.Title, append(m.fromTop(attempts.Changed()), conflicts...))
}

func (m *merger) commit(ctx context.Context, message string, paths []string) error {
	commit, err := m.CommitPaths(ctx, message, m.tip, paths)
	if err == nil {
		m.tip = commit
	}
	return err
}

// strongest returns a worker of the highest tier: the one that the user named, if it is of that tier.
func (d *Dispatcher) strongest() worker.Worker {
	named, _ := worker.All(d.Config).Find(d.Worker)
	if top := d.roster(mergeType).top(); top.Tier > named.Tier {
		return top
	}
	return named
}

// together returns the spec that holds the points of several levers, as 3.C1, 4.C1 and so on.
func together(outcomes []*Outcome, title, brief string) spec.Spec {
	s := spec.Spec{Task: spec.Task{Title: title, Brief: brief + "\n"}}
	for _, o := range outcomes {
		s.Brief += fmt.Sprintf("\n- %d: %s (see %s)", o.ID, o.Spec.Title, o.Spec.Page)
		s.Protect, s.Tests = append(s.Protect, o.Spec.Protect...), append(s.Tests, o.Spec.Tests...)
		for _, point := range o.Spec.Points {
			if point.ID = o.prefix() + point.ID; point.Verify.Type == record.Shell {
				s.Points = append(s.Points, point)
			}
		}
	}
	return s
}

func (o *Outcome) prefix() string { return fmt.Sprintf("%d.", o.ID) }

// share picks the lever's own results from those of the whole.
func (o *Outcome) share(whole []lever.Result) (own []lever.Result) {
	for _, result := range whole {
		var ok bool
		if result.ID, ok = strings.CutPrefix(result.ID, o.prefix()); ok {
			own = append(own, result)
		}
	}
	return own
}
