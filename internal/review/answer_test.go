package review

import (
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/term"
)

const oneFinding = `[{"file": "a.go", "line": 3, "severity": "critical", "problem": "it breaks"}]`

func TestAnswersAsModelsWriteThem(t *testing.T) {
	want := []Remark{{Severity: Critical, File: "a.go", Line: 3, Problem: "it breaks"}}
	for _, answer := range []string{
		`{"findings": ` + oneFinding + `}`,
		"Here it is:\n```json\n{\n  \"findings\":\n" + oneFinding + "}\n```\nAnything else?",
		oneFinding,
		"I found one.\n```\n" + oneFinding + "\n```",
		`{"findings": ` + oneFinding + `} Had it been clean I would say {"findings": []}`,
		`A draft: {"findings": [...]}. Now really: {"findings": ` + oneFinding + `}`,
		`{"Findings": [{"Path": "a.go", "Line": "3-5", "Severity": "BLOCKER", "Message": "it\n\u001b[31mbreaks"}]}`,
		`{"findings": [{"file": "a.go:3", "line": null, "severity": "P0", "title": "it breaks"}, {}]}`,
		`{"issues": [{"location": "a.go:3", "severity": "Crítico", "comment": "it breaks"}]}`,
		"I found one.\n" + oneFinding,
		strings.Trim(oneFinding, "[]") + "\n",
		"critical `a.go:3` it breaks\nVerdict: fix first",
		"CRITICAL a.go:3 it breaks\r\n\r\nVerdict: ship",
		"My review:\n\n1. **Critical** — `a.go:3-5`: it breaks\n\nI could not check the rest.",
		"```\n[critical] a.go:3:14: it breaks\n```",
		"- `a.go:3` (critical): it breaks",
		"| Severity | Place | Problem |\n|---|---|---|\n| critical | a.go#L3 | it breaks |",
		"## Critical issues\n\n- `a.go`, line 3: it breaks\n\n## Summary\n\nI also read b.go:7.",
		"### 🔴 Critical (`a.go:3`)\n\nit breaks\n",
		"crítico a.go, linha 3: it breaks",
	} {
		if got, err := parseAnswer(answer); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %+v, %v", answer, got, err)
		}
	}
}

func TestAnswerOfTheReviewerPersona(t *testing.T) {
	got, err := parseAnswer("major `my café/a.go:3` `Sum` skips b.go:1. Fix: start at 0.\n" +
		"- minor `go.mod` is untidy.\n  - **Fix:** tidy it.\nVerdict: fix first\n")
	want := []Remark{
		{Severity: Major, File: "my café/a.go", Line: 3, Problem: "`Sum` skips b.go:1.", Fix: "start at 0."},
		{Severity: Minor, File: "go.mod", Problem: "is untidy.", Fix: "tidy it."},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAReviewIsCleanOnlyIfItSaysSo(t *testing.T) {
	for answer, clean := range map[string]bool{
		`{"findings": []}`: true, "```json\n[]\n```": true, "**Verdict: ship**\nI could not run it.": true, "No findings.\n": true,
		"Verdict: fix first": false, "No issues can be read: log in": false, "panic: boom\n\tmain.go:12 +0x1d": false,
		"INFO main.go:12 starting\nFATAL auth.go:3 no key": false, "critical `a.go:3`\n": false,
		"It is critical that a.go be fixed, at a.go:3.\nVerdict: ship": false,
		"": false, "Looks good to me!": false, "{}": false, "var x []int": false, "[] is how a slice starts": false,
		`{"findings": null}`: false, `{"findings": "none"}`: false, `{"findings": ["bad"]}`: false, `{"findings": [{"x": 1}]}`: false,
		`{"findings": []} Wait: {"findings": [{"file": "a.go", "li`: false,
	} {
		if got, err := parseAnswer(answer); len(got) > 0 || (err == nil) != clean {
			t.Errorf("%s: got %+v, %v", answer, got, err)
		}
	}
}

func FuzzParseAnswer(f *testing.F) {
	f.Add(`{"findings": ` + oneFinding + `}`)
	f.Add("```json\n[]\n```")
	f.Add("## Minor\n- major `a.go:3` it breaks. Fix: mend it.")
	f.Fuzz(func(t *testing.T, answer string) {
		remarks, _ := parseAnswer(answer)
		for _, r := range remarks {
			if r.Problem == "" || r.Problem != term.Clean(r.Problem) || r.Severity.rank() < 0 {
				t.Errorf("got %+v", r)
			}
		}
	})
}
