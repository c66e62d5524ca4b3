package pr

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/github"
	"fulcrum/internal/term"
	"fulcrum/internal/verify"
	"fulcrum/rules"
)

const (
	maxReruns = 2
	// maxLogs is how many of a pull request's failing jobs are quoted.
	maxLogs = 5
)

// A step changes something on GitHub if the report calls for it and the level
// allows it, and brings the report up to date.
type step func(context.Context, *github.Pull, *Report) error

func (s *Shepherd) act(ctx context.Context, p *github.Pull, r *Report, steps ...step) error {
	defer func() { r.Did = s.did[p.Number] }()
	for _, step := range steps {
		err := step(ctx, p, r)
		refusal, refused := errors.AsType[github.Refusal](err)
		switch {
		case !refused && err != nil:
			return err
		case !refused:
		case strings.Contains(string(refusal), "was modified"):
			r.block(Blocker{Kind: Moved, Detail: "nothing was merged: the branch or its base moved after it was seen green"})
		default:
			r.block(Blocker{Kind: Refused, Detail: "GitHub said: " + term.Line(string(refusal), 2*textWidth), next: "deal with GitHub's reason, then run this again"})
		}
	}
	return nil
}

func (r *Report) block(b Blocker) {
	r.Blockers = append(r.Blockers, b)
	r.sumUp()
}

// await turns the blockers of a kind into a wait.
func (r *Report) await(kind Kind, detail string) {
	r.Blockers = slices.DeleteFunc(r.Blockers, func(b Blocker) bool { return b.Kind == kind })
	r.block(Blocker{Kind: Moved, Detail: detail})
}

func (s *Shepherd) record(p *github.Pull, format string, args ...any) {
	s.did[p.Number] = append(s.did[p.Number], fmt.Sprintf(format, args...))
	s.changes++
}

// stranger reports whether p comes from a fork and nobody named it. Anyone can
// open such a pull request, and make its checks pass.
func (s *Shepherd) stranger(p *github.Pull) bool { return p.FromFork && s.All }

func (s *Shepherd) mayUpdate(p *github.Pull) bool {
	return s.chose(p.Number) && !s.DryRun && !s.stranger(p) && s.Autonomy.Allows(rules.Propose)
}

// retarget moves a stacked pull request off a base that has been merged, as
// GitHub does only where merged branches are deleted.
func (s *Shepherd) retarget(ctx context.Context, p *github.Pull, r *Report) error {
	if !r.has(Retarget) || !s.mayUpdate(p) || !s.chose(p.Parent.Number) {
		return nil
	}
	if err := s.repo.Retarget(ctx, p, p.Parent.Base); err != nil {
		return err
	}
	r.Base = p.Parent.Base
	s.record(p, "changed its base to %s", r.Base)
	r.await(Retarget, "its base has just changed")
	return nil
}

// rerun gives failed jobs another try. GitHub's count of attempts keeps the
// limit across processes and machines.
func (s *Shepherd) rerun(ctx context.Context, p *github.Pull, r *Report) error {
	if !s.mayUpdate(p) || r.has(Conflict) {
		return nil
	}
	seen := map[int64]bool{}
	for _, b := range r.Blockers {
		id := b.check.Run
		if b.check.Job == 0 || seen[id] || b.check.Conclusion != "failure" && b.check.Conclusion != "timed_out" {
			continue
		}
		seen[id] = true
		run, err := s.repo.Run(ctx, id)
		reruns := max(run.Attempt-1, s.reruns[id])
		switch {
		case err != nil:
			return err
		case s.retried[b.check.Job], run.Conclusion == "success": // the new attempt does not show yet
			r.annotate(id, Rerunning, "being rerun")
		case reruns >= maxReruns:
			r.annotate(id, Failing, fmt.Sprintf("after %d reruns", reruns))
		case run.Conclusion == "":
			r.annotate(id, Rerunning, "to be rerun once its workflow ends")
		default:
			if err := s.repo.RerunFailed(ctx, id); err != nil {
				return err
			}
			s.reruns[id], s.retried[b.check.Job] = reruns+1, true
			s.record(p, "reran the failed jobs of run %d (%d of %d)", id, reruns+1, maxReruns)
			r.annotate(id, Rerunning, "being rerun")
		}
	}
	return nil
}

func (r *Report) annotate(run int64, kind Kind, remark string) {
	for i, b := range r.Blockers {
		if b.check.Run == run {
			r.Blockers[i].Kind, r.Blockers[i].Detail = kind, b.Detail+", "+remark
		}
	}
	r.sumUp()
}

// merge merges a green pull request at the commit that was seen green.
func (s *Shepherd) merge(ctx context.Context, p *github.Pull, r *Report) error {
	if r.Status != Green {
		return nil
	}
	objection, err := s.objection(ctx, p)
	switch {
	case err != nil:
		return err
	case objection != "":
		r.Next = fmt.Sprintf("%s; the user can merge it: `gh pr merge %d --%s --match-head-commit %s`", objection, p.Number, strings.ToLower(s.Method), p.Head)
		return nil
	case !s.mayUpdate(p):
		r.Next = fmt.Sprintf("merge it: `fulcrum pr shepherd %d`", p.Number)
		return nil
	}
	if err := s.repo.Merge(ctx, p, s.Method); err != nil {
		return err
	}
	if p.HasQueue {
		r.Status, r.Next = Queued, r.watchAdvice()
		s.record(p, "queued %.7s for %s", p.Head, p.Base)
		return nil
	}
	r.Status = Merged
	s.record(p, "merged %.7s into %s", p.Head, p.Base)
	return nil
}

// objection says why p is not ours to merge, even when green.
func (s *Shepherd) objection(ctx context.Context, p *github.Pull) (string, error) {
	a := s.Autonomy
	switch {
	case s.stranger(p):
		return strangerReason, nil
	case !a.Allows(rules.Merge):
		return noMerging(a), nil
	case a.MayMerge(nil): // whatever it touches
		return "", nil
	}
	paths, complete, err := s.repo.Files(ctx, p)
	switch {
	case err != nil:
		return "", err
	case !complete || len(paths) == 0:
		return fmt.Sprintf("%s merges by path, and GitHub does not list all that it touches", a.Level), nil
	case !a.MayMerge(paths):
		return fmt.Sprintf("%s does not grant %s", a.Level, some(a.Ungranted(paths))), nil
	}
	return "", nil
}

const strangerReason = "it comes from a fork, and was not named"

func noMerging(a rules.Autonomy) string {
	if a.Cap < rules.Merge.Needs() {
		return fmt.Sprintf("merging needs %s, and the project caps the level at %s", rules.Merge.Needs(), a.Cap)
	}
	return fmt.Sprintf("merging needs %s, and the level is %s", rules.Merge.Needs(), a.Level)
}

// quoteLogs adds the decisive lines of failing jobs. A report stands without them.
func (s *Shepherd) quoteLogs(ctx context.Context, reports ...*Report) {
	for _, r := range reports {
		quoted := 0
		for i, b := range r.Blockers {
			if b.check.Job == 0 || quoted == maxLogs || quoted > 0 && b.lateness() > 0 {
				continue
			}
			quoted++
			s.Progress("reading the log of " + b.check.Name)
			log, err := s.repo.FailureLog(ctx, b.check.Job)
			if err != nil {
				r.Blockers[i].Detail += fmt.Sprintf(" (no log: %v)", err)
			} else if excerpt := verify.Excerpt(log); excerpt != "" {
				r.Blockers[i].Lines = strings.Split(excerpt, "\n")
			}
			if _, limited := errors.AsType[*github.RateLimit](err); limited {
				return
			}
		}
	}
}
