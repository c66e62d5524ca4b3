package install

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"

	"fulcrum/hooks"
	"fulcrum/internal/files"
)

// A draft is edits that have not been made yet. Reading through it shows them,
// which matters when two hosts share a file, by name or by symlink.
type draft struct {
	host  *hooks.Host // whose files are being drafted
	edits []*edit
	notes []string
}

// An edit takes a file from before to after. Nil is no file.
type edit struct {
	Change
	target        string
	before, after []byte
	mode          fs.FileMode
}

func (e *edit) changes() bool {
	return !bytes.Equal(e.before, e.after) || (e.before == nil) != (e.after == nil)
}

// open returns the edit of a file. One that is only read changes nothing.
func (d *draft) open(part Part, path string) (*edit, error) {
	target := files.Target(path)
	if i := slices.IndexFunc(d.edits, func(e *edit) bool { return e.target == target }); i >= 0 {
		return d.edits[i], nil
	}
	data, err := files.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	e := &edit{Change: Change{Part: part, Path: path}, target: target, before: data, after: data, mode: 0o644}
	if d.host != nil {
		e.Host = d.host.Name
	}
	d.edits = append(d.edits, e)
	return e, nil
}

func (d *draft) advise(note string) {
	if !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
}

func (d *draft) touches(path string) bool {
	return slices.ContainsFunc(d.edits, func(e *edit) bool { return e.Path == path && e.changes() })
}

func (d *draft) changes() []Change {
	changes := []Change{}
	for _, e := range d.edits {
		switch {
		case !e.changes():
			continue
		case e.after == nil:
			e.Action = Remove
		case e.before == nil:
			e.Action = Create
		default:
			e.Action = Update
		}
		changes = append(changes, e.Change)
	}
	return changes
}

// apply makes the edits in order, each atomically. After a failure or a kill,
// running the job again finishes it.
func (d *draft) apply() error {
	for _, e := range d.edits {
		var err error
		switch {
		case !e.changes():
		case e.after == nil:
			err = os.Remove(e.target)
			pruneAbove(e.target)
		case e.before == nil:
			if err = noteEmptyFolderAbove(e.target); err == nil {
				err = files.Write(e.target, e.after, e.mode)
			}
		default:
			err = files.Write(e.target, e.after, e.mode)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
