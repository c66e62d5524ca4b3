// Package model is a small classifier whose weights are read in place.
//
// Each signal votes for the routes directly, and also feeds a few detectors. A
// detector adds up the signals of one clause and keeps its strongest clause, so
// "it is still broken" counts as much in a long prompt as it does alone.
package model

import (
	"iter"
	"math"

	"fulcrum/router/internal/flat"
	"fulcrum/router/internal/signal"
)

const (
	// Routes is the number of routes that a model chooses among.
	Routes = 7
	// Detectors is the number of detectors.
	Detectors = 16
	// Step is the weight that a byte of 1 stands for.
	Step = 1.0 / 64
	// trust discounts the log odds, because people are harder to read than the corpus is.
	trust = 0.55
	// Votes is the key of what each detector, in turn, counts for each route.
	Votes flat.Key = 0
)

// Scores holds a number for each route.
type Scores [Routes]float64

// A Model maps the key of a signal to a signed byte for each route and then each detector.
type Model flat.Table

// Scale is how much each of a prompt's n signals votes, so that a long prompt
// is not surer merely for being long.
func Scale(n int) float64 {
	const typical, fewest = 50, 10
	return math.Sqrt(typical / float64(max(n, fewest)))
}

// A tally is the sum of some signals' bytes.
type tally [Routes + Detectors]int

// Score returns the log odds that each route is right. If witness is not nil,
// it is told each signal's share of them.
func (m Model) Score(signals iter.Seq[signal.Signal], witness func(signal.Signal, Scores)) Scores {
	var total, clause tally
	var strongest [Detectors]int
	at, n := 0, 0
	endClause := func() {
		for d := range strongest {
			if clause[Routes+d] > total[Routes+d] {
				total[Routes+d], strongest[d] = clause[Routes+d], at
			}
		}
		clause = tally{}
	}
	for h := range m.hits(signals) {
		if h.Clause != at {
			endClause()
			at = h.Clause
		}
		if h.addTo(&clause, Routes, len(clause)); h.first {
			h.addTo(&total, 0, Routes)
			n++
		}
	}
	endClause()
	if witness == nil {
		return m.scores(total, n)
	}
	for h := range m.hits(signals) {
		var share tally
		if h.first {
			h.addTo(&share, 0, Routes)
		}
		for d, clause := range strongest {
			if clause == h.Clause && total[Routes+d] > 0 {
				h.addTo(&share, Routes+d, Routes+d+1)
			}
		}
		witness(h.Signal, m.scores(share, n))
	}
	return m.scores(total, n)
}

func (m Model) scores(t tally, n int) (s Scores) {
	votes, _ := flat.Table(m).Get(Votes)
	for route := range s {
		detected := 0
		for d, strength := range t[Routes:] {
			detected += strength * int(int8(votes[d*Routes+route]))
		}
		s[route] = (float64(t[route])*Scale(n) + float64(detected)*Step) * Step * trust
	}
	return s
}

// A hit is a signal that the model knows.
type hit struct {
	signal.Signal
	weights string
	first   bool // no earlier clause had it
}

func (h hit) addTo(t *tally, from, to int) {
	for i := from; i < to; i++ {
		t[i] += int(int8(h.weights[i]))
	}
}

// hits yields each known signal once for each clause that has it.
func (m Model) hits(signals iter.Seq[signal.Signal]) iter.Seq[hit] {
	return func(yield func(hit) bool) {
		lastIn := make(map[flat.Key]int32, 128)
		for s := range signals {
			weights, known := flat.Table(m).Get(s.Key)
			last, seen := lastIn[s.Key]
			if !known || s.Key == Votes || seen && int(last) == s.Clause {
				continue
			}
			lastIn[s.Key] = int32(s.Clause)
			if !yield(hit{s, weights, !seen}) {
				return
			}
		}
	}
}

// Best returns the index of the highest score.
func (s Scores) Best() int {
	best := 0
	for route, score := range s {
		if score > s[best] {
			best = route
		}
	}
	return best
}

// Chances turns log odds into probabilities. Two routes may both be right, so they need not add up to 1.
func (s Scores) Chances() Scores {
	for route, score := range s {
		if s[route] = 1 / (1 + exp(-math.Abs(score))); score < 0 {
			s[route] = 1 - s[route]
		}
	}
	return s
}

// exp approximates math.Exp below zero. Unlike it, it gives the same bits on
// every processor, so that the generated weights do.
func exp(x float64) float64 {
	const halvings = 16
	y := 1 / (1 - float64(x/(1<<halvings)))
	for range halvings {
		y = float64(y * y)
	}
	return y
}
