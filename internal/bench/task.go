package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/tools/txtar"

	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/spec"
	"fulcrum/internal/suggest"
)

// version is that of the format of a suite.
const version = 1

const (
	maxHeader  = 128 << 10 // bytes of TOML
	maxNesting = 100
	maxWeight  = 1000
)

// pageFile holds the brief in every copy, since a repair is not given it again.
const pageFile = ".agents/TASK.md"

// A Task is an archive: a header in TOML, and three trees of files.
type Task struct {
	Name string
	header
	// Start is what the worker finds. Hidden is added after it has ended, and
	// Solution only to prove the task.
	Start, Hidden, Solution tree

	project string // a folder to copy before Start, if the suite has one
}

type header struct {
	Version      int
	Title, Brief string
	Needs        []string // programs
	Protect      []string // files that must stay as they are
	// Visible checks are the harness's. The others are hidden: a run that passes
	// all of Required earns the weights of the Scored that it passes.
	Visible, Required, Scored []Check
}

// A Check is a shell command that passes by exiting 0.
type Check struct {
	Description, Cmd string
	Weight           int
}

// A tree is the text of files, by their paths with slashes.
type tree map[string]string

// parse reads an archive, and adds it to what the suite's tasks share.
func parse(data []byte, shared Task) (Task, error) {
	archive := txtar.Parse([]byte(files.Text(data)))
	own, err := parseHeader(string(archive.Comment), shared.Version)
	if err != nil {
		return Task{}, err
	}
	t := Task{Start: tree{}, Hidden: tree{}, Solution: tree{}, project: shared.project, header: header{
		Version: own.Version, Title: own.Title, Brief: strings.TrimSpace(strings.TrimSpace(shared.Brief) + "\n\n" + own.Brief),
		Needs: slices.Concat(shared.Needs, own.Needs), Protect: slices.Concat(shared.Protect, own.Protect),
		Visible: slices.Concat(shared.Visible, own.Visible), Required: slices.Concat(shared.Required, own.Required), Scored: slices.Concat(shared.Scored, own.Scored),
	}}
	maps.Copy(t.Start, shared.Start)
	maps.Copy(t.Hidden, shared.Hidden)
	maps.Copy(t.Solution, shared.Solution)

	trees, seen := map[string]tree{"start": t.Start, "hidden": t.Hidden, "solution": t.Solution}, map[string]bool{}
	for _, file := range archive.Files {
		switch kind, name, _ := strings.Cut(file.Name, "/"); {
		case trees[kind] == nil:
			return t, fmt.Errorf("the file %q must be under start/, hidden/ or solution/", file.Name)
		case !inProject(name):
			return t, fmt.Errorf("the file %q needs a plain path inside the project, and outside .git", file.Name)
		case seen[file.Name]:
			return t, fmt.Errorf("the file %q is there twice", file.Name)
		default:
			trees[kind][name], seen[file.Name] = string(file.Data), true
		}
	}
	return t, nil
}

func parseHeader(text string, inherited int) (header, error) {
	h := header{Version: inherited}
	if len(text) > maxHeader || files.Nesting(text) > maxNesting {
		return h, fmt.Errorf("the text before the first file is over the limit of %d KB or %d nested brackets", maxHeader>>10, maxNesting)
	}
	switch meta, err := toml.Decode(text, &h); {
	case h.Version > version:
		return h, fmt.Errorf("it has version %d and this fulcrum reads version %d: upgrade fulcrum", h.Version, version)
	case err != nil:
		return h, err
	case h.Version != version:
		return h, fmt.Errorf("it must start with `version = %d`", version)
	case len(meta.Undecoded()) > 0:
		key := meta.Undecoded()[0]
		return h, suggest.Unknown("key", key[len(key)-1], strings.Fields("version title brief needs protect visible required scored description cmd weight"))
	}
	for _, checks := range [][]Check{h.Visible, h.Required, h.Scored} {
		for i, c := range checks {
			switch {
			case strings.TrimSpace(c.Cmd) == "":
				return h, fmt.Errorf("the check %q has no cmd", c.Description)
			case c.Weight < 0 || c.Weight > maxWeight:
				return h, fmt.Errorf("the weight of %q must be from 1 to %d", c.Cmd, maxWeight)
			}
			checks[i] = Check{cmp.Or(c.Description, c.Cmd), c.Cmd, max(c.Weight, 1)}
		}
	}
	return h, nil
}

func inProject(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return fs.ValidPath(name) && filepath.IsLocal(name) && name != "." && !strings.EqualFold(top, ".git")
}

// complete says what a task lacks, if anything.
func (t Task) complete() error {
	switch {
	case t.Title == "":
		return errors.New("it has no title")
	case len(t.Visible) == 0:
		return errors.New("it has no visible check, so the harness would have nothing to verify")
	case len(t.Scored) == 0:
		return errors.New("it has no scored check")
	}
	for _, name := range t.Protect {
		_, isFile := t.Start[name]
		if !isFile && t.project != "" && inProject(name) {
			info, err := os.Stat(filepath.Join(t.project, name))
			isFile = err == nil && info.Mode().IsRegular()
		}
		if !isFile {
			return fmt.Errorf("it protects %q, which is not a file that the task starts with", name)
		}
	}
	return nil
}

// brief is all that the worker is told in words, bare or harnessed.
func (t Task) brief() string {
	if len(t.Protect) == 0 {
		return t.Brief
	}
	return strings.TrimSpace(t.Brief + "\n\nDo not change these files: `" + strings.Join(t.Protect, "`, `") + "`.")
}

// prompt is what a bare worker gets.
func (t Task) prompt() string { return strings.TrimSpace("# "+t.Title+"\n\n"+t.brief()) + "\n" }

// forHarness returns the task less everything that is hidden.
func (t Task) forHarness() spec.Task {
	task := spec.Task{Title: t.Title, Brief: t.brief(), Page: pageFile, Protect: t.Protect}
	for i, c := range t.Visible {
		task.Points = append(task.Points, record.Point{ID: fmt.Sprint("C", i+1), Description: c.Description, Verify: record.Verifier{Type: record.Shell, Cmd: c.Cmd}})
	}
	return task
}
