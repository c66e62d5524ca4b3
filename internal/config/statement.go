package config

import "strings"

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
