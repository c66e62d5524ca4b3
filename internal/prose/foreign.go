package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// enclosed measures the quote, code span, attachment or tag that opens text.
func enclosed(text string) (kind string, n int) {
	open, size := utf8.DecodeRuneInString(text)
	switch open {
	case '`':
		if body, ok := strings.CutPrefix(text, fence); ok {
			body, rest, _ := strings.Cut(body, fence)
			return orTrace(Code, body), len(text) - len(rest)
		}
		kind, n = Code, spanLen(text, size, "`")
	case '"', '“', '«':
		kind, n = Quote, spanLen(text, size, `"”»`)
	case '\'', '‘':
		return Quote, singleQuoteLen(text, size)
	case '[':
		if hasAnyPrefix(text[1:], "image", "pasted ", "attachment", "file:") {
			return Attachment, spanLen(text, size, "]")
		}
	case '-':
		if strings.HasPrefix(text, "--- Content from ") {
			_, rest, _ := strings.Cut(text, "--- End of content ---")
			return Attachment, len(text) - len(rest)
		}
	case '<':
		if len(text) > 1 && (isLetter(text[1]) || text[1] == '/') {
			return Code, elementLen(text)
		}
	}
	// A label is short. A long quotation may be a pasted failure.
	if n > 60 {
		kind = orTrace(kind, text[:n])
	}
	return kind, n
}

// elementLen measures a tag, and its content too when that is markup or an
// attachment. People wrap their own words in plain tags such as <task>.
func elementLen(text string) int {
	n := spanLen(text, 1, ">")
	if n == 0 {
		return 0
	}
	name, _, hasAttributes := strings.Cut(text[1:n-1], " ")
	if hasAttributes || Among(name, "p a b li td th h3 h4 strong option script style") ||
		hasAnyPrefix(name, "file", "attach", "document", "code", "log", "ide_", "system", "hook_", "title", "button", "label", "span", "div", "h1", "h2") {
		if i := strings.Index(text, "</"+name+">"); i >= 0 {
			return i + len("</>") + len(name)
		}
	}
	return n
}

// spanLen measures text up to the first closer after its opening mark, or is 0.
func spanLen(text string, from int, closers string) int {
	i := strings.IndexAny(text[from:], closers)
	if i < 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(text[from+i:])
	return from + i + size
}

// singleQuoteLen is spanLen that passes over apostrophes and stays on its line.
func singleQuoteLen(text string, from int) int {
	line, _, _ := strings.Cut(text, "\n")
	for {
		n := spanLen(line, from, "'’")
		if next, _ := utf8.DecodeRuneInString(line[n:]); n == 0 || !isWordRune(next) {
			return n
		}
		from = n
	}
}

// technical returns the placeholder for a field that is not a word, or "".
func technical(field string) string {
	switch {
	case strings.Contains(field, "://") || hasAnyPrefix(field, "www.", "localhost:"):
		return URL
	case isNumber(field) || strings.EqualFold(field, "and/or") || strings.EqualFold(field, "e/ou"):
		return ""
	case field[0] == '@' || strings.ContainsAny(field, `/\`) || hasExtension(field):
		return Path
	case field[0] == '$' || field[0] == '-' && strings.HasPrefix(field, "--") || strings.ContainsAny(field, "_={}<>[") ||
		strings.Contains(field, "()") || strings.Contains(field, "::"):
		return Code
	}
	return ""
}

// hasExtension recognises main.go, .gitignore and app.tsx:12.
func hasExtension(field string) bool {
	name, _, _ := strings.Cut(field, ":")
	dot := strings.LastIndexByte(name, '.')
	ext := name[dot+1:]
	return dot >= 0 && ext != "" && isLetter(ext[0]) && (dot == 0 || len(ext) <= 6 && len(name) > 3)
}

// isNumber recognises #12, 0.5, v1.2.0 and 3/4.
func isNumber(field string) bool {
	digits := strings.TrimLeft(field, "#vV")
	return digits != "" && isDigit(digits[0]) && strings.Trim(digits, "0123456789./") == ""
}

// opensTrace recognises the "TypeError:" that starts a failure in mid-line.
func opensTrace(field, rest string) bool {
	if !strings.HasPrefix(rest, ":") {
		return false
	}
	name := Fold(field)
	return name != "error" && strings.HasSuffix(name, "error") || name != "exception" && strings.HasSuffix(name, "exception")
}

// orTrace returns Trace if pasted text reports a failure, and kind otherwise.
func orTrace(kind, text string) string {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch word = Fold(word); word {
		case "err", "erro", "fail", "failed", "failure", "falha", "falhou", "fatal", "panic", "traceback", "denied", "refused", "cannot", "unable":
			return Trace
		}
		if strings.HasSuffix(word, "error") || strings.HasSuffix(word, "exception") {
			return Trace
		}
	}
	return kind
}

// trimBullet drops the mark that opens an item of a list.
func trimBullet(line string) string {
	line = strings.TrimLeft(line, " \t")
	mark, item, _ := strings.Cut(line, " ")
	switch strings.TrimLeft(mark, "0123456789") {
	case "-", "*", "•":
		return item
	}
	return line
}

// hasAnyPrefix compares without regard to case.
func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if len(s) >= len(p) && strings.EqualFold(s[:len(p)], p) {
			return true
		}
	}
	return false
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
