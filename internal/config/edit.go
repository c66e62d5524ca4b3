package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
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

// A statement is a table's heading or an assignment, with its offsets in the
// text. The TOML library reports none.
type statement struct {
	key               string
	heading           bool
	start, value, end int
}

func statements(text string) []statement {
	var all []statement
	table := ""
	for at := 0; at < len(text); at += lineLength(text[at:]) {
		line := strings.TrimSpace(text[at : at+lineLength(text[at:])])
		name, value, assigns := strings.Cut(line, "=")
		switch {
		case strings.HasPrefix(line, "["):
			name, _, _ = strings.Cut(line, "]")
			table = bareKey(name) + "."
			all = append(all, statement{key: bareKey(name), heading: true, start: at})
		case assigns && line[0] != '#':
			s := statement{key: table + bareKey(name), start: at}
			s.value = at + strings.Index(text[at:], line) + len(line) - len(strings.TrimSpace(value))
			s.end = s.value + valueLength(text[s.value:])
			all, at = append(all, s), s.end
		}
	}
	return all
}

func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return min(len(line)+1, len(text))
}

func bareKey(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("[\"' \t", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// valueLength returns how much of text is the value that it starts with: up to
// the first comment or line end that is outside strings and brackets.
func valueLength(text string) int {
	depth, quote, at := 0, "", 0
	for ; at < len(text); at++ {
		switch c := text[at]; {
		case quote != "" && strings.HasPrefix(text[at:], quote):
			at, quote = at+len(quote)-1, ""
		case quote != "":
			if c == '\\' && quote[0] == '"' {
				at++
			}
		case c == '"' || c == '\'':
			if quote = strings.Repeat(string(c), 3); !strings.HasPrefix(text[at:], quote) {
				quote = string(c)
			}
			at += len(quote) - 1
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case (c == '#' || c == '\n') && depth <= 0:
			return len(strings.TrimRight(text[:at], " \t\r"))
		case c == '#':
			at += lineLength(text[at:]) - 1
		}
	}
	return len(text)
}

// AsLiteral returns what a user typed as a TOML value: unchanged if it is one,
// and otherwise as a string.
func AsLiteral(typed string) string {
	if _, err := toml.Decode("v = "+typed, &struct{}{}); err == nil && valueLength(typed) == len(typed) {
		return typed
	}
	return Literal(typed)
}
