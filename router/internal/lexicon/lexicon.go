// Package lexicon finds triggers among words, and mends their typos.
//
// Triggers form a trie inside a flat table: the key of a phrase is the key of
// all but its last word, then that word.
package lexicon

import (
	"strings"

	"fulcrum/internal/prose"
	"fulcrum/router/internal/flat"
)

// A Lexicon is compiled triggers. The empty Lexicon has none.
type Lexicon flat.Table

// A Shelf is one of the independent sets of entries in a Lexicon.
type Shelf flat.Key

// The shelves, and what each maps.
const (
	Concepts  Shelf = iota + 1 // trigger to concept
	Routes                     // a user's trigger to its route
	Muted                      // a user's muted phrase to the routes it cannot take, parted by spaces
	Agents                     // route to the user's agent
	names                      // one entry: the declared names, parted by spaces
	spellings                  // first letter and length to the trigger words that have them
	correct                    // a word that is no typo to nothing
)

const (
	anyWord = "_"
	stem    = '*'
	minStem = 3
)

// Get returns the value filed under exactly this name.
func (l Lexicon) Get(shelf Shelf, name string) (string, bool) {
	return flat.Table(l).Get(flat.Key(shelf).Then(flat.Hash(name)))
}

// Names returns the declared names, in order: of concepts, or of a user's routes.
func (l Lexicon) Names() []string {
	list, _ := flat.Table(l).Get(flat.Key(names))
	return strings.Fields(list)
}

// Match returns the value and the length of the longest trigger that opens
// words. At equal length a word beats a stem, and a long stem a short one.
func (l Lexicon) Match(shelf Shelf, words []prose.Word) (value string, n int) {
	if l == "" {
		return "", 0
	}
	return l.match(flat.Key(shelf), words)
}

func (l Lexicon) match(node flat.Key, words []prose.Word) (value string, n int) {
	if len(words) == 0 {
		return "", 0
	}
	word, table := words[0].Text, flat.Table(l)
	whole := flat.Root
	for i := range len(word) {
		whole = whole.Byte(word[i])
		if i+1 < minStem {
			continue
		}
		if v, ok := table.Get(node.Then(whole.Byte(stem))); ok {
			value, n = v, 1
		}
	}
	for _, step := range [...]flat.Key{flat.Hash(anyWord), whole} {
		child := node.Then(step)
		v, ok := table.Get(child)
		if !ok {
			continue
		}
		if v != "" && n <= 1 {
			value, n = v, 1
		}
		if v, rest := l.match(child, words[1:]); rest > 0 && rest+1 >= n {
			value, n = v, rest+1
		}
	}
	return value, n
}
