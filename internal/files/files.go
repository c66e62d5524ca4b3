// Package files reads and writes the user's files without damaging them.
package files

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"
)

// MaxSize is the size of the largest file that Read accepts.
const MaxSize = 16 << 20

// Read returns the bytes of a regular file of at most MaxSize.
func Read(path string) ([]byte, error) {
	// Looking before opening keeps a pipe or a device from hanging the caller.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", path)
	case info.Size() > MaxSize:
		return nil, fmt.Errorf("%s: larger than the limit of %d MB", path, MaxSize>>20)
	}
	f, err := Open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(f, MaxSize))
	return data.Bytes(), err
}

// ReadText is Read followed by Text.
func ReadText(path string) (string, error) {
	data, err := Read(path)
	return Text(data), err
}

// Write replaces a file atomically, through a symlink if path is one. An
// existing file keeps its mode; a new one gets perm, and its folders are made.
func Write(path string, data []byte, perm fs.FileMode) error {
	path = Target(path)
	isNew := !Exists(path)
	// A folder can be entered by whoever can read the file.
	if err := os.MkdirAll(filepath.Dir(path), perm|perm&0o444>>2); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	if isNew {
		return os.Chmod(path, perm)
	}
	return nil
}

// Target follows symlinks, even to a file that does not exist yet.
func Target(path string) string {
	const maxLinks = 40
	for range maxLinks {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			next = filepath.Join(filepath.Dir(path), next)
		}
		path = next
	}
	return path
}

// Exists reports whether there is a file or folder at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// UserDir returns the folder that the environment variable names, or else the
// given one under the user's home. It is empty when there is no home.
func UserDir(variable, underHome string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return dir
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, underHome)
}

// Short writes a path under the user's home with ~, for showing to them.
func Short(path string) string {
	if home := UserDir("", ""); len(home) > 1 && strings.HasPrefix(path, home+string(filepath.Separator)) {
		return "~" + path[len(home):]
	}
	return path
}

// Open is os.OpenFile for a regular file. It does not offer the file to the
// network poller, which refuses it, and whose start-up a hook would pay for.
func Open(path string, flag int, perm fs.FileMode) (*os.File, error) {
	for {
		fd, err := syscall.Open(path, flag|syscall.O_CLOEXEC, uint32(perm))
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		} else if err != syscall.EINTR {
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
	}
}
