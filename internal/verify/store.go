package verify

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	json "github.com/goccy/go-json"

	"fulcrum/internal/files"
	"fulcrum/internal/state"
)

const (
	// spareFolder stands in for the state folder where a sandbox lets nothing
	// but the project be written. It ignores itself, so git never shows it.
	spareFolder = ".fulcrum"
	version     = 1
	// journalSize is when a journal of verdicts replaces the one before it.
	journalSize = 256 << 10
)

// A record is a line of a project's journal.
type record struct {
	Version int       `json:"v"`
	Time    time.Time `json:"time"`
	Tree    string    `json:"tree"`
	Results []Result  `json:"results"`
}

// A Verdict is the results of a list of checks on one tree, in the list's order.
type Verdict []Result

// Passed reports whether every check did.
func (v Verdict) Passed() bool { return len(v.Failures()) == 0 }

// Failures returns the results that are not passes.
func (v Verdict) Failures() Verdict { return slices.DeleteFunc(slices.Clone(v), Result.OK) }

// Record keeps a verdict against the fingerprint of the tree at root.
func Record(root, fingerprint string, verdict Verdict) error {
	line, err := json.Marshal(record{version, time.Now(), fingerprint, verdict})
	if err != nil {
		return err
	}
	journal, err := create(root, "verdicts", journalName(root))
	if err != nil {
		return fmt.Errorf("recording the verdict: %w", err)
	}
	info, _ := journal.Stat()
	// The newline goes first, so that a torn line spoils no other.
	_, err = journal.Write(append([]byte{'\n'}, line...))
	if err = errors.Join(err, journal.Close()); err != nil {
		return fmt.Errorf("recording the verdict: %w", err)
	}
	if info != nil && info.Size() > journalSize {
		_ = os.Rename(journal.Name(), journal.Name()+".old") // the next verdict tries again
	}
	return nil
}

// Recorded returns the latest result of each command on the tree with this
// fingerprint, and whether every command has one. It does not matter which run
// a result came from.
func Recorded(root, fingerprint string, commands []string) (verdict Verdict, complete bool) {
	records := readRecords(root, fingerprint)
	latest := map[string]Result{}
	for _, r := range records {
		for _, result := range r.Results {
			latest[result.Command] = result
		}
	}
	for _, command := range commands {
		if result, ok := latest[command]; ok {
			verdict = append(verdict, result)
		}
	}
	return verdict, len(verdict) == len(commands)
}

// readRecords returns what is known of one tree, oldest first.
func readRecords(root, fingerprint string) (records []record) {
	name := journalName(root)
	journals := []string{state.Path("verdicts", name)}
	for _, dir := range spareParents(root) {
		journals = append(journals, filepath.Join(dir, spareFolder, "verdicts", name))
	}
	for _, journal := range journals {
		for _, path := range []string{journal + ".old", journal} {
			data, _ := files.Read(path) // most do not exist
			for line := range bytes.Lines(data) {
				var r record
				if bytes.Contains(line, []byte(fingerprint)) && json.Unmarshal(line, &r) == nil && r.Version == version && r.Tree == fingerprint {
					records = append(records, r)
				}
			}
		}
	}
	slices.SortStableFunc(records, func(a, b record) int { return a.Time.Compare(b.Time) })
	return records
}

func journalName(root string) string { return strconv.FormatUint(state.Hash(realPath(root)), 36) }

// realPath gives a folder one name, however it was reached.
func realPath(dir string) string {
	dir, _ = filepath.Abs(dir)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}

// spareParents returns where a spare folder may be: at the root, or in the
// current folder, as a host that starts below the root can write only there.
func spareParents(root string) []string {
	root, here := realPath(root), realPath(".")
	if below, err := filepath.Rel(root, here); err == nil && below != "." && filepath.IsLocal(below) {
		return []string{root, here}
	}
	return []string{root}
}

// create opens a file for appending, in the state folder or else in a spare one.
func create(root, folder, name string) (*os.File, error) {
	const appending = os.O_WRONLY | os.O_APPEND | os.O_CREATE
	file, err := state.Open(state.Path(folder, name), appending)
	if err == nil {
		return file, nil
	}
	for _, dir := range spareParents(root) {
		file, spareErr := createSpare(dir, filepath.Join(spareFolder, folder, name), appending)
		if spareErr == nil {
			return file, nil
		}
		err = errors.Join(err, spareErr)
	}
	return nil, err
}

// createSpare follows no link out of dir, since a repository may have put one there.
func createSpare(dir, path string, flag int) (*os.File, error) {
	within, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer within.Close()
	if err := within.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("in %s: %w", dir, err)
	}
	ignore := filepath.Join(spareFolder, ".gitignore")
	if _, err := within.Lstat(ignore); err != nil {
		if err := within.WriteFile(ignore, []byte("*\n"), 0o600); err != nil {
			return nil, fmt.Errorf("in %s: %w", dir, err)
		}
	}
	return within.OpenFile(path, flag, 0o600)
}
