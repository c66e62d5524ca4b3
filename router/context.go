package router

import (
	"slices"

	"fulcrum/router/internal/model"
	"fulcrum/router/internal/signal"
)

// afterBug returns what a prompt gains for following a bug: the debugger is
// favoured when it says that the bug is not gone. "Yes" and "nope" gain
// nothing, since they may answer any question.
func afterBug(clauses []signal.Clause) (bonus model.Scores) {
	const (
		alone    = 10  // "still", "nothing", "na mesma": without the bug they would mean nothing
		withMore = 2.5 // settles a doubt, but yields to a plain request for something else
	)
	persists, unchanged, more := false, false, false
	for t := range signal.Terms(clauses) {
		switch {
		case t.Is("still", "broken", "symptom"):
			persists = persists || !t.Negated
		case t.Is("nothing"):
			unchanged = true
		case !t.Is("filler", "refuse", "again", "not", "the", "this", "is") && t.Words[0].Text != "no":
			more = true
		}
	}
	switch debugger := slices.Index(BuiltIn(), Debugger); {
	case !more && (persists || unchanged):
		bonus[debugger] = alone
	case persists:
		bonus[debugger] = withMore
	}
	return bonus
}
