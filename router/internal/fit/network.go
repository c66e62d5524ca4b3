package fit

import (
	"math"
	"math/rand/v2"

	"fulcrum/router/internal/flat"
	"fulcrum/router/internal/model"
)

const (
	epochs = 16
	// The rates at which votes of signals, inputs of detectors and votes of detectors learn.
	routeRate, detectorRate, voteRate = 0.015, 0.05, 0.03
	// Signals and detectors are hidden at random, so that none is relied on. Hiding
	// all the literal signals makes concepts suffice, as they must for a user's language.
	hideConcept, hideLiteral, hideAllLiterals, hideDetector = 0.25, 0.6, 0.1, 0.2
)

// A weight learns by AdaGrad. What is kept is its mean over the later epochs.
type weight struct{ value, squares, mean float64 }

func (w *weight) descend(gradient, rate float64) {
	w.squares += float64(gradient * gradient)
	w.value -= rate * gradient / math.Sqrt(w.squares+1)
}

// A network is a model.Model while it learns.
type network struct {
	signals map[flat.Key]*row
	votes   [model.Detectors * model.Routes]weight
	random  *rand.Rand
}

type row [model.Routes + model.Detectors]weight

// newNetwork has each detector start out in favour of one route.
func newNetwork() *network {
	n := &network{signals: map[flat.Key]*row{}, random: rand.New(rand.NewPCG(1, 1))}
	for i := range n.votes {
		if n.votes[i].value = n.noise(0.2); i/model.Routes%model.Routes == i%model.Routes {
			n.votes[i].value += 0.5
		}
	}
	return n
}

func (n *network) noise(size float64) float64 { return float64((n.random.Float64() - 0.5) * 2 * size) }

// add makes room for a signal. A rare one gets little noise, since it will have few chances to unlearn it.
func (n *network) add(key flat.Key, uses int) {
	const common = 200
	r := &row{}
	for d := range model.Detectors {
		r[model.Routes+d].value = n.noise(0.1 * float64(min(uses, common)) / common)
	}
	n.signals[key] = r
}

// An input is a signal of an example, once for each clause that has it.
type input struct {
	*row
	clause         int
	first, literal bool
	size           float64
}

func (n *network) inputs(e Example) (inputs []input) {
	lastIn := map[flat.Key]int{}
	for _, s := range e.Signals {
		if last, seen := lastIn[s.Key]; n.signals[s.Key] != nil && (!seen || last != s.Clause) {
			inputs = append(inputs, input{row: n.signals[s.Key], clause: s.Clause, first: !seen, literal: s.Literal})
			lastIn[s.Key] = s.Clause
		}
	}
	return inputs
}

func (n *network) train(examples []Example) {
	inputs := make([][]input, len(examples))
	for i, e := range examples {
		inputs[i] = n.inputs(e)
	}
	var shown []input
	for epoch := range epochs {
		for _, i := range n.random.Perm(len(examples)) {
			if n.random.Float64() >= examples[i].Skip {
				shown = n.dropOut(shown[:0], inputs[i])
				n.learn(shown, examples[i])
			}
		}
		if epoch >= epochs/2 {
			average(n.votes[:])
			for _, r := range n.signals {
				average(r[:])
			}
		}
	}
}

func average(weights []weight) {
	for i := range weights {
		weights[i].mean += weights[i].value / (epochs / 2)
	}
}

// dropOut appends some of the inputs to shown, enlarged to make up for the rest.
func (n *network) dropOut(shown, inputs []input) []input {
	noLiterals := n.random.Float64() < hideAllLiterals
	for _, in := range inputs {
		hide := hideConcept
		if in.literal {
			hide = hideLiteral
		}
		if n.random.Float64() >= hide && (!in.literal || !noLiterals) {
			in.size = 1 / (1 - hide)
			shown = append(shown, in)
		}
	}
	return shown
}

// A detection is a detector's strongest clause. Its strength is 0 if none is positive.
type detection struct {
	clause   int
	strength float64
}

func (n *network) detect(inputs []input) (found [model.Detectors]detection) {
	var sums [model.Detectors]float64
	for i, in := range inputs {
		for d := range sums {
			sums[d] += float64(in.row[model.Routes+d].value * in.size)
		}
		if i+1 < len(inputs) && inputs[i+1].clause == in.clause {
			continue
		}
		for d, sum := range sums {
			if sum > found[d].strength {
				found[d] = detection{in.clause, sum}
			}
		}
		clear(sums[:])
	}
	for d := range found {
		if found[d].strength /= 1 - hideDetector; n.random.Float64() < hideDetector {
			found[d].strength = 0
		}
	}
	return found
}

// learn takes one step toward saying yes to each right route, and no to the others.
func (n *network) learn(inputs []input, e Example) {
	var voters []input
	for _, in := range inputs {
		if in.first {
			voters = append(voters, in)
		}
	}
	found, scale := n.detect(inputs), model.Scale(len(voters))
	var scores model.Scores
	for route := range scores {
		for _, in := range voters {
			scores[route] += float64(in.row[route].value * in.size * scale)
		}
		for d, f := range found {
			scores[route] += float64(f.strength * n.votes[d*model.Routes+route].value)
		}
	}
	miss := scores.Chances()
	if miss[e.Route]--; e.Also != e.Route {
		miss[e.Also]--
	}

	for _, in := range voters {
		for route := range miss {
			in.row[route].descend(miss[route]*in.size*scale, routeRate)
		}
	}
	for d, f := range found {
		if f.strength == 0 {
			continue
		}
		blame := 0.0
		for route := range miss {
			vote := &n.votes[d*model.Routes+route]
			blame += miss[route] * vote.value / (1 - hideDetector)
			vote.descend(miss[route]*f.strength, voteRate)
		}
		for _, in := range inputs {
			if in.clause == f.clause {
				in.row[model.Routes+d].descend(blame*in.size, detectorRate)
			}
		}
	}
}
