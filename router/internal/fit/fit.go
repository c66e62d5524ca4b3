// Package fit makes the router's data from its trigger tables and its corpus.
//
// The result is the same on every machine: the seed is fixed, and each product
// is rounded by a conversion, which keeps the compiler from fusing it with a sum.
package fit

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"fulcrum/router/internal/flat"
	"fulcrum/router/internal/model"
	"fulcrum/router/internal/signal"
)

const (
	epochs     = 8
	rate       = 0.06
	minUses    = 2
	maxSignals = 24_000

	// Signals are hidden at random, so that none is relied on. Hiding all the
	// literal ones makes concepts suffice, as they must for a user's language.
	hideConcept, hideLiteral, hideAllLiterals = 0.3, 0.4, 0.2
)

// An Example is the signals of a labelled prompt.
type Example struct {
	Signals     []signal.Signal
	Route, Also int // equal if only one is right
}

// Weights fits a logistic regression and keeps the signals that matter most.
// Framed examples repeat themselves, so only the written ones say how common a signal is.
func Weights(written, framed []Example) model.Model {
	examples := slices.Concat(written, framed)
	uses := map[flat.Key]int{}
	for i := range examples {
		e := &examples[i]
		slices.SortStableFunc(e.Signals, func(a, b signal.Signal) int { return cmp.Compare(a.Key, b.Key) })
		e.Signals = slices.CompactFunc(e.Signals, func(a, b signal.Signal) bool { return a.Key == b.Key })
	}
	for _, e := range examples[:len(written)] {
		for _, s := range e.Signals {
			uses[s.Key]++
		}
	}
	var weights []weight
	for key, n := range uses {
		if n >= minUses {
			weights = append(weights, weight{key: key})
		}
	}
	descend(weights, examples)
	worth := func(w weight) float64 {
		return (slices.Max(w.value[:]) - slices.Min(w.value[:])) * math.Sqrt(float64(uses[w.key]))
	}
	slices.SortFunc(weights, func(a, b weight) int { return cmp.Or(cmp.Compare(worth(b), worth(a)), cmp.Compare(a.key, b.key)) })
	weights = weights[:min(len(weights), maxSignals)]

	entries := make(map[flat.Key]string, len(weights))
	for _, w := range weights {
		var packed [model.Routes]byte
		for route, value := range w.value {
			packed[route] = byte(int8(max(-127, min(127, math.Round(value/model.Step)))))
		}
		entries[w.key] = string(packed[:])
	}
	return model.Model(flat.Build(entries))
}

type weight struct {
	key     flat.Key
	value   model.Scores
	squares model.Scores // of the gradients so far
}

// An input is a signal of an example, as the optimiser sees it.
type input struct {
	weight  *weight
	literal bool
	size    float64
}

// descend sets the weights by AdaGrad with dropout.
func descend(weights []weight, examples []Example) {
	byKey := make(map[flat.Key]*weight, len(weights))
	for i, w := range weights {
		byKey[w.key] = &weights[i]
	}
	inputs := make([][]input, len(examples))
	for i, e := range examples {
		for _, s := range e.Signals {
			if w := byKey[s.Key]; w != nil {
				inputs[i] = append(inputs[i], input{weight: w, literal: s.Literal})
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	var shown []input
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			shown = dropOut(shown[:0], inputs[i], random)
			learn(shown, examples[i])
		}
	}
}

// dropOut appends some of the inputs to shown, enlarged to make up for the rest.
func dropOut(shown, inputs []input, random *rand.Rand) []input {
	if random.Float64() < hideAllLiterals {
		inputs = slices.DeleteFunc(slices.Clone(inputs), func(in input) bool { return in.literal })
	}
	scale := model.Scale(len(inputs))
	for _, in := range inputs {
		hide := hideConcept
		if in.literal {
			hide = hideLiteral
		}
		if random.Float64() >= hide {
			in.size = scale / (1 - hide)
			shown = append(shown, in)
		}
	}
	return shown
}

func learn(inputs []input, e Example) {
	var scores model.Scores
	for _, in := range inputs {
		for route := range scores {
			scores[route] += float64(in.weight.value[route] * in.size)
		}
	}
	// Half of the target is the label. The rest goes to whichever right answer the model prefers.
	miss := scores.Chances()
	also := float64(miss[e.Also] / (miss[e.Route] + miss[e.Also]) / 2)
	miss[e.Also] -= also
	miss[e.Route] -= 1 - also
	for _, in := range inputs {
		w := in.weight
		for route := range miss {
			gradient := float64(miss[route] * in.size)
			w.squares[route] += float64(gradient * gradient)
			w.value[route] -= rate * gradient / math.Sqrt(w.squares[route]+1)
		}
	}
}
