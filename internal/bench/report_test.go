package bench

import (
	"strings"
	"testing"

	"fulcrum/internal/config"
	"fulcrum/internal/worker"
)

func TestVerdict(t *testing.T) {
	// A row is a worker's tier, and its scores bare and harnessed.
	for want, rows := range map[string][][3]int{
		"yes, a harnessed reaches 90% of b bare (90.0 against 100.0, or 90%)":      {{1, 0, 90}, {2, 100, 0}},
		"no, a harnessed does not reach 90% of b bare (89.0 against 99.0, or 89%)": {{1, 100, 89}, {2, 99, 0}},
		"yes, b harnessed reaches 90% of e bare (80.0 against 50.0, or 160%)":      {{1, 9, 10}, {1, 0, 80}, {2, 100, 100}, {3, 40, 100}, {3, 50, 0}},
		"unknown, because b bare scored nothing":                                   {{1, 0, 10}, {2, 0, 0}},
		"no, a harnessed does not reach 90% of b bare (0.0 against 1.0, or 0%)":    {{1, 0, 0}, {2, 1, 0}},
		"the top one.\nVerdict: yes, a harnessed reaches 90% of a bare":            {{1, 50, 50}},
	} {
		plan := Plan{LeastRuns: 2 * len(rows)}
		var runs []Run
		for i, row := range rows {
			name := string(rune('a' + i))
			plan.Workers = append(plan.Workers, worker.Worker{Name: name, Worker: config.Worker{Tier: row[0]}})
			runs = append(runs, Run{Worker: name, Mode: Bare, Grade: Grade{Score: row[1]}}, Run{Worker: name, Mode: Harnessed, Grade: Grade{Score: row[2]}})
		}
		if got := newReport(plan, runs).Text(false); !strings.Contains(got, want) {
			t.Errorf("got\n%s\nwant %q", got, want)
		}
	}
}

func TestFailuresOfTheTopWorkerEarnNoYes(t *testing.T) {
	const crash = -1
	for _, c := range []struct {
		cheap int
		top   []int
		want  string
	}{
		{100, []int{crash, crash}, "unknown, because top bare failed in 2 of 2 tasks"},
		{0, []int{crash, crash}, "unknown, because top bare failed in 2 of 2 tasks"},
		{71, []int{crash, 60}, "unknown, because top bare failed in 1 of 2 tasks"},
		{72, []int{crash, 60}, "Verdict: yes"},
		{26, []int{crash, 60}, "Verdict: no"},
	} {
		plan := Plan{LeastRuns: 4 * len(c.top), Workers: worker.Pool{{Name: "cheap"}, {Name: "top", Worker: config.Worker{Tier: 2}}}}
		var runs []Run
		for _, score := range c.top {
			bare := Run{Worker: "top", Mode: Bare, Grade: Grade{Score: score}}
			if score == crash {
				bare.Score, bare.Failure = 0, "crashed"
			}
			runs = append(runs, Run{Worker: "cheap", Mode: Bare}, Run{Worker: "cheap", Mode: Harnessed, Grade: Grade{Score: c.cheap}}, bare, Run{Worker: "top", Mode: Harnessed})
		}
		report := newReport(plan, runs)
		if got := report.Text(false); !strings.Contains(got, c.want) || report.Verdict.Reached != (c.want == "Verdict: yes") {
			t.Errorf("got\n%s\nwant %q", got, c.want)
		}
	}
}
