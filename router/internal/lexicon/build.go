package lexicon

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"fulcrum/internal/prose"
	"fulcrum/router/internal/flat"
)

// Limits, far above what a person writes.
const (
	maxWords, maxPhrases = 16, 10_000 // of one trigger
	maxTotal             = 200_000    // phrases in one Lexicon
)

// A Builder gathers entries. Its zero value is ready to use.
type Builder struct {
	entries map[flat.Key]string
	words   []string // every word of a trigger
	phrases int
}

// Lexicon returns what was added so far.
func (b *Builder) Lexicon() Lexicon { return Lexicon(flat.Build(b.entries)) }

// Set files a value under exactly this name.
func (b *Builder) Set(shelf Shelf, name, value string) {
	b.put(flat.Key(shelf).Then(flat.Hash(name)), value)
}

// Declare adds a name to those that Lexicon.Names returns.
func (b *Builder) Declare(name string) {
	if key := flat.Key(names); !slices.Contains(strings.Fields(b.entries[key]), name) {
		b.put(key, b.entries[key]+" "+name)
	}
}

func (b *Builder) put(key flat.Key, value string) {
	if b.entries == nil {
		b.entries = map[flat.Key]string{}
	}
	b.entries[key] = value
}

// Add files a value under each phrase that the triggers stand for. A bad
// trigger is left out and gets an error.
func (b *Builder) Add(shelf Shelf, value string, triggers []string) (errs []error) {
	for _, trigger := range triggers {
		if err := b.add(shelf, value, trigger); err != nil {
			errs = append(errs, fmt.Errorf("%s: %q %w", value, trigger, err))
		}
	}
	return errs
}

func (b *Builder) add(shelf Shelf, value, trigger string) error {
	phrases, err := expand(trigger)
	if b.phrases += len(phrases); b.phrases > maxTotal {
		return fmt.Errorf("is past the limit of %d phrases in all", maxTotal)
	}
	for _, phrase := range phrases {
		key := flat.Key(shelf)
		for _, word := range phrase {
			key = key.Then(flat.Hash(word))
			b.put(key, b.entries[key])
			b.words = append(b.words, word)
		}
		switch old := b.entries[key]; {
		case old == "" || old == value:
			b.put(key, value)
		case shelf == Muted:
			b.put(key, old+" "+value)
		default:
			err = fmt.Errorf("repeats %q, which is a trigger of %s", strings.Join(phrase, " "), old)
		}
	}
	return err
}

// A Table is a language's triggers, by concept.
type Table map[string][]string

// ParseTable reads a table's TOML.
func ParseTable(source string) (table Table, err error) {
	_, err = toml.Decode(source, &table)
	return table, err
}

// All yields the concepts in lower case and in order, with their triggers.
func (t Table) All() iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for _, concept := range slices.Sorted(maps.Keys(t)) {
			if !yield(strings.ToLower(concept), t[concept]) {
				return
			}
		}
	}
}

// expand lists the phrases of a trigger, one for each choice among its a|b.
func expand(trigger string) ([][]string, error) {
	fields := strings.Fields(trigger)
	if len(fields) > maxWords {
		return nil, fmt.Errorf("has more than %d words", maxWords)
	}
	phrases := [][]string{nil}
	for i, field := range fields {
		var longer [][]string
		for choice := range strings.SplitSeq(field, "|") {
			words, err := split(choice, i == len(fields)-1)
			if err != nil {
				return nil, err
			}
			for _, phrase := range phrases {
				longer = append(longer, slices.Concat(phrase, words))
			}
			if len(longer) > maxPhrases {
				return nil, fmt.Errorf("stands for more than %d phrases", maxPhrases)
			}
		}
		phrases = longer
	}
	for _, phrase := range phrases {
		if !slices.ContainsFunc(phrase, func(word string) bool { return word != anyWord }) {
			return nil, errors.New("has no word to match")
		}
	}
	return phrases, nil
}

// split reads one choice as a prompt would be read, so that the two compare equal.
func split(choice string, last bool) ([]string, error) {
	if choice == anyWord {
		return []string{anyWord}, nil
	}
	text, isStem := strings.CutSuffix(choice, string(stem))
	if isStem && !last || strings.ContainsRune(text, stem) {
		return nil, errors.New("may have a * only at its end")
	}
	var words []string
	for _, clause := range prose.Parse(text).Clauses {
		for _, word := range clause.Words {
			if !word.Own() {
				return nil, errors.New("would never match: code, paths and quotes in a prompt do not count")
			}
			words = append(words, word.Text)
		}
	}
	if isStem {
		if len(words) == 0 || len(words[len(words)-1]) < minStem {
			return nil, fmt.Errorf("needs %d letters before its *", minStem)
		}
		words[len(words)-1] += string(stem)
	}
	return words, nil
}
