package verify

import (
	"slices"
	"strings"
	"unicode"

	"fulcrum/internal/term"
)

const (
	// An excerpt has at most excerptLines lines, besides the marks of gaps.
	excerptLines = 30
	// lastLines are always kept, since most tools end with a summary.
	lastLines = 5
	// A line that reports trouble brings these many neighbours.
	linesBefore, linesAfter = 1, 3
	lineBytes               = 240
	gap                     = "..."
)

// Excerpt picks the lines that matter from the output of a failed command:
// the first reports of trouble with their neighbours, and the end. It has at
// most 30 lines of 240 bytes, and nothing that a terminal would act on.
func Excerpt(output string) string {
	type line struct {
		at   int
		text string
	}
	var (
		picked, recent []line
		count, owed    int
		reported       = map[string]bool{}
	)
	for text := range strings.Lines(output) {
		if text = visible(text); text == "" {
			continue
		}
		if count++; len(recent) == excerptLines {
			recent = slices.Delete(recent, 0, 1)
		}
		recent = append(recent, line{count, text})
		switch {
		case len(picked) >= excerptLines-lastLines:
		case reportsTrouble(text) && !reported[text]:
			reported[text], owed = true, linesAfter
			for _, l := range recent[max(len(recent)-1-linesBefore, 0):] {
				if !slices.Contains(picked, l) {
					picked = append(picked, l)
				}
			}
		case owed > 0:
			owed--
			picked = append(picked, line{count, text})
		}
	}

	// A short output is given whole, and one with no report of trouble by its end.
	picked = picked[:min(len(picked), excerptLines-lastLines)]
	if len(picked) > 0 && count > excerptLines {
		recent = recent[len(recent)-lastLines:]
	}
	for _, l := range recent {
		if !slices.Contains(picked, l) {
			picked = append(picked, l)
		}
	}
	slices.SortFunc(picked, func(a, b line) int { return a.at - b.at })
	var excerpt []string
	previous := 0
	for _, l := range picked {
		if l.at > previous+1 {
			excerpt = append(excerpt, gap)
		}
		excerpt, previous = append(excerpt, l.text), l.at
	}
	return strings.Join(excerpt, "\n")
}

// visible returns what a terminal would have left of a line, cut to length.
func visible(line string) string {
	line = strings.TrimRightFunc(line, unicode.IsSpace)
	line = line[strings.LastIndexByte(line, '\r')+1:] // a progress bar draws over itself
	if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' || r > '~' }) {
		line = strings.TrimRightFunc(term.Clean(line), unicode.IsSpace)
	}
	if len(line) > lineBytes {
		return strings.ToValidUTF8(line[:lineBytes-len(gap)], "") + gap
	}
	return line
}

// reportsTrouble recognises how compilers, linters and test runners say it.
func reportsTrouble(line string) bool {
	line = strings.TrimSpace(line)
	for _, start := range []string{"ok ", "ok\t", "PASS", "--- PASS", "--- SKIP", "=== ", "✓", "✔", "√"} {
		if strings.HasPrefix(line, start) {
			return false
		}
	}
	for _, start := range []string{"not ok", "E  ", "✗", "✖", "✕", "×", "●"} {
		if strings.HasPrefix(line, start) {
			return true
		}
	}
	if strings.HasSuffix(line, " ok") || strings.Contains(line, " PASSED") {
		return false
	}
	previous := ""
	// A name such as error_test.go or pkg/errors is one word, and so no report.
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-/", r)
	}) {
		if previous != "0" && previous != "no" && troubleWord(word) {
			return true
		}
		previous = word
	}
	return startsWithPosition(line) && !strings.Contains(strings.ToLower(line), "warning")
}

func troubleWord(word string) bool {
	switch strings.ToLower(word) {
	case "error", "err", "fail", "failed", "failing", "failure", "failures", "fatal", "panic", "panicked",
		"traceback", "exception", "assertion", "expected", "undefined", "segmentation":
		return true
	}
	return strings.HasSuffix(word, "Error") || strings.HasSuffix(word, "Exception")
}

// startsWithPosition recognises "name.ext:12:3: ", where a tool points at a fault.
func startsWithPosition(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	name, position, _ := strings.Cut(first, ":")
	return strings.Contains(name, ".") && strings.Count(position, ":") == 2 && strings.Trim(position, "0123456789:") == ""
}
