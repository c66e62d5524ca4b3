package git

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"fulcrum/internal/files"
)

// Config is git's settings, in the order in which they override each other.
type Config []Setting

// A Setting is one value. Its key is in lower case, except for a subsection.
type Setting struct{ Key, Value string }

// With returns the settings with one more, whose key is as a user types it.
func (c Config) With(key, value string) Config {
	first, last := strings.Index(key, ".")+1, strings.LastIndex(key, ".")+1
	return append(slices.Clip(c), Setting{strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:]), value})
}

// All returns every value of a key.
func (c Config) All(key string) []string {
	var values []string
	for _, s := range c {
		if s.Key == key {
			values = append(values, s.Value)
		}
	}
	return values
}

// Get returns the value in force, or "".
func (c Config) Get(key string) string {
	values := append([]string{""}, c.All(key)...)
	return values[len(values)-1]
}

// Bool reports whether a switch is on.
func (c Config) Bool(key string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(c.Get(key)))
}

// Config reads the system's, the user's and the repository's settings from
// their files, which takes a fraction of the time that starting git does.
func (d Dir) Config() Config {
	var paths []string
	if os.Getenv("GIT_CONFIG_NOSYSTEM") == "" {
		paths = append(paths, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	if global, set := os.LookupEnv("GIT_CONFIG_GLOBAL"); set {
		paths = append(paths, global)
	} else {
		paths = append(paths, filepath.Join(files.UserDir("XDG_CONFIG_HOME", ".config"), "git", "config"), filepath.Join(files.UserDir("", ""), ".gitconfig"))
	}
	if d != "" {
		paths = append(paths, filepath.Join(d.Common(), "config"), filepath.Join(string(d), "config.worktree"))
	}
	var config Config
	includes := 100 // files may include each other
	var read func(path string)
	read = func(path string) {
		text, _ := files.ReadText(path) // git skips a file that is missing
		for _, s := range parseConfig(text) {
			if config = append(config, s); includes > 0 && d.includes(s.Key, path) {
				includes--
				read(beside(path, s.Value))
			}
		}
	}
	for _, path := range paths {
		read(path)
	}
	return config
}

// includes reports whether a key in file names another file that applies here.
func (d Dir) includes(key, file string) bool {
	condition, conditional := strings.CutPrefix(key, "includeif.")
	condition, isPath := strings.CutSuffix(condition, ".path")
	if !conditional || !isPath {
		return key == "include.path"
	}
	kind, pattern, _ := strings.Cut(condition, ":")
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	switch kind {
	case "onbranch":
		return doublestar.MatchUnvalidated(pattern, d.Branch())
	case "gitdir", "gitdir/i":
		if !strings.HasPrefix(pattern, "~/") && !strings.HasPrefix(pattern, "./") && !filepath.IsAbs(pattern) {
			pattern = "/**/" + pattern
		}
		return doublestar.PathMatchUnvalidated(strings.ToLower(beside(file, pattern)), strings.ToLower(string(d)))
	}
	return true
}

// beside resolves a path that is written in a config file.
func beside(file, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(files.UserDir("", ""), rest)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

func parseConfig(text string) Config {
	var config Config
	section := ""
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		line, _, _ := strings.Cut(text, "\n")
		end := strings.IndexAny(line, "=#;")
		switch {
		case text[0] == '[':
			section, text = parseHeading(text[1:])
		case end >= 0 && line[end] == '=':
			var value string
			value, text = parseValue(text[end+1:])
			config = append(config, Setting{section + strings.ToLower(strings.TrimSpace(line[:end])), value})
		default:
			if text = text[len(line):]; end != 0 {
				name := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t#;", r) })[0]
				config = append(config, Setting{section + strings.ToLower(name), "true"})
			}
		}
	}
	return config
}

// parseHeading reads `section]` or `section "subsection"]` as the start of a key.
func parseHeading(text string) (prefix, rest string) {
	end := strings.IndexAny(text, `"]`)
	if end < 0 {
		return "", ""
	}
	prefix = strings.ToLower(strings.TrimSpace(text[:end])) + "."
	if text[end] == ']' {
		return prefix, text[end+1:]
	}
	subsection, rest, _ := strings.Cut(text[end+1:], `"]`)
	return prefix + strings.NewReplacer(`\\`, `\`, `\`, "").Replace(subsection) + ".", rest
}

// parseValue reads to the end of a line that no backslash continues.
func parseValue(text string) (value, rest string) {
	var out []byte
	quoted, kept := false, 0 // kept leaves out the blanks at the end
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '\n', !quoted && (c == '#' || c == ';'):
			_, rest, _ = strings.Cut(text[i:], "\n")
			return string(out[:kept]), rest
		case !quoted && (c == ' ' || c == '\t'):
			if len(out) > 0 {
				out = append(out, ' ')
			}
			continue
		case c == '"':
			quoted = !quoted
		case c != '\\' || i+1 == len(text):
			out = append(out, c)
		default:
			i++
			if escape := strings.IndexByte(`ntb"\`, text[i]); escape >= 0 {
				out = append(out, "\n\t\b\"\\"[escape])
			}
		}
		kept = len(out)
	}
	return string(out[:kept]), ""
}
