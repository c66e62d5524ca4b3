package compress

import (
	"slices"

	"fulcrum/internal/prose"
)

// A Switch is a user's request to change the reply style, or to turn all of
// Fulcrum off or on.
type Switch struct {
	Fulcrum bool  // it is about Fulcrum as a whole
	On      bool  // false is off
	Level   Level // the level, if one was named
	Alone   bool  // the prompt asks for nothing else
}

// Requested returns the last switch that a prompt asks for. A request is a
// remark made of nothing but the words that senseOf knows, in any order, so
// that talk about terse mode changes nothing.
func Requested(prompt prose.Text) (s Switch, found bool) {
	alone, firm := true, false
	for clauses := prompt.Clauses; len(clauses) > 0; {
		end := 1
		for end < len(clauses) && !clauses[end].Opens {
			end++
		}
		for _, r := range remarks(clauses[:end]) {
			if request, ok := r.request(); ok && (r.firm() || !firm) {
				s, found, firm = request, true, r.firm()
			}
			alone = alone && !r.other
		}
		clauses = clauses[end:]
	}
	s.Alone = alone
	return s, found && (firm || alone)
}

// A remark is a clause, or the part of one on either side of an "and".
type remark struct {
	sense
	negated, question bool
	other             bool // it is about something else
}

func (s sense) has(senses sense) bool { return s&senses != 0 }

// remarks reads one sentence.
func remarks(sentence []prose.Clause) (all []remark) {
	for i, clause := range sentence {
		for words := clause.Words; len(words) > 0; {
			end := slices.IndexFunc(words, func(w prose.Word) bool { return joins(w.Text) })
			if end < 0 {
				end = len(words)
			}
			r := read(words[:end])
			r.other = r.sense == 0 && len(clause.Words) > 1 // a word by itself is an interjection
			r.question = clause.Question && i == len(sentence)-1
			if last := len(all) - 1; last >= 0 && all[last].sense != 0 && r.completes(all[last]) {
				r.sense, all = r.sense|all[last].sense, all[:last]
			}
			all, words = append(all, r), words[min(end+1, len(words)):]
		}
		if first, last := clause.Words[0], clause.Words[len(clause.Words)-1]; cites(last.Text) || supposes(first.Text) && read(clause.Words).sense == 0 {
			return []remark{{other: true}}
		}
	}
	return all
}

// completes reports whether a remark and the one before are one request:
// "terse mode: ultra", "fulcrum, turn it off", "from now on, be brief".
func (r remark) completes(before remark) bool {
	return !before.negated && !before.has(verbs&^lasting|levels) && r.sense != 0 && (r.has(on|off|levels) || before.has(lasting))
}

// read returns an empty remark if any of the words has no place in a request.
func read(words []prose.Word) (r remark) {
	for at := 0; at < len(words); {
		s, length := firstSense(words[at:])
		switch {
		case s == 0, s == foreign, words[0].Negated:
			return remark{}
		case at == 0 && words[0].Text == "para": // "stop" here, and elsewhere "to"
			s |= off
		case s.has(levels | terse | short): // in "from normal to ultra", the last counts
			r.sense &^= normal
		}
		if s.has(levels) {
			r.sense &^= levels | vague
		}
		r.sense, r.negated = r.sense|s, r.negated || words[at].Negated
		at += length
	}
	return r
}

// firstSense reads the longest phrase that words start with.
func firstSense(words []prose.Word) (s sense, length int) {
	phrase := make([]byte, 0, 64)
	for i, word := range words[:min(len(words), longestPhrase)] {
		phrase = append(append(phrase, ' '), word.Text...)
		if found := senseOf(string(phrase[1:])); found != 0 {
			s, length = found, i+1
		}
	}
	return s, length
}

func (r remark) aboutStyle() bool {
	return r.has(terse) && (r.has(verbs|levels|mode|normal|polite) || r.negated) ||
		r.has(mode) && (r.has(short|normal) || r.has(levels) && !r.has(vague)) ||
		r.has(replies) && r.has(short|normal) && r.has(verbs) ||
		r.has(short) && r.has(lasting) ||
		r.has(fulcrum) && r.has(levels)
}

// firm reports whether the remark is more than a name, such as "normal mode",
// which among other words may be an item in a list.
func (r remark) firm() bool {
	return r.has(verbs) || r.negated || r.has(levels) && r.has(terse|short|fulcrum)
}

func (r remark) request() (s Switch, ok bool) {
	s.Fulcrum = !r.aboutStyle()
	switch {
	case s.Fulcrum && (!r.has(fulcrum) || !r.has(on|off|again) && !r.negated),
		r.question && !r.has(polite),
		r.has(on) && r.has(off),
		// "Don't use terse mode" turns it off; "don't turn it off" asks for nothing.
		r.negated && r.has(on|off|change|normal|levels):
		return s, false
	case r.negated, r.has(off | normal):
		return s, true
	case r.has(lite):
		s.Level = Lite
	case r.has(full):
		s.Level = Full
	case r.has(ultra):
		s.Level = Ultra
	}
	s.On = true
	return s, true
}
