package dispatch

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/internal/lever"
	"fulcrum/internal/state"
	"fulcrum/internal/verify"
)

// A watch tells what has happened to a folder's files since its last mark.
//
// An index answers with one git process where a tree takes four, and doubles as
// the backup. But it needs the top of a repository, and is blind inside submodules.
type watch struct {
	dir   string
	index *git.Index
	tree  verify.Tree // if there is no index
}

// startWatch makes the first mark. The caller must call stop, unless there was an error.
func startWatch(ctx context.Context, dir string) (*watch, error) {
	w := &watch{dir: dir}
	if files.Exists(filepath.Join(dir, ".git")) && !files.Exists(filepath.Join(dir, ".gitmodules")) {
		if w.index, _ = git.Repo(dir).NewIndex(ctx); w.index != nil {
			return w, nil
		}
	}
	return w, w.mark(ctx)
}

func (w *watch) stop() {
	if w.index != nil {
		w.index.Close()
	}
}

func (w *watch) mark(ctx context.Context) (err error) {
	if w.index != nil && w.index.Update(ctx) == nil {
		return nil
	}
	w.stop() // a tree that git cannot store is still worked on
	w.index = nil
	w.tree, err = verify.ReadTree(ctx, w.dir)
	return err
}

// changes returns the files that were edited or deleted, and those that are new.
func (w *watch) changes(ctx context.Context) (edited, added []string, err error) {
	if w.index != nil {
		edited, added, err = w.index.Changes(ctx)
		return slices.DeleteFunc(edited, w.isOurs), slices.DeleteFunc(added, w.isOurs), err
	}
	now, err := verify.ReadTree(ctx, w.dir)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range w.tree.Changed(now) {
		if _, existed := w.tree[name]; existed {
			edited = append(edited, name)
		} else {
			added = append(added, name)
		}
	}
	return edited, added, nil
}

func (w *watch) isOurs(name string) bool {
	return strings.HasPrefix(name, lever.Folder+"/") || strings.HasPrefix(filepath.Join(w.dir, name), state.Path()+string(filepath.Separator))
}

// backup stores the tree, if git can. It must come before any change.
func (w *watch) backup(ctx context.Context, message string) (b git.Backup) {
	if w.index != nil {
		b, _ = w.index.Backup(ctx, message)
	} else if repo, ok := git.Find(w.dir); ok {
		b, _ = repo.Backup(ctx, message)
	}
	return b
}
