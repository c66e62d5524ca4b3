package antipattern

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"fulcrum/internal/files"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
)

const (
	version = 1
	// MaxText is the length in bytes of the longest field of an entry.
	MaxText = 500
	// maxNesting keeps the recursive TOML parser far from the end of the stack.
	// It is high because brackets in the entries' text count too.
	maxNesting = 50_000
)

type file struct {
	Version int       `toml:"version,omitzero"`
	Entries Catalogue `toml:"antipattern"`
}

// Path returns the file of the user whose settings are in dir.
func Path(dir string) string { return filepath.Join(dir, "antipatterns.toml") }

// Load returns the built-in entries and then the user's.
// With an error it still returns the built-in ones.
func Load(dir string) (Catalogue, error) {
	path := Path(dir)
	text, err := files.ReadText(path)
	if dir == "" || errors.Is(err, fs.ErrNotExist) {
		return Builtin(), nil
	} else if err != nil {
		return Builtin(), err
	}
	own, err := parse(text)
	if err != nil {
		return Builtin(), fmt.Errorf("%s: %w", path, err)
	}
	return append(Builtin(), own...), nil
}

func parse(text string) (Catalogue, error) {
	if files.Nesting(text) > maxNesting {
		return nil, fmt.Errorf("nested deeper than the limit of %d", maxNesting)
	}
	var f file
	meta, err := toml.Decode(text, &f)
	switch {
	case err != nil:
		return nil, errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	case f.Version > version:
		return nil, fmt.Errorf("version %d needs a newer fulcrum", f.Version)
	case len(meta.Undecoded()) > 0:
		return nil, fmt.Errorf("unknown key %q", meta.Undecoded()[0])
	}
	for i := range f.Entries {
		if err := f.Entries[i].tidy(); err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return f.Entries, nil
}

// tidy puts each field on one clean line, and refuses an entry that is not whole.
func (e *Entry) tidy() error {
	names := []string{"model", "date", "symptom", "cause", "countermeasure"}
	for i, field := range []*string{&e.Model, (*string)(&e.Date), &e.Symptom, &e.Cause, &e.Countermeasure} {
		switch *field = strings.Join(strings.Fields(term.Clean(*field)), " "); {
		case *field == "":
			return fmt.Errorf("the %s is missing", names[i])
		case len(*field) > MaxText:
			return fmt.Errorf("the %s is longer than the limit of %d bytes", names[i], MaxText)
		}
	}
	if _, err := time.Parse(time.DateOnly, string(e.Date)); err != nil {
		return fmt.Errorf("the date %q is not of the form 2027-01-31", e.Date)
	}
	return nil
}

// Add appends an entry to the user's file in dir, leaving the rest as it is.
// It reports false if the catalogue has the entry already.
func Add(dir string, e Entry) (added bool, err error) {
	e.Date = cmp.Or(e.Date, DayOf(time.Now()))
	if err := e.tidy(); err != nil {
		return false, err
	}
	if dir == "" {
		return false, errors.New("there is nowhere to keep the catalogue: set HOME or XDG_CONFIG_HOME")
	}
	path := Path(dir)
	unlock, err := state.Lock(state.Path("antipatterns.lock"), 10*time.Second)
	if err != nil {
		return false, err
	}
	defer unlock()

	known, err := Load(dir)
	if err != nil || slices.ContainsFunc(known, func(k Entry) bool { k.Date = e.Date; return k == e }) {
		return false, err
	}
	data, _ := files.Read(path) // Load has just read it, if it exists
	if err := files.Editable(path, data); err != nil {
		return false, err
	}
	addition, text := file{Entries: Catalogue{e}}, &strings.Builder{}
	if len(data) == 0 {
		addition.Version = version
	} else {
		text.WriteString("\n")
	}
	encoder := toml.NewEncoder(text)
	encoder.Indent = ""
	if err := encoder.Encode(addition); err != nil {
		return false, err
	}
	data = append(data, strings.ReplaceAll(text.String(), "\n", files.Newline(data))...)
	return true, files.Write(path, data, 0o644)
}
