// Package signal turns a prompt into the signals that the router weighs. The
// generator fits weights to the same signals.
package signal

import (
	"iter"
	"slices"

	"fulcrum/internal/prose"
	"fulcrum/router/internal/flat"
	"fulcrum/router/internal/lexicon"
)

// A Term is a trigger, a placeholder or any other single word.
type Term struct {
	Concept string       // empty for a word that is no trigger
	Words   []prose.Word // with their typos mended
	Negated bool
	key     flat.Key // of the concept, or else of the word
}

// A Clause is a clause of the prompt, read as terms.
type Clause struct {
	prose.Clause // with its typos mended
	Terms        []Term
}

// Read finds the terms of a prompt. The user's triggers win over the built-in ones.
func Read(prompt prose.Text, builtIn, user lexicon.Lexicon) []Clause {
	size := 0
	for _, c := range prompt.Clauses {
		size += len(c.Words)
	}
	clauses := make([]Clause, len(prompt.Clauses))
	words, terms := make([]prose.Word, size), make([]Term, size)
	for i, c := range prompt.Clauses {
		typed := c.Words
		c.Words, words = words[:len(typed)], words[len(typed):]
		for j, w := range typed {
			c.Words[j] = prose.Word{Text: lexicon.Mend(w.Text, user, builtIn), Negated: w.Negated}
		}
		n, negated := 0, false
		for j := 0; j < len(c.Words); n++ {
			term := readTerm(c.Words[j:], negated, builtIn, user)
			negated = negated || term.Concept == "not" // in a language that prose does not know
			terms[n] = term
			j += len(term.Words)
		}
		clauses[i], terms = Clause{Clause: c, Terms: terms[:n]}, terms[n:]
	}
	return clauses
}

func readTerm(words []prose.Word, negated bool, builtIn, user lexicon.Lexicon) Term {
	concept, length := words[0].Text, 1
	if words[0].Own() {
		concept, length = builtIn.Match(lexicon.Concepts, words)
		if theirs, n := user.Match(lexicon.Concepts, words); n > 0 {
			concept, length = theirs, n
		}
	}
	term := Term{Concept: concept, Words: words[:max(length, 1)], Negated: negated || words[0].Negated, key: wordKey(words[0].Text)}
	if concept != "" {
		term.key = flat.Hash(concept).Then(flag(term.declined()))
	}
	return term
}

// wordKey gives all numbers one key.
func wordKey(word string) flat.Key {
	if isNumber(word) {
		return flat.Hash("0")
	}
	return flat.Hash(word)
}

func isNumber(word string) bool { return word[0] <= '9' }

// Is reports whether the term expresses one of the concepts.
func (t *Term) Is(concepts ...string) bool { return slices.Contains(concepts, t.Concept) }

// opens reports whether a request may follow the term: "ok", "now", "can you".
func (t *Term) opens() bool { return t.asks() || t.Is("filler", "praise", "now", "and", "but") }

func (t *Term) asks() bool { return t.Is("polite", "wish", "lets") }

// glue reports whether the term only holds other words together.
func (t *Term) glue() bool {
	if word := t.Words[0].Text; t.Concept == "" {
		return len(word) <= 2 && !isNumber(word) || word == "que"
	}
	return t.Is("the", "a", "to", "in", "of", "with")
}

// declined reports whether the term names a job and is negated. It then shares
// no signal with a request for that job.
func (t *Term) declined() bool {
	return t.Negated && t.Is("review", "check", "propose", "diagnose", "fix", "study", "explain", "swap", "rework", "apply")
}

// A topic is a family of concepts, or a set of them.
type topic uint8

const (
	editing topic = 1 << iota
	faults
	questions
	scrutiny
	planning
	chores
)

func (t *Term) topic() topic {
	switch t.Concept {
	case "add", "create", "apply", "behave", "rework", "make", "change", "update", "swap", "remove", "resize", "move", "should":
		return editing
	case "error", "problem", "broken", "symptom", "still", "diagnose", "fails_to", prose.Trace:
		return faults
	case "why", "where", "what", "how", "whether", "explain", "find":
		return questions
	case "review", "check", "study":
		return scrutiny
	case "propose", "design", "overhaul":
		return planning
	case "git", "run", "proceed":
		return chores
	}
	return 0
}

// Terms yields the terms of all the clauses.
func Terms(clauses []Clause) iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		for _, c := range clauses {
			for i := range c.Terms {
				if !yield(&c.Terms[i]) {
					return
				}
			}
		}
	}
}
