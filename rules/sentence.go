package rules

import (
	"slices"
	"strings"

	"fulcrum/internal/prose"
)

// A sentence is words, across clauses.
type sentence []word

type word struct {
	prose.Word
	opens bool // a clause
}

// is reports whether there is a word at i, and the list holds it.
func (s sentence) is(i int, list string) bool {
	return 0 <= i && i < len(s) && prose.Among(s[i].Text, list)
}

func (s sentence) has(list string) bool {
	return slices.ContainsFunc(s, func(w word) bool { return prose.Among(w.Text, list) })
}

// only returns the last word that the list holds: in "from L2 to L4", the goal.
func (s sentence) only(list string) []string {
	for _, w := range slices.Backward(s) {
		if prose.Among(w.Text, list) {
			return []string{w.Text}
		}
	}
	return nil
}

// before returns the length of the longest phrase that ends just before i, in its clause.
func (s sentence) before(i int, phrases string) (longest int) {
	if s[i].opens {
		return 0
	}
	for phrase := range strings.SplitSeq(phrases, ",") {
		if !strings.HasSuffix(phrase, s[i-1].Text) {
			continue
		}
		words := strings.Split(phrase, " ")
		if n := len(words); n > longest && n <= i && slices.EqualFunc(s[i-n:i], words, func(w word, text string) bool { return w.Text == text }) &&
			!slices.ContainsFunc(s[i-n+1:i], func(w word) bool { return w.opens }) {
			longest = n
		}
	}
	return longest
}

// skip goes back from i over the words of a list, within the clause.
func (s sentence) skip(i int, list string) int {
	for !s[i].opens && s.is(i-1, list) {
		i--
	}
	return i
}

func (s sentence) clauseStart(i int) int {
	for !s[i].opens {
		i--
	}
	return i
}
