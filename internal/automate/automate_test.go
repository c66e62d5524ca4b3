package automate

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"fulcrum/rules"
)

type parsedJob struct {
	Permissions map[string]string
	Steps       []struct {
		Run string
		Env map[string]string
	}
}

func parseJob(t *testing.T, spec Spec) (string, parsedJob) {
	t.Helper()
	var file struct{ Jobs struct{ Run parsedJob } }
	w, err := New(spec)
	if err == nil {
		err = yaml.Unmarshal([]byte(w.Source), &file)
	}
	if err != nil {
		t.Fatalf("%+v: %v", spec, err)
	}
	return w.Source, file.Jobs.Run
}

func chore(task string) Spec {
	return Spec{Task: task, Name: "chore", Host: "claude", Autonomy: rules.Autonomy{Level: rules.L2}}
}

func awkwardPieces() []string {
	return []string{
		"${{ secrets.KEY }}", "$", "{", "{{", "$(id)", "`id`", `"`, "'", `\`, `\c`, `\0044`, "%s", "\n", "\n\n", "\r", "\t", "  ", "- run: id", "---", "# ", ": ",
		"\u0085", "\u2028", "\u202e", "\ufeff", "\x1b[0m", "\xff", "ação", "<%.Name%>", "7",
	}
}

// staysText checks that a task adds no step, script or expression to a
// workflow, and returns the value that the runner is given.
func staysText(t *testing.T, task string) string {
	t.Helper()
	plainSource, plain := parseJob(t, chore("plain"))
	source, job := parseJob(t, chore(task))
	last := len(plain.Steps) - 1
	value := job.Steps[last].Env["TASK"]
	job.Steps[last].Env["TASK"] = plain.Steps[last].Env["TASK"]
	if fmt.Sprint(job) != fmt.Sprint(plain) || strings.Count(source, "${{") != strings.Count(plainSource, "${{") {
		t.Fatalf("%q changed the workflow:\n%s", task, source)
	}
	return value
}

func TestATaskArrivesAsItWasWritten(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), awkwardPieces()
	for range 60 {
		var task strings.Builder
		for range 40 {
			task.WriteString(pieces[random.IntN(len(pieces))])
		}
		got, err := exec.Command("sh", "-c", `printf %b "$0"`, staysText(t, task.String())).Output()
		if want := "The task:\n\n" + strings.TrimSpace(task.String()); err != nil || !strings.HasSuffix(string(got), want) {
			t.Fatalf("got %q, %v\nwant %q", got, err, want)
		}
	}
}

func FuzzTask(f *testing.F) {
	f.Add(strings.Join(awkwardPieces(), ""))
	f.Fuzz(func(t *testing.T, task string) {
		if j, err := chore(task).check(); err == nil && j.Agent != nil {
			staysText(t, task)
		}
	})
}

func TestPermissionsFollowTheLevel(t *testing.T) {
	for name, want := range map[string]string{
		"chore L0": "", "chore L1": "", "chore L2": "contents pull-requests", "chore L5": "contents pull-requests",
		"shepherd L1": "", "shepherd L2": "actions", "shepherd L3": "actions contents pull-requests",
	} {
		task, level, _ := strings.Cut(name, " ")
		spec := chore(task)
		spec.Autonomy.Level = rules.Level(level)
		_, job := parseJob(t, spec)
		for scope, access := range job.Permissions {
			if (access == "write") != strings.Contains(want, scope) {
				t.Errorf("%s has %s: %s, and should write %q", name, scope, access, want)
			}
		}
	}
}

func TestParseSchedule(t *testing.T) {
	for text, want := range map[string]string{
		"Weekly": "17 6 * * 1", " 30  5 * * mon-fri": "30 5 * * MON-FRI", "*/5 * * * *": "*/5 * * * *", "0 0 29 2 *": "0 0 29 2 *",
		"": "", "@daily": "", "* * * * *": "", "0,58 * * * *": "", "60 * * * *": "", "0 0 31 2 *": "", "0 0 ? * *": "", "TZ=UTC 0 0 * *": "", `0 0 * * "`: "",
	} {
		if got, err := parseSchedule(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRescheduleKeepsTheRest(t *testing.T) {
	const added = "  schedule:\n    - cron: \"1 2 3 4 5\"\n"
	for before, want := range map[string]string{
		"on:\n  push:\n\n# jobs\njobs:\n":                                                 "on:\n  push:\n" + added + "\n# jobs\njobs:\n",
		"'on': # when\n  schedule:\n  - cron: a\n  - cron: b\n  # mine\n  push:\n":        "'on': # when\n  # mine\n  push:\n" + added,
		"on:\n  workflow_dispatch:\n    inputs:\n      schedule:\n        type: string\n": "on:\n  workflow_dispatch:\n    inputs:\n      schedule:\n        type: string\n" + added,
		"on:\n    push:\n": "on:\n    push:\n    schedule:\n        - cron: \"1 2 3 4 5\"\n",
		"on: [push]\n":     "",
	} {
		lines, _ := reschedule(strings.Split(before, "\n"), "1 2 3 4 5")
		if got := strings.Join(lines, "\n"); got != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}

func FuzzReschedule(f *testing.F) {
	f.Add("on:\n  push:\n  schedule:\n  - cron: a\njobs:\n", "1 2 3 4 5")
	f.Fuzz(func(t *testing.T, source, schedule string) {
		expression, _ := parseSchedule(schedule)
		before := strings.Split(source, "\n")
		after, ok := reschedule(before, expression)
		if ok && !strings.Contains(source, "schedule") && expression == "" && strings.Join(after, "\n") != source {
			t.Errorf("%q became %q", source, after)
		}
	})
}
