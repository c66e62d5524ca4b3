package rules

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"fulcrum/internal/files"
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

// match takes a path or a pattern, and ignores letter case as some file systems do.
func (p Protected) match(file string) Action {
	fold := func(file string) string { return strings.ToLower(filepath.ToSlash(file)) }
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
	// A backslash is an escape, or parts the folders of a Windows path.
	return hidden || hasSign(text) || strings.Contains(text, `\`) && hasSign(strings.ReplaceAll(text, `\`, "")) ||
		p.match(filepath.Join(dir, filepath.Base(p.Config))) != Edit
}

func hasSign(text string) bool {
	for _, sign := range [...]string{"push", "merge", "publish", "release", "upload", "fulcrum", ".toml", "/repos/", "api.github", "xargs", "parallel", "printf"} {
		if strings.Contains(text, sign) {
			return true
		}
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if Among(word, "git gh hub glab pr autonomy") {
			return true
		}
	}
	return false
}
