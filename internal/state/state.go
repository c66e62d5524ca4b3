// Package state keeps what Fulcrum remembers between events. All of it is
// private to the user, pruned by age, and free of prompt text.
package state

import (
	"errors"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"

	"fulcrum/internal/files"
)

// ErrNoHome means that there is nowhere to keep state.
var ErrNoHome = errors.New("there is nowhere to keep state: set HOME or XDG_STATE_HOME")

// Path joins names to the state folder. It is empty when there is no home.
func Path(names ...string) string {
	base := files.UserDir("XDG_STATE_HOME", ".local/state")
	if base == "" {
		return ""
	}
	return filepath.Join(append([]string{base, "fulcrum"}, names...)...)
}

// Open opens a private file for writing, and makes it and its folders if need be.
func Open(path string, flag int) (*os.File, error) {
	if path == "" {
		return nil, ErrNoHome
	}
	f, err := files.Open(path, flag|os.O_CREATE, 0o600)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			f, err = files.Open(path, flag|os.O_CREATE, 0o600)
		}
	}
	return f, err
}

// Append adds a line to a file that many processes write at once. The newline
// goes first, so that a line torn by a kill or a full disk spoils no other.
func Append(path string, line []byte) error {
	f, err := Open(path, os.O_WRONLY|os.O_APPEND)
	if err != nil {
		return err
	}
	_, err = f.Write(append([]byte{'\n'}, line...))
	return errors.Join(err, f.Close())
}

// Hash stands in for text that must be recognised but not stored.
func Hash(parts ...string) uint64 {
	sum := fnv.New64a()
	for _, part := range parts {
		sum.Write([]byte(part))
		sum.Write([]byte{0})
	}
	return sum.Sum64()
}
