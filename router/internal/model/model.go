// Package model is a linear classifier whose weights are read in place.
package model

import (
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
func (m Model) Score(signals []signal.Signal, witness func(signal.Signal, Scores)) Scores {
	type hit struct {
		signal  int
		weights string
	}
	hits := make([]hit, 0, min(len(signals), 256))
	seen := make(map[flat.Key]struct{}, cap(hits))
	for i, s := range signals {
		if weights, known := flat.Table(m).Get(s.Key); known {
			if seen[s.Key] = struct{}{}; len(seen) > len(hits) {
				hits = append(hits, hit{i, weights})
			}
		}
	}
	var total Scores
	unit := Step * Scale(len(hits))
	for _, h := range hits {
		var part Scores
		for route := range part {
			part[route] = float64(int8(h.weights[route])) * unit
			total[route] += part[route]
		}
		if witness != nil {
			witness(signals[h.signal], part)
		}
	}
	return total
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

// Chances turns scores into probabilities. A temperature above 1 flattens them.
func (s Scores) Chances(temperature float64) Scores {
	top, sum := s[s.Best()], 0.0
	for route, score := range s {
		s[route] = exp((score - top) / temperature)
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
