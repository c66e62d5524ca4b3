package card

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/BurntSushi/toml"

	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/internal/suggest"
)

// Folder holds a project's cards.
const Folder = ".agents/loops"

const (
	version   = 1
	extension = ".toml"
)

// New returns a blank card of the project that holds dir.
func New(dir, name string) (*Card, error) {
	const longest = 64
	odd := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) && r != '-' && r != '_' }
	for word := range strings.SplitSeq(name, ".") {
		if word == "" || word[0] == '-' || len(name) > longest || strings.ContainsFunc(word, odd) {
			return nil, fmt.Errorf("%q cannot name a card: use up to %d letters, digits and dashes", name, longest)
		}
	}
	if repo, ok := git.Find(dir); ok {
		dir = string(repo)
	}
	return &Card{
		Name: name, Root: dir, Version: version,
		Terms:   Terms{Metric: Time, Better: Lower},
		Timeout: config.Duration{Duration: 30 * time.Minute},
	}, nil
}

// Load reads the card of exactly that name in the project that holds dir.
func Load(dir, name string) (*Card, error) {
	c, err := New(dir, name)
	if err != nil {
		return nil, err
	}
	data, err := files.Read(c.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, c.missing()
	} else if err != nil {
		return nil, err
	}
	if err := c.Decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", c.File(), err)
	}
	return c, nil
}

// Draft returns the card to measure in dir: the one that exists or, if afresh,
// a blank one that keeps only its record of what was tried.
func Draft(dir, name string, afresh bool) (*Card, error) {
	old, err := Load(dir, name)
	if !afresh {
		return old, err
	}
	c, badName := New(dir, name)
	switch {
	case badName != nil:
		return nil, badName
	case err == nil:
		c.Tried = old.Tried
	case files.Exists(c.Path()):
		return nil, fmt.Errorf("%w\nmend or delete the file first", err)
	}
	if here := c.Relative(dir, "."); here != "." {
		c.Dir = here
	}
	return c, nil
}

// Relative returns a path typed in dir as the card writes it: from the project's top.
func (c *Card) Relative(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	relative, _ := filepath.Rel(c.Root, path) // Check refuses one that is outside
	return filepath.ToSlash(cmp.Or(relative, path))
}

func (c *Card) missing() error {
	var names []string
	entries, _ := os.ReadDir(filepath.Dir(c.Path())) // no folder, no cards
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return fmt.Errorf("there is no card %q: write it with `fulcrum loop card %[1]s --cmd CMD --bar 5%%`", c.Name)
	}
	return suggest.Unknown("card", c.Name, names)
}

// File returns the card's path from the project's top, with forward slashes.
func (c *Card) File() string { return Folder + "/" + c.Name + extension }

// Path returns the card's full path.
func (c *Card) Path() string { return filepath.Join(c.Root, c.File()) }

// Decode fills a blank card from the bytes of its file.
func (c *Card) Decode(data []byte) error {
	meta, err := toml.Decode(files.Text(data), c)
	c.Metric, c.Better = strings.ToLower(c.Metric), strings.ToLower(c.Better)
	switch {
	case c.Version != version:
		return fmt.Errorf("the card has version %d and this fulcrum reads version %d: upgrade fulcrum", c.Version, version)
	case err != nil:
		return err
	case len(meta.Undecoded()) > 0:
		return suggest.Unknown("key", meta.Undecoded()[0].String(), strings.Fields("command metric better bar guard setup dir protect timeout runs"))
	case c.Runs < 0 || c.Noise < 0:
		return errors.New("runs and noise cannot be negative")
	}
	return c.Check()
}

// Save writes the whole card.
func (c *Card) Save() error { return files.Write(c.Path(), c.encode(), 0o644) }

func (c *Card) encode() []byte {
	var out bytes.Buffer
	key := func(name string, value any, comment string) {
		line, _ := toml.Marshal(map[string]any{name: value}) // strings and numbers always encode
		if comment != "" {
			out.WriteString("# " + comment + "\n")
		}
		out.Write(line)
	}
	fmt.Fprintf(&out, "# A Loop Card. Compare changes with `fulcrum loop arms %s REF...`.\n", c.Name)
	key("version", c.Version, "")
	out.WriteString("\n")
	key("command", c.Command, "")
	key("metric", c.Metric, `"time" is the command's wall time, "output" the last number that it prints.`)
	key("better", c.Better, "")
	key("bar", c.Bar.exact(), "The least gain that is worth keeping.")
	key("guard", c.Guard, "What must keep passing.")
	if c.Setup != "" {
		key("setup", c.Setup, "Runs once in each worktree, and is not measured.")
	}
	if c.Dir != "" {
		key("dir", c.Dir, "Where the commands run.")
	}
	if len(c.Protect) > 0 {
		key("protect", c.Protect, "An arm that changes one of these paths is dropped.")
	}
	key("timeout", c.Timeout.String(), "How long each command may run.")
	out.WriteString("\n")
	key("date", c.Date, "The baseline, measured against itself in shuffled rounds after a warm-up.")
	key("commit", c.Commit, "")
	if whole := int64(c.Baseline); math.Abs(c.Baseline) < 1e15 && float64(whole) == c.Baseline {
		key("baseline", whole, "") // a float would be written as 1.2e+06
	} else {
		key("baseline", c.Baseline, "")
	}
	key("unit", c.Unit, "")
	key("noise", c.Noise.exact(), "In four rounds of five, two runs of the same code differed by no more than this.")
	key("runs", c.Runs, "The runs of each arm that find a gain of twice the bar.")
	out.Write(encodeTrials(c.Tried))
	return out.Bytes()
}

func encodeTrials(trials []Trial) []byte {
	var out bytes.Buffer
	for _, trial := range trials {
		table, _ := toml.Marshal(trial) // strings and numbers always encode
		out.WriteString("\n[[tried]]\n")
		out.Write(table)
	}
	return out.Bytes()
}

// Record appends trials to the card's file as it now is, and changes no byte
// that is there, so that edits made during a long measurement stay.
func (c *Card) Record(trials []Trial) error {
	if len(trials) == 0 {
		return nil
	}
	data, err := files.Read(c.Path())
	if err != nil {
		return err
	}
	if files.Editable(c.File(), data) != nil {
		data = []byte(files.Text(data)) // TOML is UTF-8
	}
	record := strings.ReplaceAll(string(encodeTrials(trials)), "\n", files.Newline(data))
	return files.Write(c.Path(), append(data, record...), 0o644)
}
