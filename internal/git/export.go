package git

import (
	"context"
	"path/filepath"
)

// Export writes a commit's files into the empty folder dir, as a repository of
// its own with no history. Unlike a worktree it shares nothing with r, and a
// symlink becomes a plain file, so nothing done inside it reaches r.
func (r Repo) Export(ctx context.Context, commit, dir string) error {
	if _, err := Repo(dir).Run(ctx, "init", "--quiet", "--template="); err != nil || commit == "" {
		return err
	}
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(dir, ".git", "exported")}
	if _, err := r.runWith(ctx, env, "read-tree", commit); err != nil {
		return err
	}
	_, err := r.runWith(ctx, env, "-c", "core.symlinks=false", "checkout-index", "--all", "--prefix="+filepath.ToSlash(dir)+"/")
	return err
}
