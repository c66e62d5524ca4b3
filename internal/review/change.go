package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"fulcrum/internal/git"
	"fulcrum/internal/github"
)

// A Change is what is reviewed.
type Change struct {
	Repo  git.Repo
	Title string
	Patch string
	// Commit holds the files as the patch leaves them. It is empty for a pull
	// request that could not be fetched.
	Commit string
}

// Find returns the change that target names: a pull request, a range, a ref or,
// if it is empty, the work in progress. docs/review.md has the table.
func Find(ctx context.Context, dir, target string) (Change, error) {
	repo, ok := git.Find(dir)
	if !ok {
		return Change{}, errors.New("this is not a git repository, so there is no diff to review")
	}
	f := finder{repo}
	if from, to, isRange := strings.Cut(target, ".."); isRange {
		return f.between(ctx, target, cmp.Or(from, "HEAD"), cmp.Or(strings.TrimPrefix(to, "."), "HEAD"))
	}
	if isPull(target) {
		return f.pull(ctx, target)
	}
	if target == "" {
		return f.inProgress(ctx)
	}
	return f.ref(ctx, target)
}

// isPull leaves seven digits or more to be a commit.
func isPull(target string) bool {
	isNumber := target != "" && len(target) < 7 && strings.Trim(target, "0123456789") == ""
	return isNumber || strings.HasPrefix(target, "#") || strings.Contains(target, "://")
}

type finder struct{ repo git.Repo }

// inProgress is the uncommitted changes or, without any, the current branch.
func (f finder) inProgress(ctx context.Context) (Change, error) {
	change, err := f.since(ctx, "uncommitted changes", "HEAD")
	if trunk := f.trunk(ctx); err == nil && change.Patch == "" && trunk != "" {
		return f.between(ctx, "the commits that "+trunk+" lacks", trunk, "HEAD")
	}
	return change, err
}

func (f finder) ref(ctx context.Context, ref string) (Change, error) {
	commit, err := f.repo.Resolve(ctx, ref)
	if err != nil {
		return Change{}, err
	}
	trunk := f.trunk(ctx)
	isTrunk := strings.TrimPrefix(ref, "origin/") == strings.TrimPrefix(trunk, "origin/")
	current, _ := f.repo.Head()
	switch {
	case trunk != "" && !isTrunk && ref == current && !f.contains(ctx, trunk, commit):
		return f.between(ctx, ref+" against "+trunk, trunk, commit)
	case !isTrunk && !f.contains(ctx, "HEAD", commit):
		return f.between(ctx, "what "+ref+" adds to HEAD", "HEAD", commit)
	}
	change, err := f.since(ctx, "changes since "+ref, commit)
	if err != nil || change.Patch != "" {
		return change, err
	}
	parent, _ := f.repo.Resolve(ctx, commit+"^") // the first commit has none
	return f.diff(ctx, "the commit "+ref, parent, commit)
}

// trunk returns the default branch, or "".
func (f finder) trunk(ctx context.Context) string {
	for _, ref := range []string{"origin/HEAD", "main", "master", "origin/main", "origin/master"} {
		if name, err := f.repo.Run(ctx, "rev-parse", "--verify", "--quiet", "--abbrev-ref", ref); err == nil {
			return name
		}
	}
	return ""
}

func (f finder) contains(ctx context.Context, ref, commit string) bool {
	_, err := f.repo.Run(ctx, "merge-base", "--is-ancestor", commit, ref)
	return err == nil
}

// since is the working tree, with its new files, against where it left ref.
func (f finder) since(ctx context.Context, title, ref string) (Change, error) {
	snapshot, err := f.repo.Snapshot(ctx, "Working tree")
	if err != nil {
		return Change{}, err
	}
	base, _ := f.repo.Run(ctx, "merge-base", ref, snapshot) // before the first commit there is none
	return f.diff(ctx, title, base, snapshot)
}

// between is what to adds since it left from.
func (f finder) between(ctx context.Context, title, from, to string) (Change, error) {
	from, badFrom := f.repo.Resolve(ctx, from)
	to, badTo := f.repo.Resolve(ctx, to)
	if err := cmp.Or(badFrom, badTo); err != nil {
		return Change{}, err
	}
	base, _ := f.repo.Run(ctx, "merge-base", from, to) // unrelated or shallow histories have none
	return f.diff(ctx, title, cmp.Or(base, from), to)
}

// diff compares two commits with plumbing, which the user's diff settings do
// not reshape. With no base, all of commit is new.
func (f finder) diff(ctx context.Context, title, base, commit string) (Change, error) {
	if base == "" {
		base, _ = f.repo.Run(ctx, "hash-object", "-t", "tree", "--stdin") // the empty tree
	}
	patch, err := f.repo.Run(ctx, "diff-tree", "--patch", "--find-renames", base, commit, "--")
	return Change{f.repo, title, patch, commit}, err
}

func (f finder) pull(ctx context.Context, name string) (Change, error) {
	pull, err := github.PullDiff(ctx, string(f.repo), name)
	if err != nil {
		return Change{}, err
	}
	commit, err := f.repo.Resolve(ctx, pull.HeadCommit)
	if err != nil {
		// This stores objects and moves no ref. If it fails, the patch must do.
		_, _ = f.repo.Run(ctx, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--", "origin", pull.HeadCommit)
		commit, _ = f.repo.Resolve(ctx, pull.HeadCommit)
	}
	return Change{f.repo, fmt.Sprintf("pull request #%d, %s", pull.Number, pull.Title), pull.Patch, commit}, nil
}
