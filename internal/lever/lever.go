// Package lever keeps a task's whole state on disk and moves it through plan,
// do, check and act.
//
// A lever is a folder of three files. lever.yaml and LEVER.md are shared with
// people and agents, in the format of the agent-levers project; the third is
// Fulcrum's own (package record). Open reconciles them, and every change goes
// through update, under a lock.
package lever

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
)

// State is the content of lever.yaml.
type State struct {
	LeverID   int           `yaml:"lever_id"`
	LeverSlug string        `yaml:"slug"`
	Created   string        `yaml:"created_at"`
	Updated   string        `yaml:"updated_at"`
	Step      record.Step   `yaml:"step"`
	Pause     record.Pause  `yaml:"pause,omitempty"`
	Budget    record.Budget `yaml:"budget,omitempty"`
	Criteria  []Criterion   `yaml:"criteria"`
	Decisions []string      `yaml:"decisions,omitempty"`
	Hints     []string      `yaml:"hints,omitempty"`
}

// A Criterion is a point and its history.
type Criterion struct {
	record.Point `yaml:",inline"`
	Seed         string  `json:"seed,omitempty" yaml:"seed,omitempty"`
	Passes       bool    `json:"passes" yaml:"passes"`
	Output       string  `json:"output,omitempty" yaml:"output,omitempty"`
	Events       []Event `json:"events,omitempty" yaml:"events,omitempty"`
}

// A Lever is a task. Its Step, Pause and each Passes are as far as the record vouches for them.
type Lever struct {
	// ID and Slug come from the name of Dir.
	ID   int
	Slug string
	Dir  string
	State

	record record.Record
	source []byte // lever.yaml as it was read
}

// Open reads the lever in dir. It writes nothing.
func Open(dir string) (*Lever, error) { return open(dir, parse) }

func open(dir string, parse func(text string) (State, error)) (*Lever, error) {
	l := &Lever{Dir: dir}
	l.ID, l.Slug = record.Name(dir)
	var err error
	if l.source, err = files.Read(l.path(record.StateFile)); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing: restore it, or remove the folder", l.path(record.StateFile))
	} else if err != nil {
		return nil, err
	}
	if l.State, err = parse(files.Text(l.source)); err != nil {
		return nil, fmt.Errorf("%s:%w", l.path(record.StateFile), err)
	}
	kept, err := record.Read(dir)
	if err != nil {
		return nil, err
	}
	if kept == nil {
		kept = l.asItStands()
	}
	l.record = *kept
	if l.Step, l.Pause = kept.Vouch(l.Step, l.Pause); l.Step != kept.Step || l.Pause != kept.Pause {
		l.record.Reason = ""
	}
	l.markPasses()
	return l, nil
}

// asItStands is the record of a lever that is met for the first time.
func (l *Lever) asItStands() *record.Record {
	r := &record.Record{Step: l.Step}
	if l.Step.Pauses() { // the schema also lets check and act pause
		r.Pause = l.Pause
	}
	if l.Step == record.Plan {
		return r
	}
	r.Points, r.Window = l.written(), record.Window{Budget: l.Budget, Since: now()}
	for _, c := range l.Criteria {
		confirmed := len(c.Events) > 0 && c.Events[len(c.Events)-1].Verb == Pass
		if c.Passes && (c.Verify.Type == record.Shell || confirmed || l.Step == record.Act || l.Step.Ended()) {
			r.Passed = append(r.Passed, c.ID)
		}
	}
	return r
}

// Points returns the criteria that count: as they were planned or, at plan, as they are written.
func (l *Lever) Points() []record.Point {
	if l.Step == record.Plan {
		return l.written()
	}
	return slices.Clone(l.record.Points)
}

func (l *Lever) written() []record.Point {
	points := make([]record.Point, len(l.Criteria))
	for i, c := range l.Criteria {
		points[i] = c.Point
	}
	return points
}

// Changed returns the ids of the criteria that were added, edited or removed after planning.
func (l *Lever) Changed() []string {
	var ids []string
	planned, written := l.Points(), l.written()
	for _, point := range slices.Concat(planned, written) {
		if (!slices.Contains(planned, point) || !slices.Contains(written, point)) && !slices.Contains(ids, point.ID) {
			ids = append(ids, point.ID)
		}
	}
	return ids
}

// Waiting returns the planned points that only the user can pass, and has not.
func (l *Lever) Waiting() []record.Point {
	return slices.DeleteFunc(l.unmet(), func(p record.Point) bool { return p.Verify.Type == record.Shell })
}

func (l *Lever) unmet() []record.Point {
	return slices.DeleteFunc(slices.Clone(l.record.Points), l.passed)
}

func (l *Lever) passed(point record.Point) bool {
	return slices.Contains(l.record.Passed, point.ID) && slices.Contains(l.record.Points, point)
}

func (l *Lever) markPasses() {
	for i, c := range l.Criteria {
		l.Criteria[i].Passes = l.passed(c.Point)
	}
}

// Summary returns the lever in one line.
func (l *Lever) Summary() record.Summary {
	s := record.Summary{ID: l.ID, Slug: l.Slug, Step: l.Step, Pause: l.Pause, Total: len(l.Points())}
	if l.Step != record.Plan {
		s.Passed, s.Commands = len(l.record.Passed), record.Commands(l.record.Points)
	}
	return s
}

// Name returns the name of the lever's folder, such as "3-add_login".
func (l *Lever) Name() string { return filepath.Base(l.Dir) }

// Root returns the top of the project, where verifiers run.
func (l *Lever) Root() string { return filepath.Join(l.Dir, "..", "..", "..") }

func (l *Lever) path(name string) string { return filepath.Join(l.Dir, name) }

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
