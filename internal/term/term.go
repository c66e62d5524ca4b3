// Package term draws on the user's terminal: colour, tables, bars, progress.
package term

import (
	"os"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// A Color is an ANSI graphics code.
type Color string

// The colours in use.
const (
	Plain  Color = ""
	Bold   Color = "1"
	Dim    Color = "2"
	Red    Color = "31"
	Green  Color = "32"
	Yellow Color = "33"
	Cyan   Color = "36"
)

// Colors says whether text is coloured.
type Colors bool

// ColorsFor follows the terminal and NO_COLOR.
func ColorsFor(f *os.File) Colors {
	return Colors(os.Getenv("NO_COLOR") == "" && IsTerminal(f))
}

// Paint returns text in the given colour.
func (on Colors) Paint(color Color, text string) string {
	if !bool(on) || color == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(color) + "m" + text + "\x1b[0m"
}

// IsTerminal reports whether f is a terminal that can be drawn on.
func IsTerminal(f *os.File) bool {
	return os.Getenv("TERM") != "dumb" && term.IsTerminal(int(f.Fd()))
}

// Clean removes from someone else's text whatever a terminal would act on:
// escape sequences, control characters other than newline and tab, and
// direction overrides.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, StripEscapes(text))
}

// Line cleans text and fits it on one line of at most width columns.
func Line(text string, width int) string {
	text = strings.Join(strings.Fields(Clean(text)), " ")
	if len(text) <= width || Width(text) <= width {
		return text
	}
	rest, state := text, -1
	for used := 0; ; {
		_, after, w, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if used += w; used >= width {
			return text[:len(text)-len(rest)] + "…"
		}
		rest, state = after, next
	}
}

// Width returns the columns that text takes, colours aside.
func Width(text string) int {
	return uniseg.StringWidth(StripEscapes(text))
}

// StripEscapes removes control sequences of the form ESC [ ... letter.
func StripEscapes(text string) string {
	var kept strings.Builder
	for {
		before, sequence, found := strings.Cut(text, "\x1b[")
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		if text = strings.TrimLeft(sequence, "0123456789:;<=>?"); text != "" && '@' <= text[0] && text[0] <= '~' {
			text = text[1:]
		}
	}
}

// Bar draws a fraction between 0 and 1 in width columns.
func Bar(fraction float64, width int) string {
	filled := min(max(int(fraction*float64(width)+0.5), 0), width)
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}
