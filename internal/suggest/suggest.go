// Package suggest finds the name that a user meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
	"github.com/sahilm/fuzzy"
)

// Closest returns the name that typed misspells or abbreviates, or "".
func Closest(typed string, names []string) string {
	typed = strings.ToLower(typed)
	best, least := "", 2+len(typed)/6
	for _, name := range names {
		if edits := edlib.OSADamerauLevenshteinDistance(typed, strings.ToLower(name)); edits < least {
			best, least = name, edits
		}
	}
	if matches := fuzzy.Find(typed, names); best == "" && len(matches) > 0 {
		return matches[0].Str
	}
	return best
}

// Unknown returns the error for a name that is not among names, with the
// closest one or else all of them. What says what kind of name it is.
func Unknown(what, typed string, names []string) error {
	const listable = 20
	if closest := Closest(typed, names); closest != "" {
		return fmt.Errorf("unknown %s %q: did you mean %q?", what, typed, closest)
	}
	if len(names) == 0 || len(names) > listable {
		return fmt.Errorf("unknown %s %q", what, typed)
	}
	return fmt.Errorf("unknown %s %q: choose from %s", what, typed, strings.Join(names, ", "))
}

// Exact returns the index of typed in names, in any letter case.
func Exact(what, typed string, names []string) (int, error) {
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(typed)) })
	if i < 0 {
		return 0, Unknown(what, typed, names)
	}
	return i, nil
}

// Find returns the index of the name that equals fragment, or else of the only
// one that contains it. A looser match is suggested but never acted on.
func Find(what, fragment string, names []string) (int, error) {
	i, err := Exact(what, fragment, names)
	if err == nil || fragment == "" {
		return i, err
	}
	var found []string
	for n, name := range names {
		if strings.Contains(strings.ToLower(name), strings.ToLower(fragment)) {
			i, found = n, append(found, name)
		}
	}
	switch len(found) {
	case 0:
		return 0, err
	case 1:
		return i, nil
	}
	const shown = 8
	if len(found) > shown {
		found = append(found[:shown], "...")
	}
	return 0, fmt.Errorf("%q fits more than one %s: %s", fragment, what, strings.Join(found, ", "))
}
