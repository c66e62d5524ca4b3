package dispatch

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/worker"
)

// bar is the share of tasks that a worker must get right at the first attempt.
const bar = 0.6

// goodEnough gives a worker the benefit of the doubt: it fails only once the
// whole 95% Wilson interval of its record is below the bar.
func (row Row) goodEnough() bool {
	const z = 1.96
	if row.Tasks == 0 {
		return true
	}
	n, k := float64(row.Tasks), float64(row.Accepted)
	return (k+z*z/2+z*math.Sqrt(k*(n-k)/n+z*z/4))/(n+z*z) >= bar
}

// rate estimates the share, by Laplace's rule so that a short record counts for little.
func (row Row) rate() float64 { return float64(row.Accepted+1) / float64(row.Tasks+2) }

// A roster ranks workers for one type of task.
type roster struct {
	pool     worker.Pool
	evidence Evidence
	taskType string
}

func (r roster) row(w worker.Worker) Row { return r.evidence.of(r.taskType, w) }

// rank puts the workers that are good enough first, the cheapest leading, and
// then the others by their record.
func (r roster) rank(a, b worker.Worker) int {
	byRate := cmp.Compare(r.row(b).rate(), r.row(a).rate())
	switch goodA, goodB := r.row(a).goodEnough(), r.row(b).goodEnough(); {
	case goodA && goodB:
		return cmp.Or(cmp.Compare(a.Tier, b.Tier), byRate)
	case goodA:
		return -1
	case goodB:
		return 1
	}
	return cmp.Or(byRate, cmp.Compare(b.Tier, a.Tier))
}

// best returns the first in rank of the workers that fit, and false if none does.
func (r roster) best(fits func(worker.Worker) bool) (worker.Worker, bool) {
	for _, w := range slices.SortedStableFunc(slices.Values(r.pool), r.rank) {
		if fits(w) {
			return w, true
		}
	}
	return worker.Worker{}, false
}

// first returns who should start on a task, and why.
func (r roster) first(large bool) (worker.Worker, string) {
	var reasons []string
	chosen, ok := r.best(func(w worker.Worker) bool { return large && w.Tier > 1 })
	if !ok {
		chosen, _ = r.best(func(worker.Worker) bool { return true })
	}
	if large && !ok {
		reasons = append(reasons, "the task is too much for tier 1, but there is no higher one")
	} else if large && r.pool[0].Tier == 1 {
		reasons = append(reasons, "the task is too much for tier 1")
	}
	for _, w := range r.pool {
		if row := r.row(w); w.Tier <= chosen.Tier && w.Name != chosen.Name && !row.goodEnough() {
			reasons = append(reasons, fmt.Sprintf("%s had only %d of %d accepted", w.Name, row.Accepted, row.Tasks))
		}
	}
	row := r.row(chosen)
	record := fmt.Sprintf("%d of %d %s tasks accepted at the first attempt", row.Accepted, row.Tasks, r.taskType)
	switch {
	case row.Tasks == 0:
		record = "the cheapest that is not ruled out, with no record on " + r.taskType + " tasks yet"
	case !row.goodEnough():
		record = "no record is good enough, and this is the best: " + record
	case float64(row.Accepted) < bar*float64(row.Tasks):
		record = "the cheapest that is not ruled out: " + record + ", too few to judge"
	default:
		record = "the cheapest with a good enough record: " + record
	}
	return chosen, strings.Join(append([]string{record}, reasons...), "; ")
}

// next returns who should repair: one of a higher tier, or else another of the
// same. Only a worker that has no equal tries again.
func (r roster) next(attempts Attempts) worker.Worker {
	last := attempts.Last().Worker
	for _, fits := range []func(worker.Worker) bool{
		func(w worker.Worker) bool { return w.Tier > last.Tier },
		func(w worker.Worker) bool {
			return w.Tier == last.Tier && !slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Worker.Name == w.Name })
		},
		func(w worker.Worker) bool { return w.Tier == last.Tier && w.Name != last.Name },
	} {
		if w, ok := r.best(fits); ok {
			return w
		}
	}
	return last
}

// top returns the best of the highest tier.
func (r roster) top() worker.Worker {
	w, _ := r.best(func(w worker.Worker) bool { return w.Tier == r.pool[len(r.pool)-1].Tier })
	return w
}
