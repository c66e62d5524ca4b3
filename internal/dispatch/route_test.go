package dispatch

import (
	"math/rand/v2"
	"testing"

	"fulcrum/internal/config"
	"fulcrum/internal/worker"
)

func TestGoodEnoughAllowsForSmallSamples(t *testing.T) {
	for record, want := range map[[2]int]bool{
		{0, 0}: true, {0, 2}: true, {0, 3}: false, {1, 5}: true, {1, 6}: false, {3, 10}: true, {2, 10}: false, {50, 100}: false, {60, 100}: true,
	} {
		if got := (Row{Accepted: record[0], Tasks: record[1]}).goodEnough(); got != want {
			t.Errorf("%d of %d is good enough: %v, want %v", record[0], record[1], got, want)
		}
	}
}

func TestRoutingSettlesOnTheCheapestThatWorks(t *testing.T) {
	const trials, tasks = 200, 40
	pool := worker.Pool{{Name: "cheap", Worker: config.Worker{Tier: 1}}, {Name: "strong", Worker: config.Worker{Tier: 2}}}
	for cheapRate, want := range map[float64]string{0.8: "cheap", 0.2: "strong"} {
		random := rand.New(rand.NewPCG(5, 6))
		right, rates := 0, map[string]float64{"cheap": cheapRate, "strong": 0.9}
		for range trials {
			r := roster{pool, Evidence{{Worker: "cheap"}, {Worker: "strong"}}, ""}
			var w worker.Worker
			for range tasks {
				w, _ = r.first(false)
				verdict := Repair
				if random.Float64() < rates[w.Name] {
					verdict = Accepted
				}
				r.evidence[w.Tier-1].add(Record{Verdict: verdict})
			}
			if w.Name == want {
				right++
			}
		}
		if right < trials*95/100 {
			t.Errorf("at a rate of %v, %s is chosen in only %d of %d trials", cheapRate, want, right, trials)
		}
	}
}
