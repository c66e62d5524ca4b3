// Package compress holds the reply styles: how short replies should be, the
// directive that asks for it, and the phrases with which a user changes it.
package compress

import "fulcrum/internal/suggest"

// A Level is how short replies are.
type Level string

// The levels, from the longest replies to the shortest.
const (
	Off   Level = "off"
	Lite  Level = "lite"
	Full  Level = "full"
	Ultra Level = "ultra"
)

// UnmarshalText accepts a level's name in any letter case.
func (l *Level) UnmarshalText(text []byte) error {
	names := []string{string(Off), string(Lite), string(Full), string(Ultra)}
	i, err := suggest.Exact("reply level", string(text), names)
	*l = Level(names[i])
	return err
}

const safeguards = " Keep code, paths, commands, errors, numbers and every negation exact." +
	" Commits, docs, tickets and warnings stay full prose. Reply in the user's language."

// Directive asks a model to reply at this level.
func (l Level) Directive() string {
	switch l {
	case Lite:
		return "Reply style lite: answer first, in short whole sentences, with no preamble, filler or recap." + safeguards
	case Full:
		return "Reply style full: answer first, in fragments; drop articles, hedges, preamble and recap." + safeguards
	case Ultra:
		return "Reply style ultra: findings only, one fact a line, in the fewest words that stay unambiguous." + safeguards
	}
	return "Reply style off: write normally."
}
