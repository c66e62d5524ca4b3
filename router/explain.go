package router

import (
	"cmp"
	"slices"
	"strings"

	"fulcrum/internal/prose"
	"fulcrum/router/internal/model"
	"fulcrum/router/internal/signal"
)

// An Explanation is a Decision with its grounds.
type Explanation struct {
	Decision
	// Rule is what settled the route, if the model did not.
	Rule string `json:"rule,omitempty"`
	// Chances are the model's routes, the likeliest first.
	Chances []Chance `json:"chances,omitempty"`
	// Evidence adds up to the lead of the likeliest route over the next.
	Evidence []Evidence `json:"evidence,omitempty"`
}

// A Chance is the probability of a route.
type Chance struct {
	Route  Route   `json:"route"`
	Chance float64 `json:"chance"`
}

// Evidence is what some words, or the prompt's shape, count for.
type Evidence struct {
	Words   string   `json:"words,omitempty"`
	Concept string   `json:"concept,omitempty"`
	Signals []string `json:"signals,omitempty"` // such as "negated" or "main verb"
	Weight  float64  `json:"weight"`            // in log odds
}

// Explain is Route with the grounds of its decision.
func (r Router) Explain(prompt prose.Text, previous Route) Explanation {
	why := &grounds{}
	why.Decision = r.decide(prompt, previous, why)
	return why.Explanation
}

// grounds gathers an Explanation while a decision is made. A nil one gathers nothing.
type grounds struct {
	Explanation
	parts []*part
}

// A part is the sum of the weights that are about one term, or one fact about the whole prompt.
type part struct {
	term   *signal.Term
	notes  []string
	scores model.Scores
}

func (g *grounds) rule(what string, words []prose.Word) {
	if g != nil {
		g.Rule = `"` + spell(words) + `": ` + what
	}
}

func (g *grounds) add(note string, scores model.Scores) {
	if g != nil {
		g.credit(nil, note, scores, 1)
	}
}

func (g *grounds) witness() func(signal.Signal, model.Scores) {
	if g == nil {
		return nil
	}
	return func(s signal.Signal, scores model.Scores) {
		if s.Terms[1] == nil {
			g.credit(s.Terms[0], s.Kind.Note(), scores, 1)
			return
		}
		for _, term := range s.Terms {
			g.credit(term, "", scores, 0.5)
		}
	}
}

func (g *grounds) credit(term *signal.Term, note string, scores model.Scores, share float64) {
	i := slices.IndexFunc(g.parts, func(p *part) bool { return p.term == term && (term != nil || p.notes[0] == note) })
	if i < 0 {
		i, g.parts = len(g.parts), append(g.parts, &part{term: term})
	}
	p := g.parts[i]
	if note != "" && !slices.Contains(p.notes, note) {
		p.notes = append(p.notes, note)
	}
	for route, score := range scores {
		p.scores[route] += share * score
	}
}

// weighed turns the parts into evidence, now that the two likeliest routes are known.
func (g *grounds) weighed(chances model.Scores) {
	if g == nil {
		return
	}
	routes := BuiltIn()
	for i, route := range routes {
		g.Chances = append(g.Chances, Chance{route, chances[i]})
	}
	slices.SortStableFunc(g.Chances, func(a, b Chance) int { return cmp.Compare(b.Chance, a.Chance) })
	best, next := slices.Index(routes, g.Chances[0].Route), slices.Index(routes, g.Chances[1].Route)
	for _, p := range g.parts {
		e := Evidence{Signals: p.notes, Weight: round(p.scores[best] - p.scores[next])}
		if p.term != nil {
			e.Words = spell(p.term.Words)
			if p.term.Words[0].Own() {
				e.Concept = p.term.Concept
			}
			if p.term.Negated {
				e.Signals = append(e.Signals, "negated")
			}
		}
		g.Evidence = append(g.Evidence, e)
	}
	slices.SortStableFunc(g.Evidence, func(a, b Evidence) int { return cmp.Compare(b.Weight, a.Weight) })
	for i := range g.Chances {
		g.Chances[i].Chance = round(g.Chances[i].Chance)
	}
}

func spell(words []prose.Word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.Text
	}
	return strings.Join(texts, " ")
}
