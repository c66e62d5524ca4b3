package install

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"fulcrum/internal/files"
	"fulcrum/internal/state"
)

// A record is something about one of the user's paths that only Install could
// have seen and that Uninstall needs. Each is a private file in the state
// folder. Without them Uninstall still takes out all that is ours.
const (
	backup      = "backup"     // the file before Fulcrum first edited it
	displaced   = "statusline" // the command that ours replaced
	emptyFolder = "folder"     // a folder that was there, with nothing in it
)

func recordPath(kind, path string) string {
	name := filepath.Base(path) + "." + strconv.FormatUint(state.Hash(files.Target(path)), 36) + "." + kind
	return state.Path("install-v1", name)
}

// record returns the edit of a record. It is made before the edit of the file
// that it is about when installing, and after it when uninstalling.
func (d *draft) record(kind string, about *edit, installing bool) (*edit, error) {
	path := recordPath(kind, about.target)
	if path == "" {
		return &edit{}, nil
	}
	e, err := d.open(Records, path)
	if err != nil {
		return nil, err
	}
	e.mode = 0o600
	if file, at := slices.Index(d.edits, about), slices.Index(d.edits, e); installing && file < at {
		d.edits = slices.Insert(slices.Delete(d.edits, at, at+1), file, e)
	}
	return e, nil
}

// A reviser returns a file's content with our part in it, or with none.
type reviser func(data []byte) ([]byte, error)

// share puts our part into a file that is the user's, and backs up one that had none.
func (d *draft) share(e *edit, add, strip reviser) error {
	stripped, err := strip(e.after)
	if err != nil {
		return err
	}
	pristine := e.before != nil && !e.changes() && bytes.Equal(stripped, e.before)
	if e.after, err = add(e.after); err == nil && pristine && e.changes() {
		saved, err := d.record(backup, e, true)
		if err != nil {
			return err
		}
		saved.after = e.before
	}
	return err
}

// unshare takes our part out. If the user has not edited the rest, the backup
// settles what stripping cannot: whether an empty key, or the file, was there.
func (d *draft) unshare(e *edit, add, strip reviser) error {
	stripped, err := strip(e.after)
	if err != nil || bytes.Equal(stripped, e.after) {
		return err
	}
	saved, err := d.record(backup, e, false)
	if err != nil {
		return err
	}
	installed, _ := add(saved.after) // a damaged backup matches nothing
	if unedited, _ := strip(installed); installed != nil && bytes.Equal(unedited, stripped) {
		stripped = saved.after
	}
	e.after, saved.after = stripped, nil
	return nil
}

// noteEmptyFolderAbove keeps a folder that was there from being pruned with a new file.
func noteEmptyFolderAbove(path string) error {
	dir := filepath.Dir(path)
	for !files.Exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	entries, err := os.ReadDir(dir)
	if record := recordPath(emptyFolder, dir); err == nil && len(entries) == 0 && record != "" {
		return files.Write(record, nil, 0o600)
	}
	return nil
}

// pruneAbove removes the folders that deleting a file has emptied.
func pruneAbove(path string) {
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 || dir == files.Target(files.UserDir("", "")) {
			return
		}
		if record := recordPath(emptyFolder, dir); os.Remove(record) == nil {
			pruneAbove(record)
			return
		}
		if syscall.Rmdir(dir) != nil { // unlike os.Remove, it leaves a symlink alone
			return
		}
	}
}
