package prose

import (
	"strings"
	"unicode"
)

// Words returns the runs of letters and digits in text, folded.
func Words(text string) []string {
	return strings.FieldsFunc(Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
