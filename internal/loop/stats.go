// Package loop measures changes against a control and tells a gain from noise.
//
// Every version runs once in each round, and an arm is compared with the
// control's run of the same round, which cancels a machine's drift. The gain is
// the median of those differences and its interval comes from their ranks, so
// nothing is assumed about the shape of the noise.
package loop

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/perf/benchmath"

	"fulcrum/internal/loop/card"
)

const (
	// risk is the chance that any interval of one experiment misses the truth.
	risk = 0.05
	// plannedArms is how many arms a card's number of runs allows for.
	plannedArms = 3
	// noiseShare is the share of rounds that stay within the noise.
	noiseShare = 0.8
)

// A Verdict is what to do with an arm.
type Verdict string

// The verdicts.
const (
	Keep         Verdict = "keep"
	Drop         Verdict = "drop"
	Inconclusive Verdict = "inconclusive"
)

// A Gain is how much better than the control an arm is, with its confidence interval.
type Gain struct {
	Median card.Percent `json:"median"`
	Low    card.Percent `json:"low"`
	High   card.Percent `json:"high"`
}

// schedule yields the round and the version of each run: a warm-up as round 0,
// and then every version once a round, in a new order each time.
func schedule(versions, rounds int, random *rand.Rand) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for round := range rounds + 1 {
			for _, version := range random.Perm(versions) {
				if !yield(round, version) {
					return
				}
			}
		}
	}
}

// confidence shares the risk among the arms (Bonferroni's correction).
func confidence(arms int) float64 { return 1 - risk/float64(arms) }

// gainOf compares the runs of one of several arms with the control's.
func gainOf(control, arm []float64, better string, arms int) Gain {
	gains := falls(control, arm)
	if better == card.Higher {
		for i := range gains {
			gains[i] = -gains[i]
		}
	}
	s := summarize(gains, confidence(arms))
	// Rounding keeps a gain of exactly the bar from missing it by a float's last bit.
	percent := func(value float64) card.Percent { return card.Percent(card.Round(value, 6)) }
	return Gain{percent(s.Center), percent(s.Lo), percent(s.Hi)}
}

// judge gives the verdict on a gain, and the reason.
func (g Gain) judge(bar card.Percent) (Verdict, string) {
	switch {
	case g.Median >= bar && g.Low > 0:
		return Keep, fmt.Sprintf("clears the bar of %s", bar)
	case g.High < 0:
		return Drop, "worse than the control"
	case g.High < bar:
		return Drop, fmt.Sprintf("cannot reach the bar of %s", bar)
	case g.Low > 0:
		return Inconclusive, fmt.Sprintf("a real gain, but perhaps under the bar of %s", bar)
	}
	return Inconclusive, "cannot be told from noise"
}

// noiseOf returns the difference that two runs of the same code stay within in most rounds.
func noiseOf(first, second []float64) card.Percent {
	sizes := falls(first, second)
	for i := range sizes {
		sizes[i] = math.Abs(sizes[i])
	}
	slices.Sort(sizes)
	return card.Percent(card.Round(sizes[int(noiseShare*float64(len(sizes)))], 3))
}

// falls returns by how much the arm is below the control in each round, in
// percent of the control's value. A control that reaches zero or less has one
// size for all rounds: its median or, if that is zero too, the largest value.
func falls(control, arm []float64) []float64 {
	all := slices.Concat(control, arm)
	size := cmp.Or(math.Abs(median(control)), max(slices.Max(all), -slices.Min(all)), 1)
	percents := make([]float64, len(arm))
	positive := slices.Min(control) > 0
	for round := range arm {
		if positive {
			size = control[round]
		}
		percents[round] = 100 * (control[round] - arm[round]) / size
	}
	return percents
}

func median(values []float64) float64 { return summarize(values, confidence(1)).Center }

func summarize(values []float64, confidence float64) benchmath.Summary {
	sample := benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
	return benchmath.AssumeNothing.Summary(sample, confidence)
}

// leastRuns returns the fewest runs that give a bounded interval: winning or
// losing every round by luck must be rarer than the arm's share of the risk.
func leastRuns(arms int) int {
	return int(math.Ceil(1 - math.Log2(1-confidence(arms))))
}

// runsNeeded returns the runs that keep an arm whose true gain is twice the
// bar. It aims at 97.5%, since the noise is itself an estimate and 90% is promised.
func runsNeeded(noise, bar card.Percent, arms int) int {
	const (
		power = 0.975
		spare = 4 // so that one wild run does not decide
	)
	z := func(p float64) float64 { return math.Sqrt2 * math.Erfinv(2*p-1) }
	// The median of n rounds has a standard error of σ·√(π/2n), and twice the bar
	// must span this many of them. The noise stands for σ: under a bell curve it
	// is 1.3σ, and a machine that flips between two speeds needs the difference.
	span := z((1+confidence(arms))/2) + z(power)
	n := math.Pi / 2 * math.Pow(span*float64(noise/(2*bar)), 2)
	return leastRuns(arms) + spare + int(min(math.Ceil(n), 1e9))
}
