package shell

import (
	"cmp"
	"os"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The library's own expansion links os/user, which slows every start.

// split marks where a word falls into several.
const split = "\x01"

// stdinFile is what <(…) is taken to expand to.
const stdinFile = "/dev/stdin"

// fields expands words into arguments.
func (r *reader) fields(words []*syntax.Word) []string {
	var fields []string
	for _, word := range words {
		text := r.expand(word)
		if !strings.Contains(text, split) {
			fields = append(fields, text)
			continue
		}
		fields = append(fields, strings.FieldsFunc(text, func(c rune) bool { return string(c) == split })...)
	}
	return fields
}

// text expands a word that stays one.
func (r *reader) text(word *syntax.Word) string {
	return strings.ReplaceAll(strings.Trim(r.expand(word), split), split, " ")
}

func (r *reader) expand(word *syntax.Word) string {
	if word == nil || len(word.Parts) == 0 {
		return ""
	}
	text := r.parts(word.Parts, false)
	first, bare := word.Parts[0].(*syntax.Lit)
	if bare && (first.Value == "~" || strings.HasPrefix(first.Value, "~/")) {
		home, _ := os.UserHomeDir()
		text = or(home) + text[1:]
	}
	if bare && len(word.Parts) == 1 {
		return r.braces(text)
	}
	return text
}

// braces turns a{b,c} into ab and ac.
func (r *reader) braces(text string) string {
	before, rest, _ := strings.Cut(text, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !closed || !strings.Contains(choices, ",") {
		return text
	}
	var all strings.Builder
	for choice := range strings.SplitSeq(choices, ",") {
		if !r.spend(len(text)) {
			break
		}
		all.WriteString(r.braces(before+choice+after) + split)
	}
	return all.String()
}

func (r *reader) document(redirect *syntax.Redirect) string {
	if redirect.Hdoc == nil {
		return ""
	}
	return r.parts(redirect.Hdoc.Parts, true)
}

func (r *reader) parts(parts []syntax.WordPart, quoted bool) string {
	var text strings.Builder
	for _, part := range parts {
		value := r.part(part, quoted)
		if !r.spend(len(value) + 1) {
			return Unknown
		}
		text.WriteString(value)
	}
	return text.String()
}

func (r *reader) part(part syntax.WordPart, quoted bool) string {
	value := Unknown
	switch p := part.(type) {
	case *syntax.Lit:
		return unescape(p.Value, quoted)
	case *syntax.SglQuoted:
		if p.Dollar {
			return unescapeC(p.Value)
		}
		return p.Value
	case *syntax.DblQuoted:
		return r.parts(p.Parts, true)
	case *syntax.ParamExp:
		value = r.parameter(p)
	case *syntax.CmdSubst:
		r.fork(func() { value = strings.TrimRight(r.list(p.Stmts), "\n") })
	case *syntax.ProcSubst:
		r.fork(func() { value = r.list(p.Stmts) })
		r.stdin = value
		return stdinFile
	default:
		r.nested(p)
	}
	if words := strings.Fields(value); !quoted && len(words) != 1 {
		return strings.Join(words, split) + split[:1-min(len(words), 1)]
	}
	return value
}

func (r *reader) parameter(p *syntax.ParamExp) string {
	if p.Param == nil || p.Length || p.Excl || p.Index != nil && !isWhole(p.Index) || p.Slice != nil || p.Repl != nil {
		r.nested(p)
		return Unknown
	}
	value := r.lookup(p.Param.Value)
	if n, err := strconv.Atoi(p.Param.Value); err == nil && 0 < n && n <= len(r.args) {
		value = r.args[n-1]
	} else if p.Param.Value == "@" || p.Param.Value == "*" {
		value = cmp.Or(strings.Join(r.args, split), split)
	}
	if p.Exp == nil {
		return value
	}
	fallback := r.text(p.Exp.Word)
	switch {
	case p.Exp.Op != syntax.DefaultUnset && p.Exp.Op != syntax.DefaultUnsetOrNull:
		return Unknown
	case value == Unknown || value == "":
		return fallback
	}
	return value
}

// isWhole reports whether an index takes all of an array.
func isWhole(index syntax.ArithmExpr) bool {
	word, ok := index.(*syntax.Word)
	return ok && (word.Lit() == "@" || word.Lit() == "*")
}

// unescape drops backslashes, which between double quotes escape only a few characters.
func unescape(text string, quoted bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

// unescapeC reads the escapes of $'…' and printf, which are nearly Go's.
func unescapeC(text string) string {
	var plain strings.Builder
	for text != "" {
		c, _, rest, err := strconv.UnquoteChar(text, 0)
		if err != nil {
			c, rest = rune(text[0]), text[1:]
		}
		plain.WriteRune(c)
		text = rest
	}
	return plain.String()
}
