package review

import (
	"slices"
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
	} {
		if got, err := parseAnswer(answer); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %+v, %v", answer, got, err)
		}
	}
}

func TestOnlyAnEmptyListIsClean(t *testing.T) {
	for answer, clean := range map[string]bool{
		`{"findings": []}`: true, "```json\n[]\n```": true,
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
	f.Fuzz(func(t *testing.T, answer string) {
		remarks, _ := parseAnswer(answer)
		for _, r := range remarks {
			if r.Problem == "" || r.Problem != term.Clean(r.Problem) || r.Severity.rank() < 0 {
				t.Errorf("got %+v", r)
			}
		}
	})
}
