package lever

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// dumped is laid out as PyYAML does it.
const dumped = head + `criteria:
- id: C1
  description: A sentence that is long enough for the dumper to
    wrap it # and a comment
  verify:
    type: shell
    cmd: 'grep ''a: b'' notes'
  passes: true
  events:
  - at: '13:42'
    verb: pass
    output: "1 passed\tin 2s"
hints:
- Prime first
- "C1: flaky"
decisions: []
`

func TestSkimTakesTheUsualLayouts(t *testing.T) {
	for _, text := range []string{sample, "---\n" + sample, dumped, styles()[4]} {
		want, _ := parse(text)
		if got, err := skim(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("skim gives %+v, %v for\n%s", got, err, text)
		}
	}
}

func wantSkimAgrees(t *testing.T, text string) {
	t.Helper()
	if got, err := skim(text); err == nil {
		if want, err := parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("skim gives %+v\nparse gives %+v, %v for\n%s", got, want, err, text)
		}
	}
}

func TestSkimAgreesWithParseOnSlips(t *testing.T) {
	slips := strings.Split("\n| |  |\n  |\n    |- |: |:| #|#|'|\"|\\|!|! |&a |*a|[|]|{|}|>|\t|---\n|...\n|é|? |%|~", "|")
	texts, r := append(styles(), dumped), rand.New(rand.NewPCG(5, 1))
	for range 10_000 {
		text := texts[r.IntN(len(texts))]
		for range 1 + r.IntN(2) {
			at := r.IntN(len(text) - 1)
			text = text[:at] + slips[r.IntN(len(slips))] + text[at+r.IntN(2):]
		}
		wantSkimAgrees(t, text)
	}
}

func FuzzSkim(f *testing.F) {
	for _, text := range append(styles(), dumped) {
		f.Add(text)
	}
	f.Fuzz(wantSkimAgrees)
}
