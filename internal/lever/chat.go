package lever

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/prose"
)

// The words of a verdict, in English and Portuguese.
const (
	confirming = " confirm confirmed confirming confirmo confirma confirmar confirmado confirmada confirmados confirmei "
	rejecting  = " reject rejected rejecting rejeito rejeita rejeitar rejeitado rejeitada rejeitados rejeitei "
	// filler can stand beside a verdict without changing it.
	filler = " i we ok okay yes yeah so then now also and both is are please thanks the criterion criteria lever fulcrum of on for in hereby" +
		" continue proceed go ahead eu sim segue siga continua entao agora tambem e esta estao pode por favor obrigado obrigada o a os criterio criterios do da no na alavanca "
	// hedges make the rest of their sentence a condition or someone else's words.
	hedges = " if unless when once after before until later maybe says said say type typed write wrote example never not dont" +
		" se caso quando depois antes ate assim talvez diz disse digite digitar escreva exemplo nunca nao "
)

// A verdict is the user's word on a criterion.
type verdict struct {
	id        string
	confirmed bool
	reason    string
}

// verdicts finds those in a prompt, and the number of the lever if they name it.
//
// "confirm C3" must be a whole clause, since "confirm C3 works" asks the agent
// to look. What follows "reject C3" is its reason.
func verdicts(prompt prose.Text) (found []verdict, ref string) {
	verb, hedged := "", false
	for i, clause := range prompt.Clauses {
		if clause.Opens {
			verb, hedged = "", false
		}
		said := readClause(clause, verb)
		following := prompt.Clauses[min(i+1, len(prompt.Clauses)-1)]
		qualified := !following.Opens && prose.Among(following.Words[0].Text, hedges)
		confirmed := prose.Among(said.verb, confirming)
		if verb = said.verb; verb == "" || clause.Question || hedged || confirmed && (said.more || qualified) {
			verb, said.ids = "", nil
		}
		for _, id := range said.ids {
			v := verdict{id: strings.ToUpper(id), confirmed: confirmed}
			if !confirmed {
				v.reason = textAfter(prompt.Raw, said.ids[len(said.ids)-1])
			}
			found, ref = append(found, v), cmp.Or(said.ref, ref)
		}
		if said.more || len(said.ids) == 0 {
			verb = ""
			hedged = hedged || slices.ContainsFunc(clause.Words, func(w prose.Word) bool { return prose.Among(w.Text, hedges) }) && len(said.ids) == 0
		}
	}
	return found, ref
}

// A saying is the start of a clause, as far as it reads as a verdict.
type saying struct {
	verb, ref string
	ids       []string
	more      bool // other words follow
}

// readClause takes the verb of the clause before, which carries over a comma to more ids.
func readClause(clause prose.Clause, carried string) (s saying) {
	for _, w := range clause.Words {
		switch word := w.Text; {
		case w.Negated:
			s.more = true
		case s.verb == "" && (prose.Among(word, confirming) || prose.Among(word, rejecting)):
			s.verb = word
		case strings.HasPrefix(word, "c") && isPositive(word[1:]):
			s.ids = append(s.ids, word)
		case isPositive(strings.TrimPrefix(word, "#")) && (len(s.ids) == 0 || clause.Index("lever "+word) >= 0):
			s.ref = word
		case !prose.Among(word, filler):
			s.more = true
		}
		if s.more {
			return s
		}
	}
	s.verb = cmp.Or(s.verb, carried)
	return s
}

// textAfter returns the rest of the first line that rejects id.
func textAfter(raw, id string) string {
	isMark := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for line := range strings.Lines(raw) {
		words := strings.Fields(line)
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(strings.TrimFunc(word, isMark), id) })
		if i >= 0 && strings.Contains(strings.ToLower(line), "reje") {
			if i+1 < len(words) && prose.Among(strings.ToLower(strings.TrimFunc(words[i+1], isMark)), rejecting) {
				i++
			}
			rest := strings.TrimLeft(strings.Join(words[i+1:], " "), "-–—:,. ")
			return strings.ToValidUTF8(rest[:min(len(rest), maxSentence/2)], "")
		}
	}
	return ""
}

// Hear applies the verdicts in what the user typed to the lever that they
// name, or else the one in the folder driven, or else the only one in dir's
// project that they fit. It returns that lever, if any, and a line on each verdict applied.
func Hear(dir, driven string, prompt prose.Text) (l *Lever, applied []string, err error) {
	found, ref := verdicts(prompt)
	if len(found) == 0 {
		return nil, nil, nil
	}
	if l, err = addressee(dir, driven, ref, found[0].id); l == nil {
		return nil, nil, err
	}
	for _, v := range found {
		if failed := l.Judge(v.id, v.confirmed, v.reason); failed != nil {
			err = errors.Join(err, failed)
		} else {
			applied = append(applied, v.id+" "+judged(v.confirmed))
		}
	}
	return l, applied, err
}

func addressee(dir, driven, ref, id string) (*Lever, error) {
	if ref != "" {
		return Find(dir, ref)
	}
	takesVerdicts := func(dir string) bool {
		s, _ := record.Glance(dir)
		return s.Step == record.Do || s.Step == record.Check
	}
	if takesVerdicts(driven) {
		return Open(driven)
	}
	folder := folder(dir)
	all, _ := names(folder) // with no levers, the words were about something else
	var fitting []*Lever
	for _, name := range all {
		if !takesVerdicts(filepath.Join(folder, name)) {
			continue
		}
		if l, err := Open(filepath.Join(folder, name)); err == nil && slices.Contains(idsOf(l.Waiting()), id) {
			fitting = append(fitting, l)
		}
	}
	switch len(fitting) {
	case 0:
		return nil, nil
	case 1:
		return fitting[0], nil
	}
	return nil, fmt.Errorf(`more than one lever waits on %s: say which, as in "confirm %[1]s of lever %d"`, id, fitting[0].ID)
}
