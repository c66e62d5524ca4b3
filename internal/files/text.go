package files

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file as an editor saved it into UTF-8 with LF line ends.
func Text(data []byte) string {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad input becomes U+FFFD
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// NewTextReader decodes a stream as Text does, but leaves line ends alone.
func NewTextReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Newline returns the line end that data uses.
func Newline(data []byte) string {
	if bytes.Contains(data, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// Editable refuses a file in UTF-16, which text added in UTF-8 would spoil.
func Editable(path string, data []byte) error {
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		return fmt.Errorf("%s:1: the file is in UTF-16: save it as UTF-8 first", path)
	}
	return nil
}

// Nesting returns how deep brackets go in text, to be checked before a recursive parser reads it.
func Nesting(text string) (deepest int) {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}
