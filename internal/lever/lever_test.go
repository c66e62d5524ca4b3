package lever

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

const head = `lever_id: 1
slug: shed
created_at: "2026-03-01T08:00:00Z"
updated_at: "2026-03-01T08:00:00Z"
step: do
budget:
  max_iterations: 50
  max_minutes: 30
  max_streak: 40
`

const sample = head + `criteria:
  - id: C1
    description: The shed is painted
    verify:
      type: shell
      cmd: test -f painted
    passes: false
  - id: C2
    description: The colour is right
    verify:
      type: manual
      instructions: Look at it.
    passes: false
`

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func place(tb testing.TB, root, name, state string) string {
	tb.Helper()
	dir := filepath.Join(root, Folder, name)
	must(tb, os.MkdirAll(dir, 0o755))
	must(tb, os.WriteFile(filepath.Join(dir, record.StateFile), []byte(state), 0o644))
	return dir
}

// openSample returns the sample lever, in a project of its own.
func openSample(t *testing.T) *Lever {
	t.Helper()
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	l, err := Open(place(t, t.TempDir(), "1-shed", sample))
	must(t, err)
	return l
}

func advance(t *testing.T, l *Lever) {
	t.Helper()
	_, err := l.Advance(t.Context(), Runner{})
	must(t, err)
}

