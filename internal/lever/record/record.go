// Package record is the part of a lever that only Fulcrum writes: what was
// planned, what has passed and what has been spent. Anyone may edit
// lever.yaml, so what it claims counts only as far as the record agrees.
//
// The package needs no YAML parser, so hooks and the statusline can import it.
package record

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	json "github.com/goccy/go-json"

	"fulcrum/internal/files"
)

// The files in a lever's folder.
const (
	StateFile = "lever.yaml"
	PageFile  = "LEVER.md"
	File      = "fulcrum.json"
)

const version = 1

// A Step is where a lever stands.
type Step string

// The steps, in order.
const (
	Plan   Step = "plan"
	Do     Step = "do"
	Check  Step = "check"
	Act    Step = "act"
	Done   Step = "done"
	Cancel Step = "cancel"
)

// Steps returns them all.
func Steps() []Step { return []Step{Plan, Do, Check, Act, Done, Cancel} }

// Ended reports whether no step follows.
func (s Step) Ended() bool { return s == Done || s == Cancel }

// Pauses reports whether a lever can wait at the step.
func (s Step) Pauses() bool { return s == Plan || s == Do }

// A Pause is why a lever waits. It is empty when it does not.
type Pause string

// The pauses.
const (
	Ask     Pause = "ask"
	Blocked Pause = "blocked"
)

// MarshalJSON writes no pause as null.
func (p Pause) MarshalJSON() ([]byte, error) {
	if p == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(p))
}

// A Kind is a type of verifier.
type Kind string

// Only the user can pass a verifier that is not Shell.
const (
	Shell  Kind = "shell"
	Visual Kind = "visual"
	Manual Kind = "manual"
)

// A Verifier says how a criterion is checked.
type Verifier struct {
	Type         Kind   `json:"type" yaml:"type"`
	Cmd          string `json:"cmd,omitempty" yaml:"cmd,omitempty"`
	Screenshot   string `json:"screenshot,omitempty" yaml:"screenshot,omitempty"`
	Expects      string `json:"expects,omitempty" yaml:"expects,omitempty"`
	Instructions string `json:"instructions,omitempty" yaml:"instructions,omitempty"`
}

// A Point is what a criterion demands.
type Point struct {
	ID          string   `json:"id" yaml:"id"`
	Description string   `json:"description" yaml:"description"`
	Verify      Verifier `json:"verify" yaml:"verify"`
}

// A Budget limits a Window.
type Budget struct {
	Iterations int `json:"max_iterations" yaml:"max_iterations"`
	Minutes    int `json:"max_minutes" yaml:"max_minutes"`
	Streak     int `json:"max_streak" yaml:"max_streak"`
}

// A Window is the work since the lever was planned or last resumed.
type Window struct {
	Budget     Budget    `json:"budget"`
	Since      time.Time `json:"since"`
	Iterations int       `json:"iterations"`
	Streak     int       `json:"streak"`
}

// A Record is the content of File.
type Record struct {
	Version int `json:"v"`
	// Step and Pause are where Fulcrum left the lever.
	Step  Step  `json:"step"`
	Pause Pause `json:"pause"`
	// Reason is the question asked, the limit met, or why the lever was sent back or cancelled.
	Reason string `json:"reason,omitempty"`
	// Points are the criteria as they were last planned.
	Points []Point `json:"planned,omitempty"`
	// Passed holds the ids of the Points that passed their last run or that the user confirmed.
	Passed []string `json:"passed,omitempty"`
	// Seen holds, by id, the fingerprint of the tree that the user confirmed a point on.
	Seen map[string]string `json:"seen,omitempty"`
	// Checked is the fingerprint of the tree that passed the check, while the lever is at Act.
	Checked string `json:"checked,omitempty"`
	Window  Window `json:"window,omitzero"`
	// Saved is when Fulcrum last wrote StateFile, and Sum is the hash of what it wrote.
	Saved string `json:"saved,omitempty"`
	Sum   string `json:"sum,omitempty"`
}

// Read returns the record of the lever in dir, or nil if Fulcrum has never changed that lever.
func Read(dir string) (*Record, error) {
	const mend = "restore it from git, or delete it to take " + StateFile + " as it stands"
	path := filepath.Join(dir, File)
	text, err := files.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var r Record
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, fmt.Errorf("%s: %w: %s", path, err, mend)
	}
	if r.Version != version {
		return nil, fmt.Errorf("%s: format %d is not one that this version of fulcrum reads", path, r.Version)
	}
	if !slices.Contains(Steps(), r.Step) || r.Pause != "" && r.Pause != Ask && r.Pause != Blocked {
		return nil, fmt.Errorf("%s: no such state as %q %q: %s", path, r.Step, r.Pause, mend)
	}
	return &r, nil
}

// Write saves the record of the lever in dir.
func (r Record) Write(dir string) error {
	r.Version = version
	data, err := json.MarshalIndentWithOption(&r, "", "  ", json.DisableHTMLEscape())
	if err != nil {
		return err
	}
	return files.Write(filepath.Join(dir, File), append(data, '\n'), 0o644)
}

// Vouch returns where a lever stands whose StateFile makes the given claim. An
// edit can move a lever back or cancel it, but cannot skip the plan or the
// check, or lift a block.
func (r *Record) Vouch(step Step, pause Pause) (Step, Pause) {
	switch {
	case step == Plan || step == Cancel:
	case r.Step == Plan || len(r.Points) == 0 && step != r.Step:
		step = Plan
	case (step == Act || step == Done) && r.Step != Act && r.Step != Done:
		step = Check
	}
	if r.Pause == Blocked && step != Plan && step != Cancel {
		return r.Step, Blocked
	}
	if !step.Pauses() {
		pause = ""
	}
	return step, pause
}

// Commands returns the commands of the shell verifiers among points.
func Commands(points []Point) []string {
	var commands []string
	for _, point := range points {
		if point.Verify.Type == Shell {
			commands = append(commands, point.Verify.Cmd)
		}
	}
	return commands
}
