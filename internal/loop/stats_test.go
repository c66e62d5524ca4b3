package loop

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fulcrum/internal/loop/card"
)

// A machine gives the reading of a run whose true value is mean, at a moment counted in runs.
type machine func(random *rand.Rand, mean float64, moment int) float64

var machines = []struct {
	name     string
	baseline float64
	read     machine
}{
	{"quiet", 100, func(r *rand.Rand, mean float64, _ int) float64 { return mean * (1 + 0.01*r.NormFloat64()) }},
	{"noisy", 100, func(r *rand.Rand, mean float64, _ int) float64 { return mean * (1 + 0.08*r.NormFloat64()) }},
	{"flat", 100, func(r *rand.Rand, mean float64, _ int) float64 { return mean * (0.9 + 0.2*r.Float64()) }},
	{"skewed", 100, func(r *rand.Rand, mean float64, _ int) float64 { return mean * (1 + 0.05*math.Exp(r.NormFloat64())) }},
	{"stalls", 100, func(r *rand.Rand, mean float64, _ int) float64 { // one run in twenty takes three times as long
		return mean * (1 + 0.03*r.NormFloat64() + 2*float64(r.IntN(20)/19))
	}},
	{"two speeds", 100, func(r *rand.Rand, mean float64, _ int) float64 {
		return mean * (1 + 0.01*r.NormFloat64() + 0.15*float64(r.IntN(2)))
	}},
	{"drifts", 100, func(r *rand.Rand, mean float64, moment int) float64 { // by 20% either way
		return mean * (1 + 0.2*math.Sin(float64(moment)/40)) * (1 + 0.03*r.ExpFloat64())
	}},
	{"cold start", 100, func(r *rand.Rand, mean float64, moment int) float64 {
		return mean * (1 + math.Exp(-float64(moment)/4)) * (1 + 0.03*r.ExpFloat64())
	}},
	{"coarse", 20, func(r *rand.Rand, mean float64, _ int) float64 { return math.Round(mean + 0.6*r.NormFloat64()) }},
	{"negative", -100, func(r *rand.Rand, mean float64, _ int) float64 { return mean + 5*r.NormFloat64() }},
	{"constant", 100, func(_ *rand.Rand, mean float64, _ int) float64 { return mean }},
}

// simulate writes a card on the machine, and then compares arms with the given
// true gains at the card's number of runs.
func simulate(random *rand.Rand, read machine, baseline float64, bar card.Percent, gains []card.Percent) (verdicts []Verdict, runs int) {
	measure := func(gains []card.Percent, rounds int) [][]float64 {
		gains = append([]card.Percent{0}, gains...)
		values, moment := make([][]float64, len(gains)), 0
		for round, i := range schedule(len(gains), rounds, random) {
			value := read(random, baseline-math.Abs(baseline)*float64(gains[i])/100, moment)
			if moment++; round > 0 {
				values[i] = append(values[i], value)
			}
		}
		return values
	}
	twins := measure([]card.Percent{0}, BaselineRuns)
	runs = runsNeeded(noiseOf(twins[0], twins[1]), bar, max(len(gains), plannedArms))
	values := measure(gains, runs)
	for _, arm := range values[1:] {
		verdict, _ := gainOf(values[0], arm, card.Lower, len(gains)).judge(bar)
		verdicts = append(verdicts, verdict)
	}
	return verdicts, runs
}

// Run with -v for the table in docs/loops.md.
func TestSimulation(t *testing.T) {
	const experiments, bar = 1000, 5
	for seed, m := range machines {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		var falseKeeps, found int
		var suggested []float64
		for range experiments {
			if verdicts, _ := simulate(random, m.read, m.baseline, bar, []card.Percent{0, 0, 0}); slices.Contains(verdicts, Keep) {
				falseKeeps++
			}
			verdicts, runs := simulate(random, m.read, m.baseline, bar, []card.Percent{2 * bar, 0, 0})
			if suggested = append(suggested, float64(runs)); verdicts[0] == Keep {
				found++
			}
		}
		t.Logf("%-10s  runs %3.0f  identical arm kept %3.1f%%  twice the bar found %5.1f%%",
			m.name, median(suggested), 100*float64(falseKeeps)/experiments, 100*float64(found)/experiments)
		if falseKeeps > experiments*5/100 || found < experiments*90/100 {
			t.Errorf("%s: of %d experiments, %d kept an identical arm and %d found twice the bar", m.name, experiments, falseKeeps, found)
		}
	}
}

