package guard

import (
	"slices"
	"strings"

	"fulcrum/internal/prose"
)

// maxArgs is how far ahead a program that may be a wrapper is read. The rest
// of its arguments get their own turn.
const maxArgs = 32

// args is a command line, read the way that most programs read theirs.
type args struct {
	options  []option
	operands []string
}

type option struct{ name, value string }

// parse sorts words into options and operands. valued lists the options that take a value.
func parse(words []string, valued string) args {
	var a args
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch {
		case word == "--":
			a.options, a.operands = append(a.options, option{name: word}), append(a.operands, words[i+1:]...)
			return a
		case len(word) < 2 || word[0] != '-':
			a.operands = append(a.operands, word)
			continue
		}
		name, value, joined := strings.Cut(word, "=")
		if word[1] != '-' { // -uf is -u -f, and -XPUT is -X PUT
			for word = word[1:]; len(word) > 1 && !in("-"+word[:1], valued); word = word[1:] {
				a.options = append(a.options, option{name: "-" + word[:1]})
			}
			name, value, joined = "-"+word[:1], strings.TrimPrefix(word[1:], "="), len(word) > 1
		}
		if !joined && in(name, valued) && i+1 < len(words) {
			i++
			value = words[i]
		}
		a.options = append(a.options, option{name, value})
	}
	return a
}

func in(word, list string) bool { return prose.Among(word, list) }

func (a args) has(names string) bool {
	return slices.ContainsFunc(a.options, func(o option) bool { return in(o.name, names) })
}

func (a args) values(names string) []string {
	var values []string
	for _, o := range a.options {
		if in(o.name, names) {
			values = append(values, o.value)
		}
	}
	return values
}

// value returns the last value of any of the options, or "".
func (a args) value(names string) string {
	values := append([]string{""}, a.values(names)...)
	return values[len(values)-1]
}

// operand returns the operand at i, or "".
func (a args) operand(i int) string {
	if i < len(a.operands) {
		return a.operands[i]
	}
	return ""
}

// spellOut completes the options that git accepts cut short.
func (a args) spellOut(names string) {
	for i, o := range a.options {
		for name := range strings.SplitSeq(names, " ") {
			if len(o.name) > len("--") && strings.HasPrefix(name, o.name) {
				a.options[i].name = name
				break
			}
		}
	}
}
