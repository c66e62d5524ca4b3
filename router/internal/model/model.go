// Package model is a linear classifier whose weights are read in place.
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
	// Step is the weight that a byte of 1 stands for.
	Step = 1.0 / 64
	// trust discounts the votes, because people are harder to read than the corpus is.
	trust = 0.9
)

// Scores holds a number for each route.
type Scores [Routes]float64

// A Model maps the key of a signal to its votes: a signed byte for each route.
type Model flat.Table

// Scale is how much each of a prompt's n signals votes, so that a long prompt
// is not surer merely for being long.
func Scale(n int) float64 {
	const typical, fewest = 50, 30
	return math.Sqrt(typical / float64(max(n, fewest)))
}

// Score returns each route's score: a lead over another is in log odds. If
// witness is not nil, it is told each signal's share of the scores.
func (m Model) Score(signals iter.Seq[signal.Signal], witness func(signal.Signal, Scores)) Scores {
	var total tally
	n := 0
	for _, votes := range m.votes(signals) {
		total.add(votes)
		n++
	}
	if witness != nil {
		for s, votes := range m.votes(signals) {
			var share tally
			share.add(votes)
			witness(s, share.scores(n))
		}
	}
	return total.scores(n)
}

// votes yields each signal that the model knows, once.
func (m Model) votes(signals iter.Seq[signal.Signal]) iter.Seq2[signal.Signal, string] {
	return func(yield func(signal.Signal, string) bool) {
		seen := make(map[flat.Key]bool, 128)
		for s := range signals {
			votes, known := flat.Table(m).Get(s.Key)
			if !known || seen[s.Key] {
				continue
			}
			seen[s.Key] = true
			if !yield(s, votes) {
				return
			}
		}
	}
}

// A tally is the sum of some signals' votes.
type tally [Routes]int

func (t *tally) add(votes string) {
	for route := range t {
		t[route] += int(int8(votes[route]))
	}
}

// scores weighs the tally as part of a prompt that has n signals.
func (t *tally) scores(n int) (s Scores) {
	for route, sum := range t {
		s[route] = float64(sum) * Scale(n) * Step * trust
	}
	return s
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

// Chances turns scores into probabilities that add up to 1.
func (s Scores) Chances() Scores {
	best, sum := s[s.Best()], 0.0
	for route, score := range s {
		s[route] = math.Exp(score - best)
		sum += s[route]
	}
	for route := range s {
		s[route] /= sum
	}
	return s
}
