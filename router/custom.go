package router

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"fulcrum/internal/prose"
	"fulcrum/internal/suggest"
	"fulcrum/router/internal/lexicon"
	"fulcrum/router/internal/signal"
)

// A Rule is what a user's [routes.NAME] table says about one route.
type Rule struct {
	Triggers []string `toml:"triggers" json:"triggers,omitempty"`
	Mute     []string `toml:"mute" json:"mute,omitempty"`
	Agent    string   `toml:"agent" json:"agent,omitempty"`
}

// A Language is a user's trigger table.
type Language struct {
	Name string // how errors name it, such as the file's path
	TOML []byte
}

// Custom is a user's rules and languages, compiled. The empty value has none.
type Custom string

// Compile checks a user's rules and languages and flattens them. What is wrong
// is left out and named in the error; the rest is in force.
func Compile(rules map[Route]Rule, languages []Language) (Custom, error) {
	var b lexicon.Builder
	var errs []error
	routes := Names(BuiltIn())
	for _, route := range slices.Sorted(maps.Keys(rules)) {
		name, rule := strings.ToLower(string(route)), rules[route]
		if err := rule.check(name); err != nil {
			errs = append(errs, fmt.Errorf("routes.%s: %w", name, err))
			continue
		}
		if !slices.Contains(routes, name) {
			routes = append(routes, name)
			b.Declare(name)
		}
		errs = append(errs, within("routes.", rule.compile(&b, name))...)
	}
	for _, language := range languages {
		errs = append(errs, within(language.Name+": ", language.compile(&b, routes))...)
	}
	b.AddSpellings(nil)
	const shown = 10
	return Custom(b.Lexicon()), errors.Join(errs[:min(len(errs), shown)]...)
}

func (r Rule) check(name string) error {
	builtIn := Names(BuiltIn())
	switch {
	case r.Agent != "" && Route(name) == Direct:
		return errors.New("this route is the main agent's: remove its agent")
	case r.Agent != "" || slices.Contains(builtIn, name):
		return nil
	}
	if meant := suggest.Closest(name, builtIn); meant != "" {
		return fmt.Errorf("a new route needs an agent: did you mean %q?", meant)
	}
	return errors.New(`a new route needs an agent: add agent = "NAME"`)
}

func (r Rule) compile(b *lexicon.Builder, route string) []error {
	if r.Agent != "" {
		b.Set(lexicon.Agents, route, r.Agent)
	}
	return append(b.Add(lexicon.Routes, route, r.Triggers), b.Add(lexicon.Muted, route, r.Mute)...)
}

// compile adds a table whose keys are concepts, or routes for triggers that win.
func (l Language) compile(b *lexicon.Builder, routes []string) (errs []error) {
	table, err := lexicon.ParseTable(string(l.TOML))
	if err != nil {
		return []error{err}
	}
	concepts := triggers.Names()
	for key, phrases := range table.All() {
		switch {
		case slices.Contains(concepts, key):
			errs = append(errs, b.Add(lexicon.Concepts, key, phrases)...)
		case slices.Contains(routes, key):
			errs = append(errs, b.Add(lexicon.Routes, key, phrases)...)
		default:
			errs = append(errs, suggest.Unknown("concept", key, slices.Concat(concepts, routes)))
		}
	}
	return errs
}

func within(place string, errs []error) []error {
	for i, err := range errs {
		errs[i] = fmt.Errorf("%s%w", place, err)
	}
	return errs
}

// Agent returns the user's agent for a route, or "".
func (c Custom) Agent(route Route) string {
	agent, _ := c.lexicon().Get(lexicon.Agents, string(route))
	return agent
}

// Routes lists the built-in routes, then the user's.
func (c Custom) Routes() []Route {
	routes := BuiltIn()
	for _, name := range c.lexicon().Names() {
		routes = append(routes, Route(name))
	}
	return routes
}

func (c Custom) lexicon() lexicon.Lexicon { return lexicon.Lexicon(c) }

// triggered returns the route of the user's longest trigger that is neither
// negated nor muted, and its words. Of equal ones the first wins.
func (c Custom) triggered(clauses []signal.Clause) (route Route, words []prose.Word) {
	for name, found := range c.matches(lexicon.Routes, clauses) {
		if len(found) > len(words) && !found[0].Negated && c.muted(Route(name), clauses) == nil {
			route, words = Route(name), found
		}
	}
	return route, words
}

// muted returns the words that keep a prompt from a route, or nil.
func (c Custom) muted(route Route, clauses []signal.Clause) []prose.Word {
	for routes, words := range c.matches(lexicon.Muted, clauses) {
		if slices.Contains(strings.Fields(routes), string(route)) {
			return words
		}
	}
	return nil
}

func (c Custom) matches(shelf lexicon.Shelf, clauses []signal.Clause) iter.Seq2[string, []prose.Word] {
	return func(yield func(string, []prose.Word) bool) {
		for _, clause := range clauses {
			for i := range clause.Words {
				if value, n := c.lexicon().Match(shelf, clause.Words[i:]); n > 0 && !yield(value, clause.Words[i:i+n]) {
					return
				}
			}
		}
	}
}
