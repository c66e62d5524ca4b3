package rules

import "fulcrum/internal/prose"

// imperative rewrites as plain orders the other ways of giving one: "try
// pushing", "get it merged", "it works so push".
func imperative(words []prose.Word) sentence {
	s := make(sentence, len(words))
	for i, w := range words {
		s[i] = word{w, i == 0}
	}
	fresh := false  // a clause has begun that an earlier negation does not reach
	caused := false // "get it committed" goes on: "and pushed"
	for i := range s {
		switch {
		case s.is(i, "so") && s.is(i+1, "just please go push merge commit") && !s.is(i-1, "e eu ele ela"):
			s[i].opens, fresh = true, true
		case s.is(i, "not dont never no without"):
			fresh = false
		case s.is(i, "n") && s.is(i-1, "commit"):
			s[i].Text = "and"
		case s.is(i, "pushing merging") && s.is(i-1, "try mind by"), caused && s.is(i-1, "and"):
			s[i].Text = stem(s[i].Text)
		case s.is(i, "committed pushed merged"):
			caused = s.uncause(i)
		}
		s[i].Negated = s[i].Negated && !fresh
	}
	return s
}

// uncause turns "get it pushed" into "now push it", if the participle at i ends such a phrase.
func (s sentence) uncause(i int) bool {
	at := i
	for at > 0 && (s.is(at-1, "it this that everything the these changes pr") || isNumber(s[at-1].Text)) {
		at--
	}
	switch {
	case at == i:
		return false
	case s.is(at-1, "need want") && s.is(at-2, "i"):
		s[at-2].Text = "now"
	case !s.is(at-1, "get"):
		return false
	}
	participle := s[i]
	copy(s[at+1:], s[at:i])
	s[at-1].Text, s[at] = "now", participle
	s[at].Text = stem(participle.Text)
	return true
}

func stem(word string) string {
	switch word {
	case "pushing", "pushed":
		return "push"
	case "merging", "merged":
		return "merge"
	case "committed":
		return "commit"
	}
	return word
}
