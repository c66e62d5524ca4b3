package review

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"fulcrum/internal/prose"
)

const (
	negations = "no not never t cannot without missing lacks lack lacking nothing nao nunca sem falta faltam nenhum nenhuma"
	// articles, with the auxiliaries, are what a cue looks past.
	articles = "a an the its s is are was were be been being has have do does don doesn isn aren get gets ever properly" +
		" o os as um uma e sao foi esta sendo de da dos das"
	// filler is the words that any remark may hold.
	filler = "no this that these those it had of to in on at by for from with and or but if when so then than which there here" +
		" can could may might will would should must any all into because bug issue problem possible potential function" +
		" method code line variable value cause causes lead leads use uses used using que se em na por para com ou quando pode funcao"
)

// A meaning is what a remark says, in a form that can be compared.
type meaning struct {
	kinds, hints []string
	// logic means that it is about a wrong result, for all that its words show.
	logic bool
	stems map[string]float64 // with their weights, as a vector of length 1
}

func meaningOf(r Remark) meaning {
	m := meaning{logic: true, stems: weigh(r)}
	text := spaced(r.Kind + " " + r.Problem + " " + r.keywords)
	for name, k := range kinds() {
		if name == r.Kind || slices.ContainsFunc(k.Says, func(c cue) bool { return c.in(text) }) {
			m.kinds, m.logic = append(m.kinds, name), m.logic && k.Logic
		} else if k.Hints.in(text) {
			m.hints = append(m.hints, name)
		}
	}
	return m
}

// likeness is the cosine of two meanings' words, raised or lowered by what
// their kinds show.
func (m meaning) likeness(other meaning) float64 {
	const sameKind, probable, otherKind = 0.5, 0.27, -0.2
	cosine := 0.0
	for stem, weight := range m.stems {
		cosine += weight * other.stems[stem]
	}
	hints, hinted := overlap(m.hints, other.kinds), overlap(m.kinds, other.hints)
	switch bothKnown := len(m.kinds) > 0 && len(other.kinds) > 0; {
	case overlap(m.kinds, other.kinds):
		return cosine + sameKind
	case hints && hinted, !bothKnown && (hints || hinted || m.logic && other.logic):
		return cosine + probable // nothing tells them apart, so the place decides
	case bothKnown && !hints && !hinted:
		return cosine + otherKind
	}
	return cosine
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

func weigh(r Remark) map[string]float64 {
	// Two remarks on one line often name the same variables whatever they say of them.
	const nameWeight = 0.4
	weights, names := map[string]float64{}, stems(r.code+" "+r.File)
	for _, stem := range stems(r.Problem + " " + r.keywords + " " + r.Fix) {
		if weights[stem] = 1; slices.Contains(names, stem) {
			weights[stem] = nameWeight
		}
	}
	length := 0.0
	for _, weight := range weights {
		length = math.Hypot(length, weight)
	}
	for stem := range weights {
		weights[stem] /= length
	}
	return weights
}

// words folds text for the cues: no articles, and every negation as "no".
func words(text string) []string {
	var kept []string
	for _, word := range prose.Words(text) {
		if prose.Among(word, negations) {
			kept = append(kept, "no")
		} else if !prose.Among(word, articles) {
			kept = append(kept, word)
		}
	}
	return kept
}

func spaced(text string) string { return " " + strings.Join(words(text), " ") + " " }

func stems(text string) []string {
	var all []string
	for _, word := range words(text) {
		if !prose.Among(word, filler) {
			env := snowballstem.NewEnv(word)
			english.Stem(env)
			all = append(all, fmt.Sprintf("%.6s", env.Current())) // six letters also serve for Portuguese
		}
	}
	return all
}
