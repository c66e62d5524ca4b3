package install

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/agents"
	"fulcrum/internal/files"
)

// own makes the files of ours in a folder be exactly the wanted ones. A file
// of the user's, or one of ours that they have edited, stays.
func (j *job) own(part Part, dir string, wanted []agents.File) error {
	if dir == "" {
		return nil
	}
	var errs []error
	for _, file := range wanted {
		if theirs := j.namesake(part, dir, file); theirs != "" {
			j.advise("kept your own " + files.Short(theirs))
			continue
		}
		errs = append(errs, j.put(part, filepath.Join(dir, file.Path), file.Sealed()))
	}
	for _, pattern := range []string{"*.md", "*.toml", "*/*.md", "*/*/*.md"} {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // a folder that cannot be read holds nothing of ours
		for _, name := range found {
			text, _ := files.ReadText(filepath.Join(dir, name))
			if agents.HasSeal(text) && !slices.ContainsFunc(wanted, func(f agents.File) bool { return f.Path == name }) {
				errs = append(errs, j.put(part, filepath.Join(dir, name), ""))
			}
		}
	}
	return errors.Join(errs...)
}

// namesake returns the user's own agent or skill of the same name as file, if they have one.
func (j *job) namesake(part Part, dir string, file agents.File) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "/")
	found := filepath.Join(dir, name, "SKILL.md")
	if part == Personas {
		found = agents.Find(dir, name, path.Ext(file.Path))
	}
	if text, err := files.ReadText(found); err != nil || agents.HasSeal(text) {
		return ""
	}
	return found
}

// ownExtras writes or removes the further files that a host needs.
func (j *job) ownExtras(extras []agents.File, wanted bool) error {
	var errs []error
	for _, file := range extras {
		text := ""
		if wanted {
			text = file.Sealed()
		}
		errs = append(errs, j.put(Hooks, file.Path, text))
	}
	return errors.Join(errs...)
}

// put gives a file of ours its text, or removes it if there is none.
func (j *job) put(part Part, path, text string) error {
	e, err := j.open(part, path)
	switch {
	case err != nil:
		return err
	case files.Text(e.after) == text && text != "": // git may have changed its line ends
	case e.after != nil && agents.Sealable(path) && !agents.Intact(files.Text(e.after)):
		j.advise("kept " + files.Short(path) + ", which you have edited")
	case text == "":
		e.after = nil
	default:
		e.after = []byte(text)
	}
	return nil
}