// With no bar to speak of, only the interval stands between noise and a keep.
func TestIntervalsAloneHoldTheRiskForAnyNumberOfArms(t *testing.T) {
	const experiments = 1000
	random := rand.New(rand.NewPCG(2, 2))
	for _, arms := range []int{1, 2, 8, MaxArms} {
		for _, runs := range []int{leastRuns(arms), 17, 40} {
			draw := func() []float64 {
				values := make([]float64, runs)
				for i := range values {
					values[i] = math.Exp(random.NormFloat64())
				}
				return values
			}
			falseKeeps := 0
			for range experiments {
				control := draw()
				for range arms {
					if verdict, _ := gainOf(control, draw(), card.Lower, arms).judge(1e-9); verdict == Keep {
						falseKeeps++
						break
					}
				}
			}
			t.Logf("%2d arms, %2d runs: %.1f%%", arms, runs, 100*float64(falseKeeps)/experiments)
			if falseKeeps > experiments*5/100 {
				t.Errorf("%d arms, %d runs: %d of %d experiments kept an identical arm", arms, runs, falseKeeps, experiments)
			}
		}
	}
}

func TestIntervalsAreBoundedFromTheLeastRuns(t *testing.T) {
	for arms := 1; arms <= MaxArms; arms++ {
		for runs := leastRuns(arms) - 1; runs < 60; runs++ {
			g := gainOf(slices.Repeat([]float64{2}, runs), slices.Repeat([]float64{1}, runs), card.Lower, arms)
			if bounded, want := g == (Gain{50, 50, 50}), runs >= leastRuns(arms); bounded != want {
				t.Errorf("%d arms, %d runs: got %v", arms, runs, g)
			}
		}
	}
}

func TestSteadyMetrics(t *testing.T) {
	for _, c := range []struct {
		control, arm float64
		better       string
		gain         card.Percent
		verdict      Verdict
	}{
		{100, 100, card.Lower, 0, Drop},
		{100, 96, card.Lower, 4, Drop},
		{0.7, 0.665, card.Lower, 5, Keep},
		{100, 0, card.Lower, 100, Keep},
		{100, 110, card.Lower, -10, Drop},
		{100, 110, card.Higher, 10, Keep},
		{-100, -110, card.Lower, 10, Keep},
		{-100, -110, card.Higher, -10, Drop},
		{0, 0, card.Lower, 0, Drop},
		{0, 3, card.Lower, -100, Drop},
		{0, 3, card.Higher, 100, Keep},
	} {
		g := gainOf(slices.Repeat([]float64{c.control}, 6), slices.Repeat([]float64{c.arm}, 6), c.better, 1)
		if verdict, _ := g.judge(5); g != (Gain{c.gain, c.gain, c.gain}) || verdict != c.verdict {
			t.Errorf("%+v: got %v, %s", c, g, verdict)
		}
	}
}

func TestDriftDoesNotWidenAGain(t *testing.T) {
	control, arm := []float64{100, 300, 100, 900, 200, 100}, []float64{10, 30, 10, 90, 20, 10}
	if g := gainOf(control, arm, card.Lower, 1); g != (Gain{90, 90, 90}) {
		t.Errorf("got %v", g)
	}
}

func TestVerdicts(t *testing.T) {
	for gain, want := range map[Gain]Verdict{
		{8, 1, 12}: Keep, {8, 0, 12}: Inconclusive, {4, 2, 6}: Inconclusive, {0, -9, 9}: Inconclusive, {3, 2, 4}: Drop, {-5, -9, -1}: Drop,
	} {
		if got, _ := gain.judge(5); got != want {
			t.Errorf("%v: got %s, want %s", gain, got, want)
		}
	}
}

func TestScheduleRunsEachVersionOnceARoundInShuffledOrder(t *testing.T) {
	rounds := make([][]int, 31)
	for round, version := range schedule(3, 30, rand.New(rand.NewPCG(3, 3))) {
		rounds[round] = append(rounds[round], version)
	}
	orders := map[[3]int]bool{}
	for _, order := range rounds {
		if orders[[3]int(order)] = true; !slices.Equal(slices.Sorted(slices.Values(order)), []int{0, 1, 2}) {
			t.Fatalf("a round ran %v", order)
		}
	}
	if len(orders) != 6 {
		t.Errorf("saw %d of the 6 orders", len(orders))
	}
}
