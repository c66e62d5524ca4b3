// Package bench measures what the harness adds to a worker: it runs the same
// tasks with and without it, and scores both by checks that the worker never sees.
package bench

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/suggest"
)

//go:embed suite
var builtin embed.FS

// What a suite's folder holds.
const (
	extension     = ".txtar"
	sharedFile    = "suite" + extension
	projectFolder = "project"
)

const maxTasks = 500

// A Suite is tasks, in the order of their files.
type Suite []Task

// Load reads the suite in dir, or the built-in one if dir is empty.
func Load(dir string) (Suite, error) {
	list, read := os.ReadDir, files.Read
	if dir == "" {
		dir, list = "suite", builtin.ReadDir
		read = func(name string) ([]byte, error) { return builtin.ReadFile(filepath.ToSlash(name)) }
	} else if !files.Exists(filepath.Join(dir, sharedFile)) {
		return nil, fmt.Errorf("%s is not a folder with a %s: `fulcrum bench --export DIR` writes an example", dir, sharedFile)
	}
	entries, err := list(dir)
	if err != nil {
		return nil, err
	}
	load := func(name string, onto Task) (Task, error) {
		data, err := read(filepath.Join(dir, name))
		if err != nil {
			return onto, err
		}
		task, err := parse(data, onto)
		if err == nil && name != sharedFile {
			err = task.complete()
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
		}
		return task, err
	}

	var shared Task
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == projectFolder }); i >= 0 {
		// A link could lead to a repository that holds the suite, hidden checks and all.
		if shared.project = filepath.Join(dir, projectFolder); !entries[i].IsDir() {
			return nil, fmt.Errorf("%s must be a folder of its own, not a link or a file", shared.project)
		}
	}
	if shared, err = load(sharedFile, shared); err != nil {
		return nil, err
	}
	var suite Suite
	for _, entry := range entries {
		name, isTask := taskName(entry.Name())
		switch {
		case !isTask:
			continue
		case len(suite) == maxTasks:
			return nil, fmt.Errorf("%s has more than the limit of %d tasks", dir, maxTasks)
		case slices.ContainsFunc(suite, func(t Task) bool { return strings.EqualFold(t.Name, name) }):
			return nil, fmt.Errorf("%s has two tasks named %s", dir, name)
		}
		task, err := load(entry.Name(), shared)
		if err != nil {
			return nil, err
		}
		task.Name = name
		suite = append(suite, task)
	}
	if len(suite) == 0 {
		return nil, fmt.Errorf("%s has no task: add a NAME%s", dir, extension)
	}
	return suite, nil
}

// taskName returns "fix" for fix.txtar and for 02-fix.txtar.
func taskName(file string) (name string, isTask bool) {
	if !strings.EqualFold(filepath.Ext(file), extension) || file == sharedFile || file[0] == '.' {
		return "", false
	}
	name = file[:len(file)-len(extension)]
	number, rest, _ := strings.Cut(name, "-")
	if _, err := strconv.Atoi(number); err == nil && rest != "" {
		return rest, true
	}
	return name, true
}

// Export writes the built-in suite into dir, which must be new or empty.
func Export(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder", dir)
	}
	suite, err := fs.Sub(builtin, "suite")
	if err != nil {
		return err
	}
	return os.CopyFS(dir, suite)
}

// Names returns the names of the tasks.
func (s Suite) Names() (names []string) {
	for _, task := range s {
		names = append(names, task.Name)
	}
	return names
}

// Only returns the tasks that are named, or all if none is.
func (s Suite) Only(names []string) (Suite, error) {
	wanted := map[string]bool{}
	for _, name := range names {
		i, err := suggest.Exact("task", name, s.Names())
		if err != nil {
			return nil, err
		}
		wanted[s[i].Name] = true
	}
	return slices.DeleteFunc(slices.Clone(s), func(t Task) bool { return len(names) > 0 && !wanted[t.Name] }), nil
}

// Installed says which of the programs that the suite needs are missing, if any.
func (s Suite) Installed() error {
	needs := []string{"git"}
	for _, task := range s {
		needs = append(needs, task.Needs...)
	}
	slices.Sort(needs)
	var missing []error
	for _, program := range slices.Compact(needs) {
		if _, err := exec.LookPath(program); err != nil {
			missing = append(missing, fmt.Errorf("the suite needs %s, which is not on the PATH: install it first", program))
		}
	}
	return errors.Join(missing...)
}
