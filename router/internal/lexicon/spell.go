package lexicon

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"fulcrum/internal/prose"
	"fulcrum/router/internal/flat"
)

// The shorter a word, the likelier that one edit makes another real word
// (test, text), so each kind of slip is mended only from some length on.
const (
	minSwapped  = 3 // fxi, fiix
	minDropped  = 5 // eror, corrja, reviuew
	minMistyped = 6 // revuew
)

// Mend returns the trigger word that word is a typo of, or word itself. The
// first letter may be swapped but not wrong, which keeps preview from review.
func Mend(word string, lexicons ...Lexicon) string {
	if len(word) < minSwapped {
		return word
	}
	for _, l := range lexicons {
		if _, ok := l.Get(correct, word); ok {
			return word
		}
	}
	for _, l := range lexicons {
		if meant := l.nearest(word); meant != "" {
			return meant
		}
	}
	return word
}

// nearest returns the commonest trigger word that is one slip from word, or "".
func (l Lexicon) nearest(word string) string {
	n := len(word)
	for _, near := range [...]spelling{{word[0], n}, {word[0], n + 1}, {word[0], n - 1}, {word[1], n}} {
		group, _ := flat.Table(l).Get(near.key())
		for ; len(group) >= near.size; group = group[near.size:] {
			if isTypo(word, group[:near.size]) {
				return group[:near.size]
			}
		}
	}
	return ""
}

// A spelling is what the words of a group have in common.
type spelling struct {
	initial byte
	size    int
}

func (s spelling) key() flat.Key {
	return flat.Key(spellings).Then(flat.Key(s.initial)).Then(flat.Key(s.size))
}

// isTypo reports whether typed is one slip from meant. Another last letter is
// grammar rather than a slip (removed, remove), unless it is doubled.
func isTypo(typed, meant string) bool {
	same := 0
	for same < min(len(typed), len(meant)) && typed[same] == meant[same] {
		same++
	}
	t, m := typed[same:], meant[same:]
	switch {
	case len(t) > len(m):
		if same == 0 || t[1:] != m {
			return false
		}
		before := meant[same-1]
		return t[0] == before || len(meant) >= minDropped && m != "" && (confusable(t[0], before) || confusable(t[0], m[0]))
	case len(t) < len(m):
		return len(meant) >= minDropped && t == m[1:] && m != "s"
	case len(t) < 2:
		return false
	}
	swapped := t[0] == m[1] && t[1] == m[0] && t[2:] == m[2:]
	return swapped || len(meant) >= minMistyped && same > 0 && t[1:] == m[1:] && confusable(t[0], m[0])
}

// confusable reports whether two letters are neighbours on a keyboard or may
// sound alike. Any other change more likely makes a real word (falling, failing).
func confusable(a, b byte) bool {
	const neighbours = "qwertyuiop asdfghjkl zxcvbnm qawsedrftgyhujikolp azsxdcfvgbhnjmk aeiaoue ckq csz"
	return strings.Contains(neighbours, string([]byte{a, b})) || strings.Contains(neighbours, string([]byte{b, a}))
}

// AddSpellings teaches Mend the trigger words, and the real words to leave
// alone, from how often a corpus uses each word.
func (b *Builder) AddSpellings(uses map[string]int) {
	triggers := b.Lexicon()
	meant := map[string]bool{}
	for _, word := range b.words {
		meant[word] = !strings.ContainsRune(word, stem)
	}
	for word := range uses {
		if _, size := triggers.Match(Concepts, []prose.Word{{Text: word}}); size > 0 {
			meant[word] = true
		}
	}
	byUse := func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) }
	for _, word := range slices.SortedFunc(maps.Keys(meant), byUse) {
		if meant[word] && len(word) >= minSwapped {
			group := spelling{word[0], len(word)}.key()
			b.put(group, b.entries[group]+word)
			b.AddWords(word)
		}
	}
	const often = 6
	speller := b.Lexicon()
	for word, n := range uses {
		mended := Mend(word, speller)
		// A corpus has typos too, but each is rare beside the word it stands for.
		isReal := mended == word || n >= often || n*20 > uses[mended]
		if isReal && len(word) >= minSwapped && (n > 1 || mended != word) {
			b.AddWords(word)
		}
	}
}

// AddWords has Mend leave words alone.
func (b *Builder) AddWords(words ...string) {
	for _, word := range words {
		b.Set(correct, word, "")
	}
}
