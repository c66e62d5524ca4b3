package verify

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/internal/state"
)

const (
	// maxLooseFiles is the most files in a folder that is not a git repository.
	maxLooseFiles = 200_000
	// No index speaks for untracked files, so they are read every time, up to these limits.
	maxReadFiles, maxReadBytes = 5000, 64 << 20
)

// A Tree is the content of a working tree: for each file that git does not
// ignore, its path with slashes and a hash of its path, mode and content.
// Staging and committing do not change it.
type Tree map[string]uint64

// Fingerprint is ReadTree followed by Tree.Fingerprint, without the cost of the map.
func Fingerprint(ctx context.Context, root string) (string, error) {
	var sum uint64
	err := walk(ctx, root, func(_ string, hash uint64) { sum += hash })
	return hex(sum), err
}

// ReadTree reads the tree at root. It writes nothing, and runs nothing that a
// repository names. Levers are left out, since advancing one rewrites them.
func ReadTree(ctx context.Context, root string) (Tree, error) {
	tree := Tree{}
	err := walk(ctx, root, func(name string, hash uint64) { tree[name] = hash })
	return tree, err
}

func walk(ctx context.Context, root string, visit func(name string, hash uint64)) error {
	root = realPath(root)
	r := reader{root: root, visit: visit, skipped: []string{".agents/levers/"}}
	if ours, err := filepath.Rel(root, realPath(state.Path())); err == nil && ours != "." && filepath.IsLocal(ours) {
		r.skipped = append(r.skipped, filepath.ToSlash(ours)+"/")
	}
	read := r.readFolder
	if top, ok := git.Find(root); ok && isRepository(string(top)) && (string(top) == root || !ignored(ctx, root)) {
		read = r.readRepository
	}
	if err := read(ctx, ""); err != nil {
		return fmt.Errorf("reading the working tree: %w", err)
	}
	return nil
}

// Fingerprint names the content.
func (t Tree) Fingerprint() string {
	var sum uint64
	for _, hash := range t {
		sum += hash
	}
	return hex(sum)
}

func hex(sum uint64) string { return fmt.Sprintf("%016x", sum) }

// Changed returns the sorted paths of the files that differ in other.
func (t Tree) Changed(other Tree) (paths []string) {
	for name, hash := range t {
		if other[name] != hash {
			paths = append(paths, name)
		}
	}
	for name := range other {
		if _, ok := t[name]; !ok {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths
}

// A reader visits each file once. A folder below its root is named with a final slash.
type reader struct {
	root    string
	visit   func(name string, hash uint64)
	skipped []string
	buffer  []byte

	untrackedFiles int
	untrackedBytes int64
}

// The modes of files, as git writes them.
const (
	plainMode      = "100644"
	executableMode = "100755"
	linkMode       = "120000"
	submoduleMode  = "160000"
)

func (r *reader) add(name, mode, content string) {
	r.buffer = append(r.buffer[:0], name...)
	r.buffer = append(r.buffer, 0)
	r.buffer = append(r.buffer, mode...)
	r.buffer = append(r.buffer, content...)
	r.visit(name, xxhash.Sum64(r.buffer))
}

func (r *reader) skips(name string) bool {
	return slices.ContainsFunc(r.skipped, func(folder string) bool { return strings.HasPrefix(name, folder) })
}

func (r *reader) path(name string) string { return filepath.Join(r.root, name) }

// addUnread adds a file whose bytes are not to be read, and reports whether it
// was one: a link, a pipe, or a file past a limit, whose size and time stand for it.
func (r *reader) addUnread(name string, info fs.FileInfo, tracked bool) bool {
	tooMuch := info.Size() > files.MaxSize
	if !tracked && !tooMuch {
		r.untrackedFiles++
		r.untrackedBytes += info.Size()
		tooMuch = r.untrackedFiles > maxReadFiles || r.untrackedBytes > maxReadBytes
	}
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(r.path(name))
		r.add(name, linkMode, target)
	case !info.Mode().IsRegular():
	case tooMuch, !readable(r.path(name)):
		r.add(name, modeOf(info), fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
	default:
		return false
	}
	return true
}

func readable(path string) bool {
	f, err := os.Open(path)
	return err == nil && f.Close() == nil
}

func modeOf(info fs.FileInfo) string {
	if info.Mode()&0o100 != 0 {
		return executableMode
	}
	return plainMode
}

// readFolder reads a folder that git knows nothing of.
func (r *reader) readFolder(ctx context.Context, folder string) error {
	entries, err := os.ReadDir(r.path(folder))
	if err != nil && folder == "" {
		return err
	}
	for _, entry := range entries {
		name := folder + entry.Name()
		info, err := entry.Info()
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case r.untrackedFiles > maxLooseFiles:
			return errors.New("it has more than 200,000 files: make it a git repository, with a .gitignore")
		case err != nil, generated(entry.Name()), r.skips(name + "/"):
		case entry.IsDir():
			if err := r.readFolder(ctx, name+"/"); err != nil {
				return err
			}
		case !r.addUnread(name, info, false):
			data, _ := os.ReadFile(r.path(name)) // one that has just gone reads as empty
			r.add(name, modeOf(info), string(data))
		}
	}
	return nil
}

// generated stands in for a .gitignore where there is no git.
func generated(name string) bool {
	switch name {
	case spareFolder, ".git", ".hg", ".svn", ".jj", ".DS_Store", ".cache", ".gradle", ".venv", "node_modules",
		"__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".tox":
		return true
	}
	return false
}
