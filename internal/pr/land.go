package pr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"fulcrum/internal/github"
	"fulcrum/rules"
)

// lanes keeps well inside GitHub's limit on concurrent requests.
const lanes = 4

// Plan works out the order in which the pull requests can land. It changes nothing.
func (s *Shepherd) Plan(ctx context.Context) (*Plan, error) {
	return persist(ctx, &s.pace, func() (*Plan, error) {
		entries := make([]*Entry, len(s.numbers))
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(lanes)
		for i, number := range s.numbers {
			group.Go(func() (err error) {
				s.Progress(fmt.Sprintf("reading #%d (%d of %d)", number, i+1, len(entries)))
				entries[i], err = s.entry(ctx, number)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		return arrange(slices.DeleteFunc(entries, func(e *Entry) bool { return e.Status == Merged })), nil
	})
}

func (s *Shepherd) entry(ctx context.Context, number int) (*Entry, error) {
	p, r, err := s.look(ctx, number)
	if err != nil {
		return nil, err
	}
	e := &Entry{Number: number, Title: r.Title, Status: r.Status, held: true}
	switch {
	case p.State != github.StateOpen:
		e.Reason = "it is not open"
	case p.Draft:
		e.Reason = "it is a draft"
	case s.stranger(p):
		e.Reason = strangerReason
	default:
		for _, b := range r.Blockers {
			if b.On != 0 && !e.follows(b.On) {
				e.After = append(e.After, Link{Number: b.On, Kind: b.Kind})
			}
		}
		if r.Blockers = slices.DeleteFunc(r.Blockers, func(b Blocker) bool { return b.On != 0 }); r.Status != Queued {
			r.sumUp()
		}
		if e.held, e.Status = false, r.Status; len(r.Blockers) > 0 {
			e.Reason = r.Blockers[0].Detail
		}
		e.files, _, err = s.repo.Files(ctx, p)
	}
	return e, err
}

// Land carries a plan out, one pull request at a time, and stops at the first
// that needs someone. The plan records how far it got.
func (s *Shepherd) Land(ctx context.Context, plan *Plan) error {
	switch {
	case !s.Autonomy.Allows(rules.Merge):
		return errors.New("nothing was merged: " + noMerging(s.Autonomy))
	case len(plan.Cycles) > 0:
		return errors.New("nothing was merged: break the cycle, or name only the pull requests outside it")
	}
	var bases []string
	for _, wave := range plan.Waves {
		for _, base := range bases {
			if err := s.awaitBranch(ctx, base); err != nil {
				return err
			}
		}
		bases = nil
		for _, e := range wave {
			r, err := s.land(ctx, e.Number)
			if r == nil {
				return err
			}
			if e.Status, e.Reason = r.Status, ""; r.Status != Merged {
				plan.Stopped = r
				s.quoteLogs(ctx, r)
				return cmp.Or(err, fmt.Errorf("stopped at #%d, with %d merged", e.Number, len(plan.Merged)))
			}
			if plan.Merged = append(plan.Merged, e.Number); !slices.Contains(bases, r.Base) {
				bases = append(bases, r.Base)
			}
		}
	}
	if len(plan.Held) > 0 && !s.All {
		return fmt.Errorf("#%d was not merged: %s", plan.Held[0].Number, plan.Held[0].Reason)
	}
	return nil
}

// land merges one pull request, after whatever can be waited for.
func (s *Shepherd) land(ctx context.Context, number int) (*Report, error) {
	s.pace.reset()
	update := s.updater()
	for {
		r, err := persist(ctx, &s.pace, func() (*Report, error) {
			p, r, err := s.look(ctx, number)
			if err != nil {
				return nil, err
			}
			return r, s.act(ctx, p, r, s.retarget, update, s.merge)
		})
		if err != nil || r.Status != Waiting && r.Status != Queued {
			return r, err
		}
		if err := s.pace.pause(ctx, fmt.Sprintf("landing #%d, %s", number, r.headline())); err != nil {
			return r, err
		}
	}
}

// updater returns the step that brings a branch up to date where the base
// demands it, as it does of each after the first has landed.
func (s *Shepherd) updater() step {
	asked := "" // the head for which GitHub is doing it
	return func(ctx context.Context, p *github.Pull, r *Report) error {
		if !r.has(Stale) || slices.ContainsFunc(r.Blockers, func(b Blocker) bool { return b.Kind != Stale && !b.Kind.passes() }) {
			return nil
		}
		if asked != p.Head {
			objection, err := s.objection(ctx, p)
			if err != nil || objection != "" {
				r.Next = objection
				return err
			}
			if err := s.repo.UpdateBranch(ctx, p); err != nil {
				return err
			}
			asked = p.Head
			s.record(p, "merged %s into its branch", p.Base)
		}
		r.await(Stale, "its branch is being updated")
		return nil
	}
}

// awaitBranch waits for the checks of a branch that a wave went into, because
// pull requests that are green apart can be red together.
func (s *Shepherd) awaitBranch(ctx context.Context, branch string) error {
	s.pace.reset()
	for {
		// The first pause gives the checks time to appear.
		if err := s.pace.pause(ctx, "waiting for the checks of "+branch); err != nil {
			return err
		}
		checks, err := persist(ctx, &s.pace, func() ([]github.Check, error) { return s.repo.BranchChecks(ctx, branch) })
		if failed := named(checks, github.Failed); len(failed) > 0 {
			return fmt.Errorf("stopped: %s is red after the last wave: %s", branch, some(failed))
		}
		if err != nil || len(named(checks, github.Pending)) == 0 {
			return err
		}
	}
}
