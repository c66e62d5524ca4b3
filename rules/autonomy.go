package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ProjectFile is where a project caps autonomy.
const ProjectFile = ".fulcrum.toml"

// Autonomy is what the user grants, within what the project allows.
// It has the fields of config.Autonomy, which converts to it.
type Autonomy struct {
	Level    Level    // in force: the lower of the user's level and Cap
	Paths    []string // what the user lets a pull request touch at L3
	Cap      Level    // the project's limit, which the user's words do not lift
	CapPaths []string // with any, a granted path must be among these too
}

// Allows reports whether the level covers action.
func (a Autonomy) Allows(action Action) bool { return a.Level >= action.Needs() }

// MayMerge reports whether the level covers merging a green pull request that
// touches files, which are paths from the repository's top. A renamed file
// counts under both names.
func (a Autonomy) MayMerge(files []string) bool { return a.Level >= a.MergeNeeds(files) }

// MergeNeeds returns the lowest level that covers such a merge. Files that are
// not known, an empty list, are not granted.
func (a Autonomy) MergeNeeds(files []string) Level {
	if len(files) > 0 && len(a.Ungranted(files)) == 0 {
		return L3
	}
	return L4
}

// Ungranted returns the files that keep a pull request from being merged at
// L3. No pattern grants the file that holds the project's cap.
func (a Autonomy) Ungranted(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return covers(a.Paths, file) && (len(a.CapPaths) == 0 || covers(a.CapPaths, file)) &&
			!strings.EqualFold(path.Base(file), ProjectFile)
	})
}

// covers reports whether a pattern matches file or a folder that holds it.
func covers(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.Trim(path.Clean(strings.TrimSpace(pattern)), "/")
		if !strings.ContainsAny(pattern, "*?[{") {
			pattern += "/**"
		}
		return pattern != "/**" && doublestar.MatchUnvalidated(pattern, path.Clean(file))
	})
}
