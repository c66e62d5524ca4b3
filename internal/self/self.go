// Package self writes commands for the user's shell, chiefly the one that runs this program again.
package self

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Name is the program's name on PATH.
const Name = "fulcrum"

// Path returns the most lasting path to the running binary. A symlink by which
// it is reached outlives the versioned folder that it points into.
func Path() (string, error) {
	for _, name := range []string{Name, os.Args[0]} {
		if path, err := exec.LookPath(name); err == nil && Is(path) {
			return filepath.Abs(path)
		}
	}
	return os.Executable()
}

// Command returns what to type in a POSIX shell to run Fulcrum.
func Command() string {
	if _, err := exec.LookPath(Name); err != nil {
		if path, err := Path(); err == nil {
			return Quote(filepath.ToSlash(path))
		}
	}
	return Name
}

// Quote makes text one word of a POSIX shell.
func Quote(text string) string {
	if text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789/._-+:@") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Edit returns the command that opens a file.
func Edit(path string) string { return "${EDITOR:-vi} " + Quote(path) }

// Is reports whether path is the running binary.
func Is(path string) bool {
	running, _ := os.Executable()
	infoA, errA := os.Stat(path)
	infoB, errB := os.Stat(running)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
