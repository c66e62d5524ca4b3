package router

import (
	"slices"

	"fulcrum/internal/prose"
	"fulcrum/router/internal/model"
	"fulcrum/router/internal/signal"
)

// followUp favours the debugger when a prompt that comes after a bug says that
// the bug is not gone: "still there", "nope", "same thing".
func followUp(scores *model.Scores, clauses []signal.Clause, why *grounds) {
	const (
		persists = 3.0 // outweighs any doubt, but not a plain request for something else
		bare     = 9.0 // alone, such words would mean nothing to route
	)
	var sign *signal.Term
	others := 0
	for t := range signal.Terms(clauses) {
		switch {
		case !t.Negated && t.Is("still", "broken", "symptom", "denial"):
			sign = t
		case t.Concept == "" || t.Is("praise", "yes", "proceed", "git", "run", "undo", "refuse"):
			others++
		}
	}
	if sign == nil {
		return
	}
	var bonus model.Scores
	debugger := slices.Index(BuiltIn(), Debugger)
	if bonus[debugger] = persists; others == 0 && len(clauses) <= 2 {
		bonus[debugger] = bare
	}
	scores[debugger] += bonus[debugger]
	why.add("follows a bug", bonus)
}

// declined returns the words with which a prompt turns a route down, as in
// "don't review it", unless it also asks for that route.
func declined(route Route, clauses []signal.Clause) (words []prose.Word) {
	var verbs []string
	switch route {
	case Reviewer:
		verbs = []string{"review", "check"}
	case Plan:
		verbs = []string{"propose", "spec", "design"}
	default:
		return nil
	}
	for _, c := range clauses {
		for _, t := range c.Terms {
			switch {
			case !t.Is(verbs...):
			case !t.Negated || c.Question:
				return nil
			case t.Is(verbs[0]):
				words = c.Words
			}
		}
	}
	return words
}
