package fit

import (
	"math"
	"math/rand/v2"

	"fulcrum/router/internal/model"
)

const (
	epochs = 12
	// A signal's first step is about rate. Damping shortens it if the example was nearly right already.
	rate, damping = 0.03, 0.01
	// Signals are hidden at random, so that none is relied on. Hiding all the
	// literal ones makes concepts suffice, as they must for a user's language.
	hideConcept, hideLiteral, hideAllLiterals = 0.35, 0.65, 0.1
)

// A weight learns by AdaGrad, so a rare signal takes large steps and a common
// one small. What is kept is its mean over the later epochs.
type weight struct{ value, squares, mean float64 }

func (w *weight) descend(gradient float64) {
	w.squares += float64(gradient * gradient)
	w.value -= rate * gradient / math.Sqrt(w.squares+damping)
}

// votes are a signal's weight for each route.
type votes [model.Routes]weight

// An input is a signal of an example.
type input struct {
	votes   *votes
	literal bool
	size    float64
}

// A lesson is an example with its signals looked up.
type lesson struct {
	Example
	inputs []input
}

// train fits the votes that the lessons point into.
func train(all []votes, lessons []lesson) {
	random := rand.New(rand.NewPCG(1, 1))
	var shown []input
	for epoch := range epochs {
		for _, i := range random.Perm(len(lessons)) {
			if l := lessons[i]; random.Float64() >= l.Skip {
				shown = dropOut(shown[:0], l.inputs, random)
				learn(shown, l.Route, l.Also)
			}
		}
		if epoch >= epochs/2 {
			average(all)
		}
	}
}

func average(all []votes) {
	for i := range all {
		for route := range all[i] {
			w := &all[i][route]
			w.mean += w.value / (epochs / 2)
		}
	}
}

// dropOut appends some of the inputs to shown, enlarged to make up for the rest.
func dropOut(shown, inputs []input, random *rand.Rand) []input {
	noLiterals := random.Float64() < hideAllLiterals
	for _, in := range inputs {
		hide := hideConcept
		if in.literal {
			hide = hideLiteral
		}
		if random.Float64() >= hide && (!in.literal || !noLiterals) {
			in.size = 1 / (1 - hide)
			shown = append(shown, in)
		}
	}
	return shown
}

// learn takes one step toward saying yes to each right route, and no to the
// others. Each route learns by itself, since two can both be right.
func learn(inputs []input, route, also int) {
	scale := model.Scale(len(inputs))
	var scores model.Scores
	for _, in := range inputs {
		for r := range scores {
			scores[r] += float64(in.votes[r].value * in.size * scale)
		}
	}
	var miss model.Scores
	for r, score := range scores {
		miss[r] = sigmoid(score)
	}
	if miss[route]--; also != route {
		miss[also]--
	}
	for _, in := range inputs {
		for r := range miss {
			in.votes[r].descend(miss[r] * in.size * scale)
		}
	}
}

// sigmoid turns log odds into a probability. It does without math.Exp, whose
// last bits differ from one processor to another.
func sigmoid(x float64) float64 {
	const halvings = 16
	y := 1 + float64(math.Abs(x)/(1<<halvings))
	for range halvings {
		y = float64(y * y)
	}
	if x < 0 {
		return 1 / (1 + y)
	}
	return 1 - 1/(1+y)
}
