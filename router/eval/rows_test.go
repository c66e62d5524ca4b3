package eval

import (
	"strings"
	"testing"

	"fulcrum/router"
)

func TestParseCorpusLine(t *testing.T) {
	rows, err := Parse("corpus/pt-games.tsv", "\ndebugger/implement\tum\\ndois C:\\\\novo\n", router.BuiltIn())
	want := Row{Prompt: "um\ndois C:\\novo", Route: router.Debugger, Also: router.Implement, Lang: "pt", Line: 2}
	if err != nil || len(rows) != 1 || rows[0] != want {
		t.Errorf("got %+v, %v; want %+v", rows, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"prompt": "ok", "route": "direct", "also": null}` + "\nplan/direct\tgo\\n")
	f.Fuzz(func(t *testing.T, text string) {
		_ = EachPrompt(strings.NewReader(text), func(string) error { return nil })
		rows, err := Parse("rows", text, router.BuiltIn())
		if err != nil {
			return
		}
		if report := Run(router.Router{}, rows); report.Right+len(report.Misses) != len(rows) || report.Text(false) == "" {
			t.Fatalf("%d right and %d missed of %d", report.Right, len(report.Misses), len(rows))
		}
	})
}
