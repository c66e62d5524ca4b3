package git_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
)

func TestWorktreeLeavesOnlyItsBranch(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	repo := git.Repo(t.TempDir())
	must := func(out string, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	write := func(in git.Repo, name string) {
		must("", os.WriteFile(filepath.Join(string(in), name), []byte(name), 0o600))
	}
	must(repo.Run(t.Context(), "init"))
	write(repo, "uncommitted")

	ctx, interrupt := context.WithCancel(t.Context())
	tree, err := repo.AddWorktree(ctx, must(repo.Snapshot(ctx, "Start")), "lane")
	must("", err)
	write(tree.Repo, "added")
	if first, again := must(tree.Commit(ctx, "Add")), must(tree.Commit(ctx, "Nothing")); first != again {
		t.Error("a commit was made with no change")
	}
	interrupt()
	must("", tree.Remove())
	if _, err := repo.AddWorktree(ctx, "lane", ""); err == nil {
		t.Error("a worktree was made after the interrupt")
	}

	if got := must(repo.Run(t.Context(), "ls-tree", "--name-only", "lane")); got != "added\nuncommitted" {
		t.Errorf("the branch holds %q", got)
	}
	if got := must(repo.Run(t.Context(), "status", "--porcelain")); got != "?? uncommitted" {
		t.Errorf("the user's status is %q", got)
	}
	if list := must(repo.Run(t.Context(), "worktree", "list")); strings.Contains(list, "\n") || files.Exists(string(tree.Repo)) {
		t.Errorf("left behind: %s", list)
	}
}
