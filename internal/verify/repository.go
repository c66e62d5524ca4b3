package verify

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fulcrum/internal/git"
)

// readRepository takes each file's blob id from the index, and has git hash
// only the files for which the index may be out of date.
func (r *reader) readRepository(ctx context.Context, folder string) error {
	g := inertGit{repo: git.Repo(r.path(folder))}
	listed := startListing(ctx, g.repo)
	touched, touchedErr := g.touched(ctx)
	listing, err := listed()
	if err := cmp.Or(err, touchedErr); err != nil {
		return err
	}
	var unsure []entry
	previous := ""
	for line := range strings.SplitSeq(listing, "\x00") {
		e := parseEntry(line)
		switch {
		case e.name == "", e.name == previous, r.skips(folder + e.name): // a conflict lists each side
		case e.id != "" && !touched[e.name] && e.mode != linkMode && e.mode != submoduleMode:
			r.add(folder+e.name, e.mode, e.id)
		default:
			unsure = append(unsure, e)
		}
		previous = e.name
	}
	return r.readEntries(ctx, &g, folder, unsure)
}

// isRepository is not deceived by an empty .git, which a sandbox may mount.
func isRepository(dir string) bool {
	branch, commit := git.Repo(dir).Head()
	return branch+commit != ""
}

// ignored reports whether the repository around a folder ignores all of it, as
// one that tracks a home's dotfiles does.
func ignored(ctx context.Context, dir string) bool {
	_, err := (&inertGit{repo: git.Repo(dir)}).run(ctx, "", "check-ignore", "--quiet", dir)
	return err == nil
}

// An entry is a file as git lists it. It has no id if git does not watch the
// file, and no mode if git does not track it.
type entry struct{ name, mode, id string }

// parseEntry reads "? NAME" or "TAG MODE ID STAGE\tNAME".
func parseEntry(line string) (e entry) {
	tag, rest, _ := strings.Cut(line, " ")
	if tag == "?" {
		return entry{name: strings.TrimSuffix(rest, "/")}
	}
	rest, e.name, _ = strings.Cut(rest, "\t")
	e.mode, rest, _ = strings.Cut(rest, " ")
	if tag == "H" { // not in conflict, assumed unchanged or outside a sparse checkout
		e.id, _, _ = strings.Cut(rest, " ")
	}
	return e
}

// readEntries reads files from the disk.
func (r *reader) readEntries(ctx context.Context, g *inertGit, folder string, entries []entry) error {
	var (
		hashed []entry
		paths  strings.Builder
		quote  = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	)
	for _, e := range entries {
		name := folder + e.name
		info, err := os.Lstat(r.path(name))
		switch {
		case err != nil: // deleted
		case info.IsDir() && isRepository(r.path(name)):
			if err := r.readRepository(ctx, name+"/"); err != nil {
				return err
			}
		case !r.addUnread(name, info, e.mode != ""):
			if e.mode = cmp.Or(e.mode, plainMode); !g.ignoresModes {
				e.mode = modeOf(info)
			}
			hashed = append(hashed, e)
			paths.WriteString(`"` + quote.Replace(r.path(name)) + "\"\n")
		}
	}
	if len(hashed) == 0 {
		return nil
	}
	out, err := g.run(ctx, paths.String(), "hash-object", "--stdin-paths")
	ids := strings.Fields(out)
	if err != nil || len(ids) != len(hashed) {
		return cmp.Or(err, errors.New("git hash-object: some files were not hashed"))
	}
	for i, e := range hashed {
		r.add(folder+e.name, e.mode, ids[i])
	}
	return nil
}

// An inertGit runs git so that it starts no other program: no file monitor,
// content filter, or fetch of a missing object.
type inertGit struct {
	repo git.Repo
	// blanked is the settings that are overridden with nothing.
	blanked []string
	// ignoresModes means that the file system has no reliable executable bit.
	ignoresModes bool
	// expected is about how many bytes git will print. Growing to megabytes step by step is slow.
	expected int
}

// touched returns the tracked files that may differ from the index.
func (g *inertGit) touched(ctx context.Context) (map[string]bool, error) {
	settings, err := g.run(ctx, "", "config", "-z", "--list")
	if err != nil {
		return nil, err
	}
	for setting := range strings.SplitSeq(settings, "\x00") {
		if key, value, _ := strings.Cut(setting, "\n"); strings.HasPrefix(key, "filter.") {
			g.blanked = append(g.blanked, key)
		} else if key == "core.filemode" {
			g.ignoresModes = value == "false"
		}
	}
	names, err := g.run(ctx, "", "diff-files", "-z", "--name-only", "--relative", "--ignore-submodules=all")
	touched := map[string]bool{}
	for name := range strings.SplitSeq(names, "\x00") {
		touched[name] = true
	}
	return touched, err
}

// startListing lists the files in the background. That reads no file's
// content, so it need not wait for the filters to be off.
func startListing(ctx context.Context, repo git.Repo) (wait func() (string, error)) {
	g := inertGit{repo: repo}
	if index, err := os.Stat(filepath.Join(repo.GitDir(), "index")); err == nil {
		g.expected = int(min(index.Size(), 64<<20))
	}
	wait = sync.OnceValues(func() (string, error) {
		return g.run(ctx, "", "ls-files", "-z", "-v", "--stage", "--others", "--exclude-standard")
	})
	go wait() //nolint:errcheck // The caller's own call gets the error.
	return wait
}

func (g *inertGit) run(ctx context.Context, stdin string, args ...string) (string, error) {
	// Unlike -c, --config-env takes a key with an equals sign in it.
	options := []string{"-c", "core.safecrlf=false"}
	for _, key := range g.blanked {
		options = append(options, "--config-env="+key+"=FULCRUM_BLANK")
	}
	var stdout strings.Builder
	var stderr bytes.Buffer
	stdout.Grow(g.expected)
	cmd := g.repo.Command(ctx, append(options, args...)...)
	// Inside one of git's own hooks, these would point every submodule at the top.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	cmd.Env = append(cmd.Env, "FULCRUM_BLANK=", "GIT_ALLOW_PROTOCOL=")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error())))
	}
	return stdout.String(), nil
}
