package lever

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/suggest"
)

// Folder holds a project's levers. It is relative to the project's top.
const Folder = ".agents/levers"

const keepFile = ".gitkeep"

// folder returns the nearest Folder at or above dir, and at the furthest the project's.
func folder(dir string) string {
	dir, _ = filepath.Abs(dir)
	top := config.Root(dir)
	for dir != top && !files.Exists(filepath.Join(dir, Folder)) {
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, Folder)
}

// names returns the names of the levers in folder, in the order of their ids.
func names(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if idOf(entry.Name()) > 0 && !entry.Type().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(idOf(a), idOf(b)) })
	return names, nil
}

func idOf(name string) int {
	id, _ := record.Name(name)
	return id
}

// Find opens the lever of dir's project that ref names: by its id, its
// folder's name, or a fragment of its slug that fits no other.
func Find(dir, ref string) (*Lever, error) {
	found, err := locate(dir, ref)
	if err != nil {
		return nil, err
	}
	return Open(found)
}

func locate(dir, ref string) (string, error) {
	folder := folder(dir)
	all, err := names(folder)
	if err != nil {
		return "", err
	}
	if len(all) == 0 {
		return "", fmt.Errorf("there is no lever %q, or any other, in %s: start one with `fulcrum lever new TITLE`", ref, folder)
	}
	name, err := pick(all, ref)
	return filepath.Join(folder, name), err
}

func pick(all []string, ref string) (string, error) {
	ref = strings.TrimPrefix(filepath.Base(strings.TrimSpace(ref)), "#")
	id, err := strconv.Atoi(ref)
	isID, fragment := err == nil, snakeCase(ref)
	exact := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		n, slug := record.Name(name)
		return name != ref && (isID && n != id || !isID && slug != fragment)
	})
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(exact) > 1:
		return "", fmt.Errorf("%q fits more than one lever: %s", ref, strings.Join(exact, ", "))
	// A number is a fragment only if it could not be a slip for an id, as in "fix_404".
	case isID && id < max(100, 2*idOf(all[len(all)-1])) || fragment == "":
		return "", fmt.Errorf("there is no lever %q: `fulcrum lever status` lists them", ref)
	}
	i, err := suggest.Find("lever", fragment, all)
	return all[i], err
}

// Commands returns the shell commands that advancing the lever may run, and
// the folder that they run in. There are none if ref names no lever that opens.
func Commands(dir, ref string) (root string, commands []string) {
	l, err := Find(dir, ref)
	if err != nil || l.Step.Ended() {
		return "", nil
	}
	return l.Root(), record.Commands(l.Points())
}