func TestSlugs(t *testing.T) {
	for title, want := range map[string]string{
		"Add rate limiting":            "add_rate_limiting",
		"  Revisão do LOGIN (ação) ":   "revisao_do_login_acao",
		"Revisa\u0303o":                "revisao",
		"Don't crash on Straße #12":    "dont_crash_on_strasse_12",
		"../../etc; rm -rf $HOME":      "etc_rm_rf_home",
		"修复登录":                         "task",
		strings.Repeat("x", 50):        strings.Repeat("x", 40),
		strings.Repeat("abcdefg ", 10): "abcdefg_abcdefg_abcdefg_abcdefg_abcdefg",
	} {
		if got := slugOf(title); got != want {
			t.Errorf("slugOf(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestPick(t *testing.T) {
	all := []string{"1-login", "2-login_page", "3-fix_404", "4-twin", "4-other_twin", "12-export_csv"}
	for ref, want := range map[string]string{
		"1": "1-login", "#12": "12-export_csv", "login": "1-login", "PAGE": "2-login_page", "export csv": "12-export_csv",
		"4-twin": "4-twin", "12-exp": "12-export_csv", ".agents/levers/3-fix_404/": "3-fix_404", "fix_4": "3-fix_404", "404": "3-fix_404", "40": "there is no lever",
		"log": "fits more than one", "4": "fits more than one", "7": "there is no lever", "": "there is no lever", "exprt": `did you mean "12-export_csv"`,
	} {
		got, err := pick(all, ref)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && got != want {
			t.Errorf("pick(%q) = %q, %v; want %q", ref, got, err, want)
		}
	}
}

func TestOldEventsFoldIntoOneRow(t *testing.T) {
	var events []Event
	for n := 1; n <= 40; n++ {
		events = folded(append(events, Event{At: fmt.Sprint(n), Verb: Fail}))
		if n <= keptEvents {
			continue
		}
		want := Event{At: fmt.Sprint("1/", n-keptEvents), Verb: Fold, Note: term.Count(n-keptEvents, "earlier event") + " folded"}
		if len(events) != keptEvents+1 || events[0] != want || events[1].At != fmt.Sprint(n-keptEvents+1) {
			t.Fatalf("after %d events: %v", n, events)
		}
	}
}

func TestMinutesBlockOnlyAFailure(t *testing.T) {
	l := openSample(t)
	age := func() {
		l.record.Window.Since = now().Add(-31 * time.Minute)
		must(t, l.record.Write(l.Dir))
	}
	age()
	if advance(t, l); l.Pause != record.Blocked || !strings.Contains(l.record.Reason, "max_minutes") {
		t.Fatalf("pause %q, reason %q", l.Pause, l.record.Reason)
	}
	must(t, l.Resume())
	if advance(t, l); l.Pause != "" {
		t.Fatalf("a new window is blocked: %s", l.record.Reason)
	}
	age()
	must(t, os.WriteFile(filepath.Join(l.Root(), "painted"), nil, 0o644))
	if advance(t, l); !l.awaitsVerdict() {
		t.Fatalf("work that passes is at pause %q", l.Pause)
	}
	must(t, l.Judge("c2", false, "too dark"))
	if l.Pause != "" {
		t.Errorf("the wait for the user was counted: %s", l.record.Reason)
	}
}

func TestResultsCountOnlyForThePlannedPoint(t *testing.T) {
	l := openSample(t)
	easier := l.Points()[:1]
	easier[0].Verify.Cmd = "exit 0"
	results, err := Runner{}.Run(t.Context(), l.Root(), easier)
	must(t, err)
	must(t, l.Settle(results, "elsewhere"))
	if Failed(results) || l.Summary().Passed != 0 || l.Pause != "" {
		t.Errorf("results %v left the lever at %+v", results, l.Summary())
	}
}

func TestALeverCancelledWhileItsVerifiersRunStaysCancelled(t *testing.T) {
	l := openSample(t)
	other, err := Open(l.Dir)
	must(t, err)
	_, err = l.Advance(t.Context(), Runner{Starting: func(record.Point) { must(t, other.Cancel("")) }})
	if s, _ := record.Glance(l.Dir); err == nil || s.Step != record.Cancel {
		t.Errorf("error %v, step %s", err, s.Step)
	}
}

func TestShortcutsAgreeWithOpen(t *testing.T) {
	l := openSample(t)
	must(t, os.WriteFile(filepath.Join(l.Root(), "painted"), nil, 0o644))
	step := func() error { advance(t, l); return nil }
	for i, change := range []func() error{
		l.Adopt, step, func() error { return l.Replan("") }, step, step,
		func() error { return l.Judge("C2", true, "") }, func() error { return l.Hint("Prime first") }, step, step, step,
	} {
		must(t, change())
		got, ok := record.Glance(l.Dir)
		if want := l.Summary(); !ok || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("after change %d: Glance gives %+v, Open %+v", i, got, want)
		}
		row := rowOf(l.Dir)
		if row.Commands = got.Commands; fmt.Sprint(row.Summary) != fmt.Sprint(got) || row.Updated != l.Updated {
			t.Errorf("after change %d: the list has %+v, Glance %+v", i, row, got)
		}
	}
	if l.Step != record.Done {
		t.Errorf("the lever ended at %s", l.Step)
	}
}

func TestTLDRLeavesTheRestOfThePage(t *testing.T) {
	l := openSample(t)
	tldr := "## TL;DR\n\n" + l.tldr() + "\n"
	const fenced = "## Brief\n\n```md\n## TL;DR\nan example\n```\n"
	for page, want := range map[string]string{
		"":                                 "# shed\n\n" + tldr,
		"# Shed":                           "# Shed\n\n" + tldr,
		"# Shed\n\nIntro.\n" + fenced:      "# Shed\n\nIntro.\n\n" + tldr + "\n" + fenced,
		"# S\n## tl;dr\nstale\n" + fenced:  "# S\n" + tldr + "\n" + fenced,
		"## Brief\nx\n\n## TL;DR\n\nstale": "## Brief\nx\n\n" + tldr,
	} {
		if got := l.withTLDR(page); got != want || l.withTLDR(got) != got {
			t.Errorf("%q became\n%s\nwant\n%s", page, got, want)
		}
	}
}

func TestCreateKeepsItsDraft(t *testing.T) {
	points := []record.Point{{ID: "C1", Description: "It: works", Verify: record.Verifier{Type: record.Shell, Cmd: "true"}}}
	root := t.TempDir()
	place(t, root, "9-old", sample)
	l, err := Create(root, Draft{Title: "Paint\nit", Brief: "Green.\n\n## Why\nRust.", Plan: "Brush.", Points: points})
	must(t, err)
	if l.Name() != "10-paint_it" || l.Title() != "Paint it" || !slices.Equal(l.Points(), points) ||
		l.Page().Section("Brief") != "Green.\n\n### Why\nRust." || l.Page().Section("Plan") != "Brush." {
		t.Errorf("%s has %v and\n%s", l.Name(), l.Points(), l.Page())
	}
	points[0].ID = "first"
	if _, err := Create(root, Draft{Title: "Bad", Points: points}); err == nil {
		t.Error("a point with a bad id was accepted")
	}
	if all, _ := os.ReadDir(filepath.Join(root, Folder)); len(all) != 3 {
		t.Errorf("a refused draft left something: %v", all)
	}
}

func TestALeverFirstMetIsTakenAsItStands(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	state, _, _ := strings.Cut(sample, "  - id: C2")
	for written, want := range map[string]string{
		"plan": "do", "plan\npause: ask": "plan ask", "do": "check", "do\npause: ask": "do ask", "do\npause: blocked": "do blocked",
		"check": "done", "check\npause: ask": "done", "check\npause: blocked": "done", "act": "done", "act\npause: blocked": "done", "done": "done",
	} {
		l, err := Open(place(t, t.TempDir(), "1-shed", strings.NewReplacer("step: do", "step: "+written, "test -f painted", "exit 0").Replace(state)))
		must(t, err)
		if advance(t, l); strings.TrimSpace(string(l.Step)+" "+string(l.Pause)) != want {
			t.Errorf("from %q it went to %s %s, want %s", written, l.Step, l.Pause, want)
		}
	}
}
