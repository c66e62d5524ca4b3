package review

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"fulcrum/internal/files"
)

// places checks where findings point, against the change itself rather than a
// reviewer's copy, which the reviewer could have altered.
type places struct {
	change  Change
	patches map[string]filePatch
	read    map[string][]string // lines by path; nil for what is not a file
}

func newPlaces(change Change, patches []filePatch) *places {
	p := &places{change, map[string]filePatch{}, map[string][]string{}}
	for _, patch := range patches {
		if patch.path != "" {
			p.patches[patch.path] = patch
		}
	}
	return p
}

// locate reports whether the remark's place exists, and if so gives it the
// file's own path and the code there.
func (p *places) locate(ctx context.Context, r *Remark) bool {
	name := strings.ReplaceAll(r.File, `\`, "/")
	if _, inCopy, ok := strings.Cut(name, "/"+copyPrefix); ok {
		_, name, _ = strings.Cut(inCopy, "/")
	}
	name = path.Clean(name)
	for _, name := range []string{name, strings.TrimPrefix(name, "b/"), strings.TrimPrefix(name, "a/"), p.endingIn(name)} {
		lines := p.lines(ctx, name)
		patch, patched := p.patches[name]
		if lines == nil && !patched {
			continue
		}
		if r.Line < 0 || r.Line > max(len(lines), patch.lines) {
			return false
		}
		r.File, r.code = name, strings.Join(lines[min(max(r.Line-1-reach, 0), len(lines)):min(r.Line+reach, len(lines))], "\n")
		return true
	}
	return false
}

// endingIn returns the one changed file that name is short for, or else name.
func (p *places) endingIn(name string) string {
	found := slices.DeleteFunc(slices.Collect(maps.Keys(p.patches)), func(path string) bool { return !strings.HasSuffix(path, "/"+name) })
	if len(found) != 1 {
		return name
	}
	return found[0]
}

func (p *places) lines(ctx context.Context, name string) []string {
	lines, known := p.read[name]
	if !known && p.change.Commit != "" {
		if data, err := p.change.Repo.Command(ctx, "cat-file", "blob", p.change.Commit+":"+name).Output(); err == nil {
			lines = strings.Split(strings.TrimSuffix(files.Text(data), "\n"), "\n")
		}
		p.read[name] = lines
	}
	return lines
}
