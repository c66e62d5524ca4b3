package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Index is a private copy of the repository's. It notes the working tree,
// less ignored files, whatever is staged, committed or stashed meanwhile.
type Index struct {
	repo Repo
	path string
}

// NewIndex notes the working tree as it is. The caller must call Close, unless
// there was an error.
func (r Repo) NewIndex(ctx context.Context) (*Index, error) {
	dir, err := os.MkdirTemp("", "fulcrum-index-")
	if err != nil {
		return nil, err
	}
	x := &Index{r, filepath.Join(dir, "index")}
	top, _ := Find(string(r))
	// With a copy of the real index, and of its time, git reads only the files that have changed.
	original := filepath.Join(top.GitDir(), "index")
	if info, statErr := os.Stat(original); statErr == nil {
		data, readErr := os.ReadFile(original)
		err = errors.Join(readErr, os.WriteFile(x.path, data, 0o600), os.Chtimes(x.path, info.ModTime(), info.ModTime()))
	}
	if err == nil {
		err = x.Update(ctx)
	}
	if err != nil {
		x.Close()
		return nil, err
	}
	return x, nil
}

// Close deletes the copy.
func (x *Index) Close() { _ = os.RemoveAll(filepath.Dir(x.path)) }

// Update notes the working tree again.
func (x *Index) Update(ctx context.Context) error {
	_, err := x.run(ctx, "add", "--all")
	return err
}

// Changes returns the noted files that have been edited or deleted since, and
// the files that are new. It does not look into submodules.
func (x *Index) Changes(ctx context.Context) (edited, added []string, err error) {
	listing, err := x.run(ctx, "ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard")
	for _, line := range Names(listing) {
		if tag, name, _ := strings.Cut(line, " "); tag == "?" {
			added = append(added, strings.TrimSuffix(name, "/"))
		} else {
			edited = append(edited, name)
		}
	}
	return edited, added, err
}

// A Backup is the working tree at one moment.
type Backup struct {
	// Commit is on top of Head, or is Head if nothing was uncommitted.
	Commit string
	// Head is empty in a repository that had no commit.
	Head string
}

// Backup stores what the index has noted. It moves no branch.
func (x *Index) Backup(ctx context.Context, message string) (b Backup, _ error) {
	tree, err := x.run(ctx, "write-tree")
	if err != nil {
		return b, err
	}
	both, err := x.repo.Run(ctx, "rev-parse", "HEAD", "HEAD^{tree}")
	switch head, headTree, _ := strings.Cut(both, "\n"); {
	case err != nil:
		b.Commit, err = x.repo.CommitTree(ctx, tree, message)
	case tree == headTree:
		b = Backup{head, head}
	default:
		b.Head = head
		b.Commit, err = x.repo.CommitTree(ctx, tree, message, head)
	}
	return b, err
}

func (x *Index) run(ctx context.Context, args ...string) (string, error) {
	return x.repo.runWith(ctx, []string{"GIT_INDEX_FILE=" + x.path}, args...)
}

// Backup stores the working tree as it is, less ignored files. It moves no
// branch and leaves the index alone.
func (r Repo) Backup(ctx context.Context, message string) (Backup, error) {
	x, err := r.NewIndex(ctx)
	if err != nil {
		return Backup{}, err
	}
	defer x.Close()
	return x.Backup(ctx, message)
}

// Snapshot returns the commit of a Backup.
func (r Repo) Snapshot(ctx context.Context, message string) (string, error) {
	b, err := r.Backup(ctx, message)
	return b.Commit, err
}

// Reverted returns those of paths that had uncommitted changes in the backup,
// and are now as if they never had: what a stash, a reset or a clean leaves.
func (r Repo) Reverted(ctx context.Context, b Backup, paths []string) ([]string, error) {
	if len(paths) == 0 || b.Head == "" || b.Head == b.Commit {
		return nil, nil
	}
	differing := func(commit string) ([]string, error) {
		listing, err := r.Run(ctx, "diff-tree", "-r", "-z", "--name-only", "--relative", b.Head, commit)
		return slices.Sorted(slices.Values(Names(listing))), err
	}
	within := func(sorted []string, path string) bool {
		_, found := slices.BinarySearch(sorted, path)
		return found
	}
	then, err := differing(b.Commit)
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !within(then, path) })
	if len(paths) == 0 {
		return nil, err
	}
	commit, err := r.Snapshot(ctx, "Working tree")
	if err != nil {
		return nil, err
	}
	now, err := differing(commit)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(paths, func(path string) bool { return within(now, path) }), nil
}

// Names splits what git prints with -z.
func Names(listing string) []string {
	return strings.FieldsFunc(listing, func(r rune) bool { return r == 0 })
}
