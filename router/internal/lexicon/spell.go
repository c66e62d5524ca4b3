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
	minSwapped  = 4 // reveiw
	minDropped  = 6 // corrja, revieww
	minMistyped = 7 // refaktor
)

// Mend returns the trigger word that word is a typo of, or word itself.
// The first letter must be right, which keeps preview from review.
func Mend(word string, lexicons ...Lexicon) string {
	if len(word) < minSwapped {
		return word
	}
	meant := ""
	for _, l := range lexicons {
		found := l.nearest(word)
		if found == word {
			return word
		}
		meant = cmp.Or(meant, found)
	}
	for _, l := range lexicons {
		if _, isReal := l.Get(ordinary, word); isReal {
			return word
		}
	}
	return cmp.Or(meant, word)
}

// nearest returns word if it is a trigger word, or else the commonest one that is one slip away, or "".
func (l Lexicon) nearest(word string) (meant string) {
	for _, size := range [...]int{len(word), len(word) + 1, len(word) - 1} {
		group, _ := flat.Table(l).Get(spellingKey(word[0], size))
		for ; len(group) >= size; group = group[size:] {
			if candidate := group[:size]; candidate == word {
				return word
			} else if meant == "" && isTypo(word, candidate) {
				meant = candidate
			}
		}
	}
	return meant
}

func spellingKey(first byte, size int) flat.Key {
	return flat.Key(spellings).Then(flat.Key(first)).Then(flat.Key(size))
}

// isTypo reports whether typed is one slip from meant. A difference in the last
// letter is grammar rather than a slip (removed, remove), unless it is doubled.
func isTypo(typed, meant string) bool {
	same := 0
	for same < min(len(typed), len(meant)) && typed[same] == meant[same] {
		same++
	}
	t, m := typed[same:], meant[same:]
	switch {
	case m == "":
		return len(t) == 1 && t[0] == meant[same-1]
	case t == "":
		return false
	case len(t) > len(m):
		return len(meant) >= minDropped && t[1:] == m
	case len(t) < len(m):
		return len(meant) >= minDropped && t == m[1:]
	}
	return len(t) > 1 && (t[0] == m[1] && t[1] == m[0] && t[2:] == m[2:] || len(meant) >= minMistyped && t[1:] == m[1:])
}

// AddSpellings teaches Mend the trigger words, and the real words that resemble
// them, from how often a corpus uses each word.
func (b *Builder) AddSpellings(uses map[string]int) {
	const often = 3
	triggers := b.Lexicon()
	meant := map[string]bool{}
	for _, word := range b.words {
		meant[word] = !strings.ContainsRune(word, stem)
	}
	for word, n := range uses {
		if _, size := triggers.Match(Concepts, []prose.Word{{Text: word}}); size > 0 && n >= often {
			meant[word] = true
		}
	}
	byUse := func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) }
	for _, word := range slices.SortedFunc(maps.Keys(meant), byUse) {
		if meant[word] && len(word) >= minSwapped {
			key := spellingKey(word[0], len(word))
			b.put(key, b.entries[key]+word)
		}
	}
	speller := b.Lexicon()
	for word, n := range uses {
		// A corpus has typos too, but each is rare beside the word it stands for.
		if mended := Mend(word, speller); mended != word && (n >= 2*often || n*10 > uses[mended] && n > 1) {
			b.Set(ordinary, word, "")
		}
	}
}
