package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"fulcrum/internal/files"
	"fulcrum/rules"
)

const (
	// maxNesting keeps the recursive TOML parser far from the end of the stack.
	maxNesting = 200
	// maxKeys keeps checking a file well inside the time that hosts give a hook.
	maxKeys = 1000
)

// A layer is the settings of one file, by lower-case dotted key.
type layer map[string]Setting

// parse returns a file's valid settings and what is wrong with the others.
// After a syntax error there are none.
func parse(path, text string) (layer, []string) {
	settings := layer{}
	if files.Nesting(text) > maxNesting {
		return settings, []string{fmt.Sprintf("%s: nested deeper than the limit of %d", path, maxNesting)}
	}
	var tree map[string]any
	meta, err := toml.Decode(text, &tree)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return settings, []string{fmt.Sprintf("%s:%d: %s", path, syntax.Position.Line, syntax.Message)}
	} else if err != nil {
		return settings, []string{path + ": " + strings.TrimPrefix(err.Error(), "toml: ")}
	}
	if len(meta.Keys()) > maxKeys {
		return settings, []string{fmt.Sprintf("%s: more than the limit of %d keys", path, maxKeys)}
	}

	var problems []string
	all, twice := statements(text), map[string]bool{}
	for _, key := range meta.Keys() {
		if meta.Type(key...) == "Hash" {
			continue
		}
		name := strings.ToLower(strings.Join(key, "."))
		value := lookup(tree, key)
		var err error
		if path != Default { // a test checks those
			err = check(key, value)
		}
		if _, seen := settings[name]; seen || twice[name] {
			twice[name], err = true, fmt.Errorf("%s is set twice, in different letter case", name)
		}
		if err != nil {
			delete(settings, name)
			problems = append(problems, fmt.Sprintf("%s: %v", place(path, text, all, name), err))
			continue
		}
		settings[name] = Setting{name, value, path}
	}
	return settings, slices.Compact(problems)
}

func lookup(value any, key toml.Key) any {
	for _, name := range key {
		table, _ := value.(map[string]any)
		value = table[name]
	}
	return value
}

func place(path, text string, all []statement, key string) string {
	for _, s := range all {
		if s.key == key {
			return fmt.Sprintf("%s:%d", path, 1+strings.Count(text[:s.start], "\n"))
		}
	}
	return path
}

// config turns the layer into a Config by way of TOML, which has checked each value already.
func (l layer) config() *Config {
	var text strings.Builder
	for key, setting := range l {
		fmt.Fprintf(&text, "%s = %s\n", key, Literal(setting.Value))
	}
	c := &Config{}
	_, _ = toml.Decode(text.String(), c)
	return c
}

func (l layer) level() rules.Level {
	name, _ := l[levelKey].Value.(string)
	return rules.Level(strings.ToUpper(strings.TrimSpace(name)))
}

// Literal writes a setting's value as TOML.
func Literal(value any) string {
	line, _ := toml.Marshal(map[string]any{"v": value})
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = "))
}
