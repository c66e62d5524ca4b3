package spec

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/git"
	"fulcrum/internal/lever"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/verify"
)

// A project answers questions about files. It keeps the first error.
type project struct {
	root string
	// endings has every file and folder by each end of its path: c.go, b/c.go, a/b/c.go.
	endings map[string]string
	err     error
}

func (p *project) file(name string) (File, bool) {
	info, err := os.Stat(filepath.Join(p.root, name))
	if err != nil || !filepath.IsLocal(name) || !info.Mode().IsRegular() {
		return File{}, false
	}
	return File{name, info.Size()}, true
}

// find returns the path of the file or folder that is name or ends in it, or "".
func (p *project) find(ctx context.Context, name string) string {
	if _, err := os.Lstat(filepath.Join(p.root, name)); err == nil {
		return name
	}
	if p.endings == nil {
		var tree verify.Tree
		tree, p.err = verify.ReadTree(ctx, p.root)
		p.endings = map[string]string{record.StateFile: lever.Folder, record.PageFile: lever.Folder}
		for _, file := range slices.Sorted(maps.Keys(tree)) {
			for full := file; full != "." && p.endings[full] != full; full = path.Dir(full) {
				for end, more := full, true; more; _, end, more = strings.Cut(end, "/") {
					p.endings[end] = full
				}
			}
		}
	}
	return p.endings[name]
}

// lacks returns the names of the citations that the project does not have.
func (p *project) lacks(ctx context.Context, cited []citation) (missing []string) {
	var symbols []string
	for _, c := range cited {
		if !c.isPath {
			symbols = appendNew(symbols, c.name)
		} else if p.find(ctx, c.name) == "" {
			missing = appendNew(missing, c.name)
		}
	}
	if len(symbols) == 0 || p.err != nil {
		return missing
	}
	// Without the index, git searches untracked files and folders outside a repository alike.
	grep := git.Repo(p.root).Command(ctx, "grep", "--no-index", "--exclude-standard", "--no-color", "--no-line-number", "--no-column",
		"-IFwoh", "-f", "-", "--", ".", ":!"+lever.Folder)
	grep.Stdin = strings.NewReader(strings.Join(symbols, "\n"))
	out, err := grep.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		p.err = errors.Join(ctx.Err(), fmt.Errorf("searching for symbols with git grep: %w", err))
	}
	found := map[string]bool{}
	for symbol := range strings.FieldsSeq(string(out)) {
		found[symbol] = true
	}
	return append(missing, slices.DeleteFunc(symbols, func(symbol string) bool { return found[symbol] || p.find(ctx, symbol) != "" })...) // as `Makefile`
}
