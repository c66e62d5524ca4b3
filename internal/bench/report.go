package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/term"
	"fulcrum/internal/worker"
)

// target is the percentage of the top worker's bare score that the harness should reach.
const target = 90

// A Report is what came of a bench.
type Report struct {
	Plan
	// Verdict is nil unless every task was finished.
	Verdict *Verdict `json:"verdict"`
	Totals  []Total  `json:"totals"`
	Runs    []Run    `json:"runs"`
}

// A Total is a worker's runs in one mode.
type Total struct {
	Worker string  `json:"worker"`
	Tier   int     `json:"tier"`
	Mode   Mode    `json:"mode"`
	Score  float64 `json:"score"` // the mean
	Cost
	// Failures counts the runs in which the worker crashed or timed out.
	Failures int `json:"failures"`

	// sum is of its scores, and ceiling what that could have been without the failures.
	sum, ceiling int
}

// A Verdict compares the best of the lowest tier, harnessed, with the best of the highest, bare.
type Verdict struct {
	Reached bool `json:"reached"`
	// Unknown says why Top's score settles nothing, if so. Reached is then false.
	Unknown string `json:"unknown,omitempty"`
	// Percent is the one score over the other, rounded down, and nil if the verdict is unknown.
	Percent *int  `json:"percent"`
	Target  int   `json:"target"`
	Cheap   Total `json:"cheap"`
	Top     Total `json:"top"`
}

func newReport(plan Plan, runs []Run) Report {
	r := Report{Plan: plan, Runs: runs}
	if len(runs) == 0 {
		return r
	}
	for _, w := range plan.Workers {
		r.Totals = append(r.Totals, r.total(w, Bare), r.total(w, Harnessed))
	}
	if len(runs) == plan.LeastRuns {
		cheap, top := r.best(plan.Workers[0].Tier, Harnessed), r.best(plan.Workers[len(plan.Workers)-1].Tier, Bare)
		r.Verdict = judge(cheap, top, len(runs)/len(r.Totals))
	}
	return r
}

// judge says yes only if that would hold had top scored in full wherever it failed.
func judge(cheap, top Total, tasks int) *Verdict {
	v := &Verdict{Target: target, Cheap: cheap, Top: top}
	reaches := func(sum int) bool { return 100*cheap.sum >= target*sum }
	switch {
	case top.Failures == tasks, reaches(top.sum) && !reaches(top.ceiling):
		v.Unknown = fmt.Sprintf("failed in %d of %s", top.Failures, term.Count(tasks, "task"))
	case top.sum == 0:
		v.Unknown = "scored nothing"
	default:
		v.Reached, v.Percent = reaches(top.sum), new(100*cheap.sum/top.sum)
	}
	return v
}

func (r Report) total(w worker.Worker, mode Mode) Total {
	total, tasks := Total{Worker: w.Name, Tier: w.Tier, Mode: mode}, 0
	for _, run := range r.Runs {
		if run.Worker == w.Name && run.Mode == mode {
			total.add(run.Cost)
			total.sum, total.ceiling, tasks = total.sum+run.Score, total.ceiling+run.Score, tasks+1
			if run.Failure != "" {
				total.Failures++
				total.ceiling += full - run.Score
			}
		}
	}
	total.Score = round(float64(total.sum)/float64(tasks), 10)
	return total
}

func (r Report) best(tier int, mode Mode) Total {
	peers := slices.DeleteFunc(slices.Clone(r.Totals), func(t Total) bool { return t.Tier != tier || t.Mode != mode })
	return slices.MaxFunc(peers, func(a, b Total) int { return cmp.Compare(a.sum, b.sum) })
}

func round(x, parts float64) float64 { return math.Round(x*parts) / parts }

func cell(name string) string { return term.Line(name, 40) }

// Text states the number of model runs.
func (p Plan) Text(term.Colors) string {
	var workers []string
	for _, w := range p.Workers {
		workers = append(workers, fmt.Sprintf("%s (tier %d)", w.Name, w.Tier))
	}
	return term.Clean(fmt.Sprintf("Tasks: %s\nWorkers: %s\nModel runs: %d to %d (each worker does each task bare and harnessed; repairs add the rest)\n",
		strings.Join(p.Tasks, ", "), strings.Join(workers, ", "), p.LeastRuns, p.MostRuns))
}

// Text has the scores by task and by worker, and ends with the verdict.
func (r Report) Text(colors term.Colors) string {
	verdict := "Stopped early, so there is no verdict.\n"
	if r.Verdict != nil {
		verdict = r.Verdict.text(colors)
	}
	return r.byTask().String() + "\n" + r.byWorker().String() + "\n" + r.failures() + verdict
}

func (r Report) byTask() term.Table {
	table := term.Table{{""}, {"TASK"}}
	for _, w := range r.Workers {
		table[0], table[1] = append(table[0], cell(w.Name), ""), append(table[1], "BARE", "HARNESSED")
	}
	for runs := range slices.Chunk(r.Runs, len(r.Totals)) {
		row := []string{cell(runs[0].Task)}
		for _, run := range runs {
			row = append(row, strconv.Itoa(run.Score))
		}
		table.Add(row...)
	}
	return table
}

func (r Report) byWorker() term.Table {
	table := term.Table{{"WORKER", "TIER", "MODE", "SCORE", "RUNS", "TIME", "TOKENS"}}
	for _, t := range r.Totals {
		tokens := "-"
		if t.Tokens.Total() > 0 {
			tokens = strconv.Itoa(t.Tokens.Total())
		}
		table.Add(cell(t.Worker), strconv.Itoa(t.Tier), string(t.Mode), fmt.Sprintf("%.1f", t.Score), strconv.Itoa(t.ModelRuns), fmt.Sprintf("%.1fs", t.Seconds), tokens)
	}
	return table
}

// failures warns of scores that may say more about a login or a quota than about a model.
func (r Report) failures() (text string) {
	for _, t := range r.Totals {
		if i := slices.IndexFunc(r.Runs, func(run Run) bool { return run.Worker == t.Worker && run.Mode == t.Mode && run.Failure != "" }); i >= 0 {
			text += fmt.Sprintf("Warning: %s, %s, failed in %d of %s. In %s it %s\n",
				t.Worker, t.Mode, t.Failures, term.Count(len(r.Runs)/len(r.Totals), "task"), r.Runs[i].Task, r.Runs[i].Failure)
		}
	}
	return term.Clean(text)
}

func (v Verdict) text(colors term.Colors) (text string) {
	if v.Cheap.Tier == v.Top.Tier {
		text = "Note: only one tier ran, so it stands for both the cheap worker and the top one.\n"
	}
	if v.Unknown != "" {
		return text + fmt.Sprintf("Verdict: %s, because %s bare %s, which leaves nothing sound to compare %s harnessed (%.1f) with.\n",
			colors.Paint(term.Yellow, "unknown"), cell(v.Top.Worker), v.Unknown, cell(v.Cheap.Worker), v.Cheap.Score)
	}
	word, reaches := colors.Paint(term.Red, "no"), "does not reach"
	if v.Reached {
		word, reaches = colors.Paint(term.Green, "yes"), "reaches"
	}
	return text + fmt.Sprintf("Verdict: %s, %s harnessed %s %d%% of %s bare (%.1f against %.1f, or %d%%).\n",
		word, cell(v.Cheap.Worker), reaches, v.Target, cell(v.Top.Worker), v.Cheap.Score, v.Top.Score, *v.Percent)
}
