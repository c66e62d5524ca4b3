package dispatch

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"fulcrum/internal/files"
)

// discarded, added to the path of a log, names the folder for edits that were undone.
const discarded = ".discarded"

// A protection remembers the files that define the checks, as they were before
// any worker started.
type protection struct {
	dir   string
	files map[string]original
}

type original struct {
	data []byte
	mode fs.FileMode // zero if there was no file
}

func protect(dir string, names []string) (protection, error) {
	p := protection{dir, map[string]original{}}
	for _, name := range names {
		was, err := readOriginal(filepath.Join(dir, name))
		if err != nil {
			return p, err
		}
		p.files[name] = was
	}
	return p, nil
}

func readOriginal(path string) (original, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return original{}, nil
	} else if err != nil {
		return original{}, err
	}
	data, err := files.Read(path)
	return original{data, info.Mode().Perm()}, err
}

// restore puts back the files that have changed, and returns their names. The
// edit may have been the user's, so a copy of it goes into the folder discards.
func (p protection) restore(discards string) (names []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		was, path := p.files[name], filepath.Join(p.dir, name)
		now, unreadable := readOriginal(path)
		if unreadable == nil && now.mode == was.mode && bytes.Equal(now.data, was.data) {
			continue
		}
		names = append(names, name)
		if len(now.data) > 0 {
			_ = files.Write(filepath.Join(discards, name), now.data, 0o600) // the checks must stand even so
		}
		// Removing it first keeps a link from redirecting the write.
		failed := os.RemoveAll(path)
		if failed == nil && was.mode != 0 {
			failed = files.Write(path, was.data, was.mode)
		}
		if failed != nil {
			err = errors.Join(err, fmt.Errorf("restoring %s: %w", name, failed))
		}
	}
	return names, err
}
