package prose

import (
	"strings"
	"unicode"
)

// Words returns the runs of letters and digits in text, folded.
func Words(text string) []string {
	return strings.FieldsFunc(Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// FirstField parts text, trimmed, at its first space or line break.
func FirstField(text string) (field, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, " \t\r\n"); end >= 0 {
		return text[:end], text[end+1:]
	}
	return text, ""
}
