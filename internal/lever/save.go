package lever

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/state"
)

// update applies change to the lever as it is on disk now, and saves it.
func (l *Lever) update(change func() error) error {
	unlock, err := lock(filepath.Dir(l.Dir))
	if err != nil {
		return err
	}
	defer unlock()
	fresh, err := Open(l.Dir)
	if err != nil {
		return err
	}
	*l = *fresh
	if err := change(); err != nil {
		return err
	}
	return l.save()
}

// save writes the record first: if a kill stops it there, Vouch leaves the
// lever at a step that is safe to take again.
func (l *Lever) save() error {
	if err := l.refuseLinks(); err != nil {
		return err
	}
	l.record.Step, l.record.Pause = l.Step, l.Pause
	l.Updated = now().Format(time.RFC3339)
	l.markPasses()
	text, err := rewrite(files.Text(l.source), &l.State)
	if err != nil {
		return fmt.Errorf("%s:%w", l.path(record.StateFile), err)
	}
	page, err := files.Read(l.path(record.PageFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	l.sweep()
	l.record.Saved, l.record.Sum = l.Updated, sum(text)
	if err := l.record.Write(l.Dir); err != nil {
		return err
	}
	l.source = savedLike(l.source, text)
	if err := files.Write(l.path(record.StateFile), l.source, 0o644); err != nil {
		return err
	}
	return files.Write(l.path(record.PageFile), savedLike(page, l.withTLDR(files.Text(page))), 0o644)
}

// refuseLinks keeps a cloned repository from aiming a write, which a hook may make, at a file elsewhere.
func (l *Lever) refuseLinks() error {
	root := files.Target(l.Root())
	for _, name := range []string{record.StateFile, record.PageFile, record.File} {
		if _, err := os.Readlink(l.path(name)); err != nil {
			continue
		}
		if inside, _ := filepath.Rel(root, files.Target(l.path(name))); !filepath.IsLocal(inside) || filepath.Ext(inside) != filepath.Ext(name) {
			return fmt.Errorf("%s links to something other than a %s file of this project: replace it with a copy", l.path(name), filepath.Ext(name))
		}
	}
	return nil
}

func sum(text string) string { return strconv.FormatUint(state.Hash(text), 16) }

// sweep removes what a kill left of an atomic write: a file's name with a random number.
func (l *Lever) sweep() {
	entries, _ := os.ReadDir(l.Dir)
	for _, entry := range entries {
		name := strings.TrimRight(entry.Name(), "0123456789")
		ours := name == record.StateFile || name == record.PageFile || name == record.File
		if ours && len(entry.Name())-len(name) > 4 {
			_ = os.Remove(l.path(entry.Name())) // the next change tries again
		}
	}
}

// lock shuts out other writers of the levers in folder. It locks the file that
// keeps the folder in git, which every sandbox sees at the same path.
func lock(folder string) (unlock func(), err error) {
	const patience = time.Minute
	path := filepath.Join(folder, keepFile)
	probe, err := openKeepFile(path)
	if errors.Is(err, syscall.EROFS) || errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("%w, so nothing was saved\n%s", err, sandboxAdvice)
	} else if err != nil {
		return nil, err
	}
	_ = probe.Close()
	return state.Lock(path, patience)
}

const sandboxAdvice = "Codex's sandbox keeps .agents read-only: ask the user to approve this command, or to start Codex with `--add-dir " + Folder + "`"

func openKeepFile(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
}
