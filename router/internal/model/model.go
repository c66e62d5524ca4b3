// Package model is a linear classifier whose weights are read in place.
package model

import (
	"iter"
	"math"

	"fulcrum/router/internal/flat"
	"fulcrum/router/internal/signal"
)

// Routes is the number of routes that a model chooses among.
const Routes = 7

// Scores holds a number for each route.
type Scores [Routes]float64

// A Model maps the key of a signal to a signed byte for each route.
type Model flat.Table

// Step is the weight that a byte of 1 stands for.
const Step = 1.0 / 64

// Scale is how much each of a prompt's n signals counts, so that a long prompt
// is not surer merely for being long.
func Scale(n int) float64 {
	const typical, fewest = 50, 10
	return math.Sqrt(typical / float64(max(n, fewest)))
}

// Score adds up the weights of the signals that the model knows, each once.
// If witness is not nil, it is told every addend.
func (m Model) Score(signals iter.Seq[signal.Signal], witness func(signal.Signal, Scores)) Scores {
	var sum [Routes]int
	n := 0
	for _, weights := range m.known(signals) {
		for route := range sum {
			sum[route] += weights[route]
		}
		n++
	}
	if witness != nil {
		for s, weights := range m.known(signals) {
			witness(s, scaled(weights, n))
		}
	}
	return scaled(sum, n)
}

func (m Model) known(signals iter.Seq[signal.Signal]) iter.Seq2[signal.Signal, [Routes]int] {
	return func(yield func(signal.Signal, [Routes]int) bool) {
		seen := make(map[flat.Key]bool, 128)
		for s := range signals {
			packed, ok := flat.Table(m).Get(s.Key)
			if !ok || seen[s.Key] {
				continue
			}
			seen[s.Key] = true
			var weights [Routes]int
			for route := range weights {
				weights[route] = int(int8(packed[route]))
			}
			if !yield(s, weights) {
				return
			}
		}
	}
}

func scaled(weights [Routes]int, n int) (s Scores) {
	for route, w := range weights {
		s[route] = float64(w) * Step * Scale(n)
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

// Chances turns scores into probabilities.
func (s Scores) Chances() Scores {
	top, sum := s[s.Best()], 0.0
	for route, score := range s {
		s[route] = exp(score - top)
		sum += s[route]
	}
	for route := range s {
		s[route] /= sum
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
