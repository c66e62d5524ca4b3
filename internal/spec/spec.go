package spec

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
)

// maxText is the most bytes of brief, plan and decisions together.
const maxText = 256 << 10

// A Spec is a task and what the project has to say about it.
type Spec struct {
	Task
	// Files are those that the task or its checks name.
	Files []File
	// Tests are the files that the checks run. They are among Protect.
	Tests []string
	// Limits are the task's own sentences on what to leave alone.
	Limits []string
	// Missing is what the task cites as existing and the project does not have.
	Missing []string

	// drivers are files that the checks run and that may also be the work, such as a Makefile.
	drivers []string
}

// Judges reports whether a file may have a say in the verdict, as tests do.
func (s Spec) Judges(path string) bool {
	return testPath().MatchString(path) || slices.Contains(s.drivers, path)
}

// A File is a file of the project.
type File struct {
	Path string `json:"path"`
	Size int64  `json:"bytes"`
}

// Compile looks up what the task cites in the project at root.
func Compile(ctx context.Context, root string, task Task) (Spec, error) {
	text := strings.Join(append([]string{task.Title, task.Brief, task.Plan}, task.Decisions...), "\n\n")
	if len(text) > maxText {
		return Spec{}, fmt.Errorf("the brief and the plan are longer than the limit of %d KB: split the task", maxText>>10)
	}
	s, p := Spec{Task: task}, &project{root: root}
	var cited []citation
	named, edited := map[string]bool{}, map[string]bool{}
	read := func(sentence sentence) []citation {
		found, forbids, edits := sentence.citations(), sentence.forbids(), sentence.asksForEdits()
		for _, c := range found {
			if c.isPath && !forbids {
				file := p.find(ctx, c.name)
				named[file], edited[file] = true, edited[file] || edits
			}
		}
		return found
	}
	for _, sentence := range sentences(text) {
		if cited = append(cited, read(sentence)...); sentence.forbids() {
			s.Limits = appendNew(s.Limits, sentence.String())
		}
	}
	roles := map[string]role{}
	for _, point := range task.Points {
		// A point describes the end of the work, when what is new exists too.
		for _, sentence := range sentences(point.Description) {
			if found := read(sentence); sentence.has("existing existente") {
				cited = append(cited, slices.DeleteFunc(found, func(c citation) bool { return c.claim != stated })...)
			}
		}
		for name, is := range operands(point.Verify.Cmd) {
			named[name], roles[name] = true, max(roles[name], is)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		switch file, exists := p.file(name); {
		case !exists:
		case roles[name] == test && !edited[name] && file.Size <= files.MaxSize:
			s.Tests = append(s.Tests, name)
		default:
			if s.Files = append(s.Files, file); roles[name] != subject && !edited[name] {
				s.drivers = append(s.drivers, name)
			}
		}
	}
	if s.Protect = slices.Concat(task.Protect, s.Tests); !edited[config.ProjectFile] {
		s.Protect = append(s.Protect, config.ProjectFile)
	}
	s.Missing = p.lacks(ctx, required(cited, task.Points))
	return s, p.err
}

// Err says what the task cites in vain, if anything.
func (s Spec) Err() error {
	var errs []error
	for _, name := range s.Missing {
		errs = append(errs, fmt.Errorf("%s is cited as existing, but is not in the repository", name))
	}
	if len(errs) > 0 {
		errs = append(errs, errors.New(`correct the name, or write "(new)" or "(external)" after it`))
	}
	return errors.Join(errs...)
}

// required returns the citations that must exist before the work starts.
func required(cited []citation, points []record.Point) []citation {
	isNew := map[string]bool{}
	for _, c := range cited {
		if c.claim == introduced {
			isNew[path.Base(c.name)] = true
		}
	}
	demanded := fmt.Sprint(points)
	return slices.DeleteFunc(cited, func(c citation) bool {
		name := path.Base(c.name)
		return c.claim != stated && (c.claim < implied || isNew[name] || c.claim == implied && strings.Contains(demanded, name))
	})
}
