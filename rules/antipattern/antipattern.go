// Package antipattern is the catalogue of how models fail, and of what to tell
// them so that they do not.
package antipattern

import (
	"slices"
	"strings"
	"time"
)

// An Entry is one way in which a model fails.
type Entry struct {
	// Model is a worker's name, a model's name or a part of it, or a class.
	Model          string `json:"model"          toml:"model"`
	Date           Day    `json:"date"           toml:"date"`
	Symptom        string `json:"symptom"        toml:"symptom"`
	Cause          string `json:"cause"          toml:"cause"`
	Countermeasure string `json:"countermeasure" toml:"countermeasure"`
}

// A Day is a date such as "2027-01-31".
type Day string

// DayOf returns the day of a moment.
func DayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// UnmarshalText also accepts TOML's unquoted date, which comes with a time.
func (d *Day) UnmarshalText(text []byte) error {
	day, _, _ := strings.Cut(string(text), "T")
	*d = Day(day)
	return nil
}

// The classes of model that an entry can name.
const (
	Small    = "small"
	Mid      = "mid"
	Headless = "headless"
	All      = "all"
)

// A Catalogue is entries in the order in which they were added.
type Catalogue []Entry

// Builtin returns the entries that every catalogue starts with.
func Builtin() Catalogue {
	const date = "2027-01-01"
	return Catalogue{
		{
			Small, date, "drowns in large files",
			"a whole file crowds the task out of a short attention span",
			"In a large file, search for the lines that you need and read only those. Edit in place; never rewrite it whole.",
		},
		{
			Mid, date, "skips points of a long spec",
			"it stops once the main change looks complete",
			"Take the points of the task in order. Before you finish, go through them again and confirm that none was skipped.",
		},
		{
			Headless, date, "answers with a plan and changes nothing",
			"it waits for an approval that nobody is there to give",
			"Nobody can answer a question or approve a plan. Where something is open, take the simplest reading and go on.",
		},
	}
}

// A Target is a model that is about to be given work.
type Target struct {
	Model string
	// Worker and Tier are set if it runs headless.
	Worker string
	Tier   int
}

// Is reports whether an entry for name applies to the target.
func (t Target) Is(name string) bool {
	switch name = strings.ToLower(name); name {
	case All, "*":
		return true
	case Headless:
		return t.Worker != ""
	case Small:
		return t.Tier == 1 || t.has("haiku", "lite", "luna", "mini", "nano", Small)
	case Mid:
		return t.Tier == 2 || t.has("sonnet", "flash", "sol", "medium", Mid) && !t.has("lite")
	}
	return strings.EqualFold(t.Worker, name) || t.has(name)
}

// has reports whether any of names is in the model's name as whole words.
func (t Target) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(words(t.Model), words(name)) })
}

func words(name string) string {
	separates := func(r rune) bool { return strings.ContainsRune(" -_/:@[]", r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(name), separates), " ") + " "
}

// For returns the entries that apply to a target.
func (c Catalogue) For(t Target) Catalogue {
	return slices.DeleteFunc(slices.Clone(c), func(e Entry) bool { return !t.Is(e.Model) })
}

// Countermeasures returns as many whole countermeasures as fit in limit bytes.
// The newest come first, since they answer what is going wrong now.
func (c Catalogue) Countermeasures(limit int) []string {
	var chosen []string
	for _, e := range slices.Backward(c) {
		if cost := len(e.Countermeasure) + 1; cost <= limit && !slices.Contains(chosen, e.Countermeasure) {
			chosen, limit = append(chosen, e.Countermeasure), limit-cost
		}
	}
	return chosen
}
