// Package prose finds a user's own words in a prompt.
//
// People paste logs, quote labels and name files, and none of that is something
// they are saying. Parse replaces each such stretch with a placeholder, folds
// case and accents, and splits the rest into clauses that know whether they ask
// a question and which of their words are negated.
package prose

import (
	"slices"
	"strings"

	"fulcrum/internal/term"
)

// Placeholders stand in a clause for what is not the user's own words.
// No word that a user types equals one.
const (
	Quote      = "<quote>" // "…", '…' or a line after >
	Code       = "<code>"  // backticks, markup, snake_case, calls and flags
	Path       = "<path>"  // a file or folder, with or without @
	URL        = "<url>"
	Attachment = "<attachment>" // [Image #1], [Pasted text #2 +40 lines]
	Log        = "<log>"        // pasted output
	Trace      = "<trace>"      // pasted output that reports a failure
)

// Text is a parsed prompt.
type Text struct {
	Raw     string // as typed
	Clauses []Clause
	Names   []string // each @mention and hyphenated-name, in lower case
	Guessed bool     // some of what was taken for output may be the user's own words
}

// A Clause is a run of words that ends at punctuation, a line break or "but".
// It is never empty.
type Clause struct {
	Words    []Word
	Opens    bool // it is the first of its sentence
	Question bool // its sentence ends in "?", or it opens with a question word
}

// A Word is folded and has no apostrophes: "Don't" is "dont". A hyphen parts
// two words. Numbers such as "#12", "c3" and "1.2.0" are words too.
type Word struct {
	Text    string
	Negated bool // a "not", "não" or the like comes before it in its clause
}

// Own reports whether the user wrote the word, as opposed to a placeholder.
func (w Word) Own() bool { return !strings.HasPrefix(w.Text, "<") }

// Index returns where phrase, folded words parted by single spaces, first
// occurs in the clause, or -1.
func (c Clause) Index(phrase string) int {
	for i := range c.Words {
		if c.At(i, phrase) {
			return i
		}
	}
	return -1
}

// At reports whether phrase, folded words parted by single spaces, starts at word i.
func (c Clause) At(i int, phrase string) bool {
	for _, w := range c.Words[i:] {
		first, rest, more := strings.Cut(phrase, " ")
		if w.Text != first {
			return false
		}
		if !more {
			return true
		}
		phrase = rest
	}
	return false
}

// Has reports whether any clause holds the folded word or placeholder.
func (t Text) Has(word string) bool {
	return slices.ContainsFunc(t.Clauses, func(c Clause) bool { return c.Index(word) >= 0 })
}

// People put their request before or after what they paste, so the middle of a
// huge prompt goes unread.
const headBytes, tailBytes = 4096, 2048

// Parse reads a prompt. It accepts any bytes.
func Parse(prompt string) Text {
	head, tail := Clip(strings.TrimPrefix(prompt, "\ufeff"))
	size := len(head) + len(tail)
	s := scanner{words: make([]Word, 0, size/5+4), clauses: make([]Clause, 0, size/40+2)}
	s.scan(term.StripEscapes(head))
	s.scan(term.StripEscapes(tail))
	markGrammar(s.clauses)
	return Text{Raw: prompt, Clauses: s.clauses, Names: s.names, Guessed: s.guessed}
}

// Clip returns what Parse reads: the two ends of a huge prompt, or all of a small one as its head.
func Clip(s string) (head, tail string) {
	if len(s) <= headBytes+tailBytes {
		return s, ""
	}
	end, start := headBytes, len(s)-tailBytes
	if i := strings.LastIndexAny(s[:end], " \n"); i >= 0 {
		end = i
	}
	// Half a line of a log no longer looks like one, and half a word is another word.
	if i := strings.IndexByte(s[start:len(s)-1], '\n'); i >= 0 {
		start += i
	} else if i := strings.IndexByte(s[start:], ' '); i >= 0 {
		start += i
	}
	if strings.Count(s[:start], fence)%2 == 1 {
		return s[:end], fence + s[start:]
	}
	return s[:end], s[start:]
}
