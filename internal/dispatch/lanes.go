package dispatch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"

	"fulcrum/internal/git"
	"fulcrum/internal/verify"
)

// A site is a worktree on a branch of its own.
type site struct {
	git.Worktree
	branch string
	// project is the project's folder, which may be below the top.
	project string
}

// reattach undoes a worker's change of branch, so that no reset can move one of the user's.
func (s site) reattach() error {
	_, err := s.Run(context.Background(), "symbolic-ref", "HEAD", "refs/heads/"+s.branch)
	return err
}

// lanes is a dispatch of several levers. The user's tree changes only at the
// end, and only by work that has been verified as a whole.
type lanes struct {
	*Dispatcher
	repo git.Repo
	// below is the path from the repository's top to the project's.
	below string
	// base is the user's tree at the start, uncommitted work included.
	base git.Backup
}

func (d *Dispatcher) inLanes(ctx context.Context, repo git.Repo, report *Report) (err error) {
	l := lanes{Dispatcher: d, repo: repo}
	if l.below, err = filepath.Rel(string(repo), report.Levers[0].lever.Root()); err != nil {
		return err
	}
	if l.base, err = repo.Backup(ctx, "Uncommitted work when the lanes started"); err != nil {
		return err
	}
	var (
		running  sync.WaitGroup
		finished atomic.Int32
		slots    = make(chan struct{}, min(cmp.Or(d.Lanes, d.Config.Dispatch.Lanes), len(report.Levers)))
	)
	for _, o := range report.Levers {
		if slots <- struct{}{}; ctx.Err() != nil {
			break
		}
		running.Go(func() {
			progress := func(text string) {
				d.tell("%d/%d lanes done; lever %d: %s", finished.Load(), len(report.Levers), o.ID, text)
			}
			if err := l.run(ctx, o, progress); err != nil {
				o.escalate(err)
			}
			finished.Add(1)
			<-slots
		})
	}
	running.Wait()
	return l.merge(ctx, report)
}

// run does one lever in a worktree, and leaves its work on a branch.
func (l lanes) run(ctx context.Context, o *Outcome, progress func(string)) error {
	s, err := l.open(ctx, fmt.Sprintf("fulcrum/%d-%s", o.ID, o.lever.LeverSlug))
	if err != nil {
		return err
	}
	tree, workErr := startWatch(ctx, s.project)
	if workErr == nil {
		workErr = l.work(ctx, tree, o, progress)
		tree.stop()
	}
	changed := o.Attempts.Changed()
	if len(changed) == 0 {
		return errors.Join(workErr, l.close(s, ""))
	}
	// Only what workers changed is kept, not what the checks left lying about.
	saving := context.WithoutCancel(ctx)
	if err = s.reattach(); err == nil {
		_, err = s.Run(saving, "reset", "--quiet", l.base.Commit, "--")
	}
	if err == nil {
		o.commit, err = s.CommitPaths(saving, o.Spec.Title, l.base.Commit, l.fromTop(changed))
	}
	if err != nil {
		return fmt.Errorf("%w; the work is in %s", err, s.Repo)
	}
	o.Branch = s.branch
	return errors.Join(workErr, l.close(s, o.commit))
}

// open checks the base out on a new branch, numbered if the name is taken.
func (l lanes) open(ctx context.Context, name string) (s site, err error) {
	s.branch = name
	for n := 2; git.Dir(l.repo.GitDir()).Has("refs/heads/" + s.branch); n++ {
		s.branch = fmt.Sprintf("%s-%d", name, n)
	}
	if s.Worktree, err = l.repo.AddWorktree(ctx, l.base.Commit, s.branch); err != nil {
		return s, err
	}
	if s.project = filepath.Join(string(s.Repo), l.below); l.Setup == "" {
		return s, nil
	}
	result, err := verify.Check{Command: l.Setup, Dir: s.project, Timeout: l.Config.Verify.Timeout.Duration}.Run(ctx)
	if err == nil && !result.OK() {
		err = fmt.Errorf("the setup command failed (%s)\n%s", result.Reason(), result.Excerpt)
	}
	if err != nil {
		err = errors.Join(err, l.close(s, ""))
	}
	return s, err
}

// close removes the worktree and leaves its branch at commit, or deletes the branch if there is none.
func (l lanes) close(s site, commit string) error {
	return errors.Join(s.Remove(), l.setBranch(s.branch, commit))
}

func (l lanes) setBranch(name, commit string) error {
	args := []string{"update-ref", "refs/heads/" + name, commit}
	if commit == "" {
		args = []string{"update-ref", "-d", "refs/heads/" + name}
	}
	_, err := l.repo.Run(context.Background(), args...)
	return err
}

// fromTop turns the project's paths into the repository's.
func (l lanes) fromTop(paths []string) []string {
	full := make([]string, len(paths))
	for i, path := range paths {
		full[i] = filepath.Join(l.below, path)
	}
	return full
}
