package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"fulcrum/internal/files"
	"fulcrum/rules"
)

// ProjectFile is the name of a team's settings, at the project's root.
const ProjectFile = rules.ProjectFile

// Dir returns the folder of the user's settings, or "" when there is no home.
func Dir() string {
	if base := files.UserDir("XDG_CONFIG_HOME", ".config"); base != "" {
		return filepath.Join(base, "fulcrum")
	}
	return ""
}

// UserFile returns the path of the user's settings, or "" when there is no home.
func UserFile() string {
	if dir := Dir(); dir != "" {
		return filepath.Join(dir, "config.toml")
	}
	return ""
}

// Root returns the top of the project that holds dir: the nearest folder with
// a ProjectFile or a repository, or else dir itself.
func Root(dir string) string {
	for at := dir; ; at = filepath.Dir(at) {
		if files.Exists(filepath.Join(at, ".git")) || files.Exists(filepath.Join(at, ProjectFile)) {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

// A source is a file that settings come from. One that is absent has no path.
type source struct {
	path string
	data []byte
	err  error
}

type sources struct {
	user, project source
	languages     []source
}

func readSources(root string) sources {
	s := sources{user: readSource(UserFile()), project: readSource(filepath.Join(root, ProjectFile))}
	if dir := Dir(); dir != "" {
		dir = filepath.Join(dir, "languages")
		entries, _ := os.ReadDir(dir) // most users have none
		for _, entry := range entries {
			if name := entry.Name(); name[0] != '.' && strings.EqualFold(filepath.Ext(name), ".toml") {
				s.languages = append(s.languages, readSource(filepath.Join(dir, name)))
			}
		}
	}
	return s
}

func readSource(path string) source {
	data, err := files.Read(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return source{}
	}
	return source{path, data, err}
}
