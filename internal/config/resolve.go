package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"fulcrum"
	"fulcrum/internal/files"
	"fulcrum/router"
	"fulcrum/rules"
)

const (
	levelKey = "autonomy.level"
	pathsKey = "autonomy.paths"
	rulesKey = "rules.extra"
)

// Explain is Load with the origin of every setting, in the order of their keys.
func Explain(dir string) (*Config, Settings) {
	root := Root(dir)
	c, merged := readSources(root).resolve()
	c.Root = root
	return c, slices.SortedFunc(maps.Values(merged), func(a, b Setting) int { return cmp.Compare(a.Key, b.Key) })
}

// User returns the settings as they are outside any project.
func User() *Config {
	sources := readSources("")
	sources.project = source{}
	c, _ := sources.resolve()
	return c
}

// Team returns the settings that a project gives everyone, with none of the user's own.
func Team(root string) *Config {
	c, _ := sources{project: readSources(root).project}.resolve()
	return c
}

func (s sources) resolve() (*Config, layer) {
	merged, _ := parse(Default, fulcrum.Defaults)
	user, problems := s.user.layer(merged.level())
	project, more := s.project.layer(rules.L5)
	problems = append(problems, more...)
	maps.Copy(merged, user)

	limit := project.config().Autonomy
	for key, setting := range project {
		switch {
		case strings.HasPrefix(key, "workers."):
			problems = append(problems, setting.Source+": a project cannot define workers: move them to your own config")
		case key == pathsKey, key == levelKey && limit.Level > merged.level():
		case key == rulesKey: // a team's rules do not cancel the user's
			mine, _ := merged[key].Value.([]any)
			theirs, _ := setting.Value.([]any)
			merged[key] = Setting{key, slices.Concat(mine, theirs), setting.Source}
		default:
			merged[key] = setting
		}
	}

	c := merged.config()
	c.Autonomy.Cap, c.Autonomy.CapPaths = cmp.Or(limit.Level, rules.L5), limit.Paths
	var languages []router.Language
	for _, table := range s.languages {
		if table.err != nil {
			problems = append(problems, table.err.Error())
			continue
		}
		languages = append(languages, router.Language{Name: table.path, TOML: []byte(files.Text(table.data))})
	}
	var err error
	if c.Custom, err = router.Compile(c.Routes, languages); err != nil {
		problems = append(problems, err.Error())
	}
	c.Problems = slices.Compact(problems)
	return c, merged
}

// layer parses the file. A slip must never give the agent more freedom, so a
// file with problems still lowers autonomy from fallback to any level it names.
func (s source) layer(fallback rules.Level) (layer, []string) {
	if s.err != nil {
		return layer{levelKey: {levelKey, string(rules.L0), s.path}}, []string{s.err.Error()}
	}
	text := files.Text(s.data)
	settings, problems := parse(s.path, text)
	if _, set := settings[levelKey]; set || len(problems) == 0 {
		return settings, problems
	}
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		_, value, _ := strings.Cut(line, "=")
		var level rules.Level
		if level.UnmarshalText([]byte(strings.Trim(value, " \t\n\"'“”{}"))) == nil && level < fallback {
			fallback, settings[levelKey] = level, Setting{levelKey, string(level), s.path}
		}
	}
	return settings, problems
}
