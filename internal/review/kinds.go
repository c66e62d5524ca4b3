package review

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
)

//go:embed kinds.toml
var kindsFile string

// A kind is a sort of fault, with the ways that reviewers word it. The head of
// kinds.toml explains the fields.
type kind struct {
	Says  []cue
	Hints cue
	Logic bool
}

var kinds = sync.OnceValue(func() (byName map[string]kind) {
	if _, err := toml.Decode(kindsFile, &byName); err != nil {
		panic(err) // the file is part of the program
	}
	return byName
})

func kindNames() []string { return slices.Sorted(maps.Keys(kinds())) }

// A cue is sets of phrases, one of each of which must occur.
type cue [][]string

func (c *cue) UnmarshalText(text []byte) error {
	for set := range strings.SplitSeq(string(text), " + ") {
		var phrases []string
		for phrase := range strings.SplitSeq(set, ", ") {
			phrases = append(phrases, strings.TrimSuffix(" "+phrase+" ", "* "))
		}
		*c = append(*c, phrases)
	}
	return nil
}

// in reports whether the cue occurs in words that each have a space on both sides.
func (c cue) in(text string) bool {
	return len(c) > 0 && !slices.ContainsFunc(c, func(phrases []string) bool {
		return !slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	})
}
