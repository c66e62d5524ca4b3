package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"fulcrum"
	"fulcrum/internal/files"
)

var errNoHome = errors.New("there is nowhere to keep settings: set HOME or XDG_CONFIG_HOME")

// Init writes the defaults as a file to begin from, with every value
// commented out so that a later default still applies.
func Init(path string) error {
	switch {
	case path == "":
		return errNoHome
	case files.Exists(path):
		return fmt.Errorf("%s exists already: edit it, or use `fulcrum config set`", files.Short(path))
	}
	return files.Write(path, []byte(starter(filepath.Base(path) == ProjectFile)), 0o644)
}

func starter(forProject bool) string {
	var starter strings.Builder
	for paragraph := range strings.SplitSeq(strings.TrimSpace(fulcrum.Defaults), "\n\n") {
		if forProject && strings.Contains(paragraph, "[workers.") {
			continue
		}
		for line := range strings.Lines(paragraph + "\n") {
			if line[0] != '#' && (line[0] != '[' || strings.HasPrefix(line, "[workers.")) {
				starter.WriteString("# ")
			}
			starter.WriteString(line)
		}
		starter.WriteString("\n")
	}
	return strings.TrimSuffix(starter.String(), "\n")
}

// Set gives a key in the file at path a value, which is a TOML literal. Every
// other byte of the file stays as it is.
func Set(path, key, literal string) error {
	if path == "" {
		return errNoHome
	}
	data, err := files.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := files.Editable(path, data); err != nil {
		return err
	}
	key = strings.ToLower(key)
	if _, problems := parse("", key+" = "+literal); len(problems) > 0 {
		return errors.New(strings.TrimLeft(problems[0], ":1 "))
	}
	if filepath.Base(path) == ProjectFile && strings.HasPrefix(key, "workers.") {
		return errors.New("a project cannot define workers: leave out --project")
	}
	body := bytes.TrimPrefix(data, []byte("\ufeff"))
	edited := string(data[:len(data)-len(body)]) + assign(string(body), key, literal, files.Newline(data))
	if after, problems := parse(path, files.Text([]byte(edited))); after[key].Key == "" {
		return fmt.Errorf("cannot set %s here, so edit the file yourself: %s", key, strings.Join(problems, "; "))
	}
	return files.Write(path, []byte(edited), 0o644)
}

func assign(text, key, literal, newline string) string {
	all := statements(text)
	if i := slices.IndexFunc(all, func(s statement) bool { return !s.heading && s.key == key }); i >= 0 {
		return text[:all[i].value] + literal + text[all[i].end:]
	}
	dot := strings.LastIndex(key, ".")
	line := key[dot+1:] + " = " + literal + newline
	if dot < 0 {
		return line + text
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	if i := slices.IndexFunc(all, func(s statement) bool { return s.heading && s.key == key[:dot] }); i >= 0 {
		below := all[i].start + strings.Index(text[all[i].start:], "\n") + 1
		return text[:below] + line + text[below:]
	}
	if text != "" {
		text += newline
	}
	return text + "[" + key[:dot] + "]" + newline + line
}

// AsLiteral returns what a user typed for a key as a TOML value. Text needs no
// quotes, a list of one no brackets, and a switch may be "on" or "off".
func AsLiteral(key, typed string) string {
	var parsed struct{ V any }
	_, err := toml.Decode("v = "+typed, &parsed)
	valid := err == nil && valueLength(typed) == len(typed)
	text, quoted := parsed.V.(string)
	if !valid || !quoted {
		text = typed
	}
	switch kind, word := kindOf(key), strings.ToLower(text); {
	case kind == reflect.Bool && slices.Contains([]string{"true", "on", "yes"}, word):
		return "true"
	case kind == reflect.Bool && slices.Contains([]string{"false", "off", "no"}, word):
		return "false"
	case kind == reflect.Slice && !strings.HasPrefix(strings.TrimSpace(typed), "["):
		return Literal([]string{text})
	case valid && kind != reflect.String:
		return typed
	}
	return Literal(text)
}
