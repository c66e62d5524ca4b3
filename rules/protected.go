package rules

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/prose"
)

// Protected is where Fulcrum keeps what decides the agent's autonomy.
type Protected struct {
	Config string // the user's settings file
	State  string // a folder
}

// Writing returns the action that changing or removing a file is.
func (p Protected) Writing(file string) Action {
	if action := p.match(file); action != Edit {
		return action
	}
	// Either side may be a link, as into a repository of dotfiles.
	file = files.Target(file)
	if lower := strings.ToLower(file); !strings.HasSuffix(lower, ".toml") && !strings.Contains(lower, "fulcrum") {
		return Edit
	}
	return Protected{files.Target(p.Config), files.Target(p.State)}.match(file)
}

// Removing returns the action that removing or moving a path is, with all that it holds.
func (p Protected) Removing(folder string) Action {
	switch {
	case holds(folder, p.State):
		return Tamper
	case holds(folder, p.Config):
		return Configure
	}
	return p.Writing(folder)
}

// holds reports whether a path, or a pattern of the shell's, names a folder above file.
func holds(folder, file string) bool {
	if !filepath.IsAbs(folder) || !filepath.IsAbs(file) {
		return false
	}
	patterns, names := strings.Split(strings.TrimSuffix(fold(folder), "/"), "/"), strings.Split(fold(file), "/")
	return len(patterns) < len(names) && slices.EqualFunc(patterns, names[:len(patterns)], func(pattern, name string) bool {
		matched, _ := path.Match(pattern, name)
		return pattern == name || matched && strings.HasPrefix(pattern, ".") == strings.HasPrefix(name, ".")
	})
}

// fold ignores letter case, as some file systems do.
func fold(file string) string { return strings.ToLower(filepath.ToSlash(file)) }

// match takes a path or a pattern.
func (p Protected) match(file string) Action {
	file = fold(file)
	dir, name := path.Split(file)
	configDir, configName := path.Split(fold(p.Config))
	is := func(protected string) bool {
		matched, _ := path.Match(name, protected)
		return matched
	}
	switch {
	case strings.HasPrefix(name, ".fulcrum") && is(ProjectFile): // anywhere: the nearest one replaces the project's
		return Recap
	case dir == configDir && is(configName), file+"/" == configDir && name == "fulcrum",
		!filepath.IsAbs(file) && strings.HasSuffix(file, "/fulcrum/config.toml"): // under a folder that is not known
		return Configure
	case filepath.IsAbs(p.State) && strings.HasPrefix(file+"/", fold(p.State)+"/"), name == "fulcrum.json" && strings.Contains(dir, "/.agents/levers/"):
		return Tamper
	}
	return Edit
}

// Suspect reports whether a command that runs in dir may do more than change
// ordinary files. It spares all others the cost of starting a shell parser, so
// it must see through quotes and escapes, and suspect what it cannot.
func (p Protected) Suspect(command, dir string) bool {
	hidden := strings.ContainsAny(command, "`\x00") || strings.Contains(command, "\\\n") || strings.Contains(command, "\\\r") ||
		strings.Contains(command, "{") && strings.Contains(command, ",") ||
		strings.Contains(command, "$") && (strings.ContainsAny(command, "=({'") || strings.Contains(command, "for"))
	text := os.Expand(command, func(name string) string {
		value, set := os.LookupEnv(name)
		hidden = hidden || !set && name != "?"
		return value
	})
	text = strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(text+" "+command, `"`, ""), "'", ""))
	near := holds(dir, p.Config) || holds(dir, p.State)
	// A backslash is an escape, or parts the folders of a Windows path.
	return hidden || hasSign(text, near) || strings.Contains(text, `\`) && hasSign(strings.ReplaceAll(text, `\`, ""), true) ||
		p.match(filepath.Join(dir, filepath.Base(p.Config))) != Edit
}

// hasSign looks for the words of an act. near means that Fulcrum's own files are below the folder.
func hasSign(text string, near bool) bool {
	for _, sign := range [...]string{"push", "merge", "publish", "release", "upload", "fulcrum", ".toml", "/repos/", "api.github", "xargs", "parallel", "printf"} {
		if strings.Contains(text, sign) {
			return true
		}
	}
	removes := false
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if prose.Among(word, "git gh hub glab pr autonomy") {
			return true
		}
		removes = removes || prose.Among(word, "rm rmdir del mv remove move rename delete")
		near = near || prose.Among(word, "cd chdir sl location")
	}
	return removes && (near || strings.ContainsAny(text, "~\t") || strings.Contains(text, "..") || strings.Contains(text, " /") || strings.Contains(text, ":/"))
}
