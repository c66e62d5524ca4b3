package signal

import (
	"iter"

	"fulcrum/router/internal/flat"
)

// A Signal is one fact about a prompt.
type Signal struct {
	Key  flat.Key
	Kind Kind
	// Literal says that the fact is about the words of one language, and not
	// about concepts, which all languages share.
	Literal bool
	// Terms are what the fact is about. The second may be nil, and both are
	// for a fact about the whole prompt.
	Terms [2]*Term
}

// A Kind is a family of signals.
type Kind uint8

// The kinds of signal. The head of a clause is its first term after openers
// such as "ok, can you": in a request, the main verb.
const (
	prior    Kind = iota // every prompt has it
	touches              // whether it touches a topic, with its length
	topicMix             // all the topics that it touches

	word     // any word
	stem     // its first letters
	ending   // its last letters
	phrase   // two words in a row
	concept  // any concept, negated or not
	inquired // a concept, in a question or not
	early    // a concept among the first terms
	pair     // two terms in a row
	chain    // two concepts with no other between them
	closer   // the last term of a clause
	opener   // its first
	opening  // its first three

	headOf   // the head of a clause, negated or not
	headForm // in a question, a request such as "can you", or neither
	headWord // as it is spelt
	mood     // with the "can you" or "I want" before it
	object   // with the first term after it
	governs  // with each concept after it
	follows  // with each of the heads before it

	first     // the head that comes first, after any "yes" or "no"
	firstForm // as headForm
	firstPair // with the term after it
)

// Commonness is the note on what counts for a route whatever the prompt says.
const Commonness = "how common the route is"

const topicsNote = "length, and topics present and absent"

// Note names the kinds that an explanation mentions, and is empty for the rest.
func (k Kind) Note() string {
	return [firstPair + 1]string{
		prior: Commonness, touches: topicsNote, topicMix: topicsNote,
		headOf: "heads a clause", first: "opens the request",
	}[k]
}

const (
	stemLength, endingLength = 4, 3
	earlyTerms               = 8
	recentHeads              = 3
)

type extractor struct {
	yield func(Signal) bool // nil once it has had enough
	terms int               // so far, without openers
	heads []*Term           // so far, those that are concepts
	first *Term
}

// Extract yields the signals of a prompt. One may occur more than once.
func Extract(clauses []Clause) iter.Seq[Signal] {
	return func(yield func(Signal) bool) {
		e := extractor{yield: yield}
		for _, c := range clauses {
			e.words(c)
			e.concepts(c)
			e.requests(c)
		}
		e.whole(clauses)
	}
}

func (e *extractor) emit(s Signal) {
	if e.yield != nil && !e.yield(s) {
		e.yield = nil
	}
}

// add notes a fact about up to two terms. Variant tells apart facts of one kind about the same terms.
func (e *extractor) add(kind Kind, variant flat.Key, a, b *Term) {
	s := Signal{Key: flat.Root.Byte(byte(kind)).Then(variant), Kind: kind, Terms: [2]*Term{a, b}}
	for _, t := range s.Terms {
		if t != nil {
			s.Key, s.Literal = s.Key.Then(t.key), s.Literal || t.Concept == ""
		}
	}
	e.emit(s)
}

// addLiteral notes a fact about the spelling of a term.
func (e *extractor) addLiteral(kind Kind, text flat.Key, t *Term) {
	e.emit(Signal{Key: flat.Root.Byte(byte(kind)).Then(text), Kind: kind, Literal: true, Terms: [2]*Term{t}})
}

// whole notes what no single word shows: above all, what the prompt does not mention.
func (e *extractor) whole(clauses []Clause) {
	const short, long = 7, 25
	var touched topic
	words := 0
	for t := range Terms(clauses) {
		touched, words = touched|t.topic(), words+len(t.Words)
	}
	length := flag(words >= short) + flag(words >= long)
	for t := editing; t <= chores; t <<= 1 {
		e.add(touches, flat.Key(t).Then(flag(touched&t != 0)).Then(length), nil, nil)
	}
	e.add(topicMix, flat.Key(touched), nil, nil)
	e.add(prior, 0, nil, nil)
}

func (e *extractor) words(c Clause) {
	before := flat.Root
	for i := range c.Terms {
		t := &c.Terms[i]
		for _, w := range t.Words {
			key := wordKey(w.Text).Then(flag(t.declined()))
			e.addLiteral(word, key, t)
			e.addLiteral(phrase, before.Then(key), t)
			if len(w.Text) >= stemLength {
				e.addLiteral(stem, flat.Hash(w.Text[:stemLength]).Then(flag(t.declined())), t)
				e.addLiteral(ending, flat.Hash(w.Text[len(w.Text)-endingLength:]), t)
			}
			before = key
		}
	}
}

func (e *extractor) concepts(c Clause) {
	var before, content *Term
	for i := range c.Terms {
		t := &c.Terms[i]
		if before != nil && (t.Concept != "" || before.Concept != "") {
			e.add(pair, 0, before, t)
		}
		before = t
		e.terms += int(flag(!t.opens()))
		if t.Concept == "" {
			continue
		}
		e.add(concept, flag(t.Negated), t, nil)
		e.add(inquired, flag(c.Question), t, nil)
		if e.terms <= earlyTerms {
			e.add(early, flag(t.Negated), t, nil)
		}
		if !t.opens() && !t.glue() {
			if content != nil {
				e.add(chain, 0, content, t)
			}
			content = t
		}
	}
	e.add(closer, flag(c.Question), before, nil)
	e.add(opener, flag(c.Question)+2*flag(c.Opens), &c.Terms[0], nil)
	if len(c.Terms) > 2 {
		e.add(opening, c.Terms[2].key, &c.Terms[0], &c.Terms[1])
	}
}

// requests finds the heads of a clause, which "and" or "can you" may give several.
func (e *extractor) requests(c Clause) {
	var head, asked *Term
	bare := false // nothing has followed the head yet
	for i := range c.Terms {
		switch t := &c.Terms[i]; {
		case t.asks():
			head, asked = nil, t
		case t.Is("and"):
			head = nil
		case t.opens():
		case head == nil:
			head, bare = t, true
			e.head(c, i, asked)
		case !t.glue():
			if bare {
				e.add(object, 0, head, t)
			}
			if bare = false; head.Concept != "" && t.Concept != "" {
				e.add(governs, 0, head, t)
			}
		}
	}
}

func (e *extractor) head(c Clause, i int, asked *Term) {
	t := &c.Terms[i]
	form := flag(c.Question) + 2*flag(asked != nil)
	e.add(headOf, flag(t.Negated), t, nil)
	e.add(headForm, form, t, nil)
	e.addLiteral(headWord, wordKey(t.Words[0].Text), t)
	if asked != nil {
		e.add(mood, 0, asked, t)
	}
	if t.Concept != "" && !t.glue() {
		for _, before := range e.heads[max(0, len(e.heads)-recentHeads):] {
			e.add(follows, 0, before, t)
		}
		e.heads = append(e.heads, t)
	}
	answers := t.Is("yes") || len(c.Terms) == 1 && (t.Is("not") || t.Words[0].Text == "no")
	if e.first != nil || answers {
		return
	}
	e.first = t
	e.add(first, flag(t.Negated), t, nil)
	e.add(firstForm, form, t, nil)
	if i+1 < len(c.Terms) {
		e.add(firstPair, 0, t, &c.Terms[i+1])
	}
}

func flag(set bool) flat.Key {
	if set {
		return 1
	}
	return 0
}
