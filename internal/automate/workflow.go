package automate

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"fulcrum/internal/files"
	"fulcrum/internal/suggest"
	"fulcrum/internal/term"
)

const (
	folder         = ".github/workflows"
	prefix, suffix = "fulcrum-", ".yml"
	// The first line of each file has the format's version and the schedule to enable.
	markStem, markStart = "# fulcrum automation ", markStem + "v1, when enabled: "
)

func mark(schedule string) string { return markStart + schedule }

var errNotOurs = errors.New("it was not written by `fulcrum automate`")

// A Workflow is a file that this package wrote.
type Workflow struct {
	Name     string `json:"name"`
	Path     string `json:"path"` // from the project's root
	Enabled  bool   `json:"enabled"`
	Schedule string `json:"schedule"`
	// Setup is what a new workflow needs from the user before it can run.
	Setup []string `json:"setup,omitempty"`
	// Source is the file's text.
	Source string `json:"-"`

	newline string
}

func pathOf(name string) string { return folder + "/" + prefix + name + suffix }

// New returns the paused workflow for a spec.
func New(spec Spec) (*Workflow, error) {
	j, err := spec.check()
	if err != nil {
		return nil, err
	}
	w := &Workflow{Name: j.Name, Path: pathOf(j.Name), Schedule: j.Schedule, newline: "\n"}
	if j.Install == "" {
		w.Setup = append(w.Setup, "say how a runner gets fulcrum, as a shell command: `gh variable set FULCRUM_INSTALL`")
	}
	if j.Agent != nil {
		w.Setup = append(w.Setup, fmt.Sprintf("give %s its key: `gh secret set %s`", j.Agent.Name, j.Agent.Secret))
	}
	if j.Pushes() {
		w.Setup = append(w.Setup, "let Actions open pull requests, in the repository's Settings > Actions > General")
	}
	w.Setup = append(w.Setup,
		fmt.Sprintf("get the file onto the default branch, and try it: `gh workflow run %s`", filepath.Base(w.Path)),
		fmt.Sprintf("when it works: `fulcrum automate enable %s`", w.Name))
	w.Source, err = j.render()
	return w, err
}

// Create writes a new workflow. It replaces a different one only if asked to,
// and never one that is not ours.
func (w *Workflow) Create(root string, replace bool) error {
	switch old, err := load(root, w.Name); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return fmt.Errorf("%w: choose another --name", err)
	case old.Source != w.Source && !replace:
		return fmt.Errorf("%s exists and differs: choose another --name, or replace it with --force", w.Path)
	}
	return w.write(root)
}

func (w *Workflow) write(root string) error {
	return files.Write(filepath.Join(root, w.Path), []byte(strings.ReplaceAll(w.Source, "\n", w.newline)), 0o644)
}

func load(root, name string) (*Workflow, error) {
	w := &Workflow{Name: name, Path: pathOf(name)}
	data, err := files.Read(filepath.Join(root, w.Path))
	if err != nil {
		return nil, err
	}
	w.newline = files.Newline(data)
	if err := w.parse(files.Text(data)); err != nil {
		return nil, fmt.Errorf("%s: %w", w.Path, err)
	}
	return w, nil
}

func (w *Workflow) parse(source string) error {
	_, marked, ours := strings.Cut("\n"+source, "\n"+markStem)
	marked, _, _ = strings.Cut(markStem+marked, "\n")
	schedule, known := strings.CutPrefix(marked, markStart)
	if !ours {
		return errNotOurs
	} else if !known {
		return errors.New("another version of fulcrum wrote it")
	}
	var file struct {
		On struct{ Schedule []struct{ Cron string } }
	}
	if err := yaml.Unmarshal([]byte(source), &file); err != nil {
		return errors.New(term.Line(err.Error(), 200))
	}
	if w.Enabled = len(file.On.Schedule) > 0; w.Enabled {
		schedule = file.On.Schedule[0].Cron
	}
	w.Source, w.Schedule = source, schedule
	return nil
}

// Workflows are a project's automations.
type Workflows []*Workflow

// List returns the automations of the project at root, and why any could not be read.
func List(root string) (Workflows, error) {
	all := Workflows{}
	var errs []error
	for _, name := range names(root) {
		if w, err := load(root, name); err == nil {
			all = append(all, w)
		} else if !errors.Is(err, errNotOurs) {
			errs = append(errs, err)
		}
	}
	return all, errors.Join(errs...)
}

func names(root string) (names []string) {
	entries, _ := os.ReadDir(filepath.Join(root, folder)) // no folder, no automations
	for _, entry := range entries {
		if name, ok := nameIn(entry.Name()); ok {
			names = append(names, name)
		}
	}
	return names
}

func nameIn(path string) (string, bool) {
	name, starts := strings.CutPrefix(filepath.Base(path), prefix)
	name, ends := strings.CutSuffix(name, suffix)
	return name, starts && ends
}

// Find returns the automation that a name, a fragment of one or a path stands
// for. With nothing to go on, it returns the only one.
func Find(root, fragment string) (*Workflow, error) {
	all := names(root)
	switch {
	case len(all) == 0:
		return nil, errors.New("this project has no automation: write one with `fulcrum automate TASK`")
	case fragment == "" && len(all) > 1:
		return nil, fmt.Errorf("name one of the automations: %s", strings.Join(all, ", "))
	}
	if name, isPath := nameIn(fragment); isPath {
		fragment = name
	}
	i, err := suggest.Find("automation", cmp.Or(fragment, all[0]), all)
	if err != nil {
		return nil, err
	}
	return load(root, all[i])
}

// Enable adds the schedule: the given one, or else the one that it last had.
func (w *Workflow) Enable(root, schedule string) error {
	if w.Enabled && schedule == "" {
		return nil
	}
	schedule, err := parseSchedule(cmp.Or(schedule, w.Schedule))
	if err != nil {
		return err
	}
	return w.edit(root, schedule, schedule)
}

// Pause takes the schedule out, and remembers it.
func (w *Workflow) Pause(root string) error {
	if !w.Enabled {
		return nil
	}
	return w.edit(root, "", strings.Join(strings.Fields(w.Schedule), " "))
}

func (w *Workflow) edit(root, active, remembered string) error {
	lines, ok := reschedule(strings.Split(w.Source, "\n"), active)
	for i, line := range lines {
		if strings.HasPrefix(line, markStart) {
			lines[i] = mark(remembered)
		}
	}
	if !ok || w.parse(strings.Join(lines, "\n")) != nil || w.Enabled != (active != "") {
		return fmt.Errorf("%s: its triggers are not laid out one key a line under `on:`, so edit its schedule by hand", w.Path)
	}
	return w.write(root)
}

func (w *Workflow) state(colors term.Colors) string {
	if w.Enabled {
		return colors.Paint(term.Green, "enabled") + " (" + term.Line(w.Schedule, 80) + ", UTC)"
	}
	return colors.Paint(term.Yellow, "paused")
}

// Text says what state the workflow is in, and what is left to do.
func (w *Workflow) Text(colors term.Colors) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n", term.Clean(w.Path), w.state(colors))
	for i, step := range w.Setup {
		fmt.Fprintf(&out, "  %d. %s\n", i+1, step)
	}
	return out.String()
}

// Text lists them.
func (all Workflows) Text(colors term.Colors) string {
	var table term.Table
	for _, w := range all {
		table.Add(term.Clean(w.Name), w.state(colors), term.Clean(w.Path))
	}
	return cmp.Or(table.String(), "This project has no automation.\n")
}
