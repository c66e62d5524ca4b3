package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
)

// registry guards the list of worktrees, which git does not lock.
var registry sync.Mutex

// A Worktree is a temporary checkout, outside the user's working tree.
type Worktree struct {
	Repo
	origin Repo
}

// AddWorktree checks ref out in a new temporary folder: on a new branch if one
// is named, and otherwise detached. It runs none of the repository's hooks. The
// caller must call Remove, unless there was an error.
func (r Repo) AddWorktree(ctx context.Context, ref, branch string) (Worktree, error) {
	if err := ctx.Err(); err != nil {
		return Worktree{}, err
	}
	dir, err := os.MkdirTemp("", "fulcrum-worktree-")
	if err != nil {
		return Worktree{}, err
	}
	w, head := Worktree{Repo(dir), r}, "--detach"
	if branch != "" {
		head = "-b" + branch
	}
	registry.Lock()
	// This step is short, and an interrupt would leave it half done.
	_, err = r.Run(context.WithoutCancel(ctx), "worktree", "add", "--quiet", "--no-checkout", head, "--", dir, ref)
	registry.Unlock()
	if err != nil {
		return Worktree{}, errors.Join(err, os.RemoveAll(dir))
	}
	if _, err := w.Run(ctx, "reset", "--quiet", "--hard"); err != nil {
		err = errors.Join(cmp.Or(ctx.Err(), err), w.Remove())
		if branch != "" {
			_, _ = r.Run(context.WithoutCancel(ctx), "branch", "-D", branch) // it holds nothing
		}
		return Worktree{}, err
	}
	return w, nil
}

// Remove deletes the folder and git's record of it, also after an interrupt.
// A branch stays.
func (w Worktree) Remove() error {
	removed := os.RemoveAll(string(w.Repo))
	registry.Lock()
	defer registry.Unlock()
	_, err := w.origin.Run(context.Background(), "worktree", "remove", "--force", "--force", string(w.Repo))
	return errors.Join(removed, err)
}

// Commit commits everything in the worktree and returns the commit, which is
// HEAD if nothing has changed.
func (w Worktree) Commit(ctx context.Context, message string) (string, error) {
	commit, err := w.Snapshot(ctx, message)
	if err == nil {
		_, err = w.Run(ctx, "reset", "--quiet", commit, "--")
	}
	return commit, err
}

// CommitPaths commits the index and the given files on top of parent, and
// checks that commit out. A file that is gone is a deletion.
func (w Worktree) CommitPaths(ctx context.Context, message, parent string, paths []string) (string, error) {
	const batch = 100 // a command line is short on Windows
	for some := range slices.Chunk(paths, batch) {
		if _, err := w.Run(ctx, append([]string{"update-index", "--add", "--remove", "--replace", "--"}, some...)...); err != nil {
			return "", err
		}
	}
	tree, err := w.Run(ctx, "write-tree")
	if err != nil {
		return "", err
	}
	commit, err := w.CommitTree(ctx, tree, message, parent)
	if err == nil {
		_, err = w.Run(ctx, "reset", "--quiet", "--hard", commit, "--")
	}
	return commit, err
}

// Apply makes the difference between two commits in the working tree, whole or
// not at all, and leaves the index alone.
func (r Repo) Apply(ctx context.Context, from, to string) error {
	patch, err := r.Run(ctx, "diff-tree", "--patch", "--binary", from, to)
	if err != nil || patch == "" {
		return err
	}
	cmd := r.Command(ctx, "apply", "--whitespace=nowarn")
	cmd.Stdin = strings.NewReader(patch + "\n")
	_, err = output(cmd, "apply")
	return err
}

// CommitTree makes a commit with no hooks and no signature, in the user's name if they have one.
func (r Repo) CommitTree(ctx context.Context, tree, message string, parents ...string) (string, error) {
	args := []string{"commit-tree", "--no-gpg-sign", "-m", message, tree}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	if commit, err := r.Run(ctx, args...); err == nil {
		return commit, nil
	}
	return r.runWith(ctx, []string{
		"GIT_AUTHOR_NAME=Fulcrum", "GIT_AUTHOR_EMAIL=fulcrum@localhost",
		"GIT_COMMITTER_NAME=Fulcrum", "GIT_COMMITTER_EMAIL=fulcrum@localhost",
	}, args...)
}

// runWith is Run with more in the environment.
func (r Repo) runWith(ctx context.Context, env []string, args ...string) (string, error) {
	cmd := r.Command(ctx, args...)
	cmd.Env = append(cmd.Environ(), env...)
	return output(cmd, args[0])
}

func output(cmd *exec.Cmd, verb string) (string, error) {
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s", verb, bytes.TrimSpace(failed.Stderr))
	}
	return strings.TrimSpace(string(out)), err
}
