package review

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// These remarks share a line and have no kind and no keywords, so this is what
// wording alone achieves. docs/review.md has the figures.
func TestMeaningTellsFaultsOnOneLineApart(t *testing.T) {
	scoreWordings(t, "testdata/tuned.txt", 95, 8)
	scoreWordings(t, "testdata/held-out.txt", 90, 15)
}

// scoreWordings wants at least one percentage of the pairs on one fault to match, and at most another of the rest.
func scoreWordings(t *testing.T, path string, leastRight, mostWrong int) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	pairs, matched := map[bool]int{}, map[bool]int{} // by whether the fault is the same
	for _, block := range strings.Split(strings.TrimSpace(string(text)), "\n\n")[1:] {
		lines := strings.Split(block, "\n")
		var remarks []Remark
		var faults []int
		for fault, line := range lines[1:] {
			for wording := range strings.SplitSeq(line, " | ") {
				remark := Remark{Worker: fmt.Sprint(len(remarks)), Line: 1, Problem: wording, code: lines[0]}
				for i, other := range remarks {
					same, match := faults[i] == fault, len(agree([]Remark{remark, other})) == 1
					if pairs[same]++; match {
						matched[same]++
					}
				}
				remarks, faults = append(remarks, remark), append(faults, fault)
			}
		}
	}
	t.Logf("matched %d of %d pairs on the same fault and %d of %d on different ones", matched[true], pairs[true], matched[false], pairs[false])
	if 100*matched[true] < leastRight*pairs[true] || 100*matched[false] > mostWrong*pairs[false] {
		t.Errorf("%s: want at least %d%% of the first and at most %d%% of the second", path, leastRight, mostWrong)
	}
}

func TestEveryCueCanOccur(t *testing.T) {
	for name, k := range kinds() {
		for _, phrase := range slices.Concat(slices.Concat(append(k.Says, k.Hints)...)...) {
			// A prefix goes on, and must not be taken for an article.
			if text := phrase + "x"; !strings.Contains(spaced(text), phrase) {
				t.Errorf("%s: %q would be read as %q", name, phrase, spaced(phrase))
			}
		}
	}
}

func TestAgreement(t *testing.T) {
	const ignored = "the error is ignored"
	say := func(worker, file string, line int, problem string) Remark {
		return Remark{Worker: worker, Severity: Major, File: file, Line: line, Problem: problem}
	}
	for name, c := range map[string]struct {
		remarks []Remark
		want    string
	}{
		"lines close by":   {[]Remark{say("a", "f", 10, ignored), say("b", "f", 12, "unchecked error")}, "f:10 [a b]"},
		"lines far apart":  {[]Remark{say("a", "f", 10, ignored), say("b", "f", 30, ignored)}, "f:10 [a], f:30 [b]"},
		"other files":      {[]Remark{say("a", "f", 10, ignored), say("b", "g", 10, ignored)}, "f:10 [a], g:10 [b]"},
		"a whole file":     {[]Remark{say("a", "f", 40, ignored), say("b", "f", 0, ignored)}, "f:40 [a b]"},
		"the same worker":  {[]Remark{say("a", "f", 10, ignored), say("a", "f", 11, ignored)}, "f:10 [a], f:11 [a]"},
		"the nearest wins": {[]Remark{say("a", "f", 10, ignored), say("a", "f", 12, ignored), say("b", "f", 12, ignored)}, "f:12 [a b], f:10 [a]"},
		"no chains":        {[]Remark{say("a", "f", 10, ignored), say("b", "f", 14, ignored), say("c", "f", 19, ignored)}, "f:10 [a b], f:19 [c]"},
		"a stated kind": {[]Remark{
			{Worker: "a", File: "f", Line: 1, Kind: "race", Problem: "updates get lost"},
			{Worker: "b", File: "f", Line: 1, Kind: "race", Problem: "two threads write here"}}, "f:1 [a b]"},
		"keywords": {[]Remark{
			{Worker: "a", File: "f", Line: 1, Problem: "next can lead to an attacker's site", keywords: "open redirect, phishing"},
			{Worker: "b", File: "f", Line: 1, Problem: "the target is taken on trust", keywords: "open redirect, allowlist"}}, "f:1 [a b]"},
		"other stated kinds": {[]Remark{
			{Worker: "a", File: "f", Line: 1, Kind: "race", Problem: "updates get lost"},
			{Worker: "b", File: "f", Line: 1, Kind: "rounding", Problem: "the total is wrong"}}, "f:1 [a], f:1 [b]"},
		"the place alone":             {[]Remark{say("a", "f", 10, "tax is added first"), say("b", "f", 12, "the total is wrong")}, "f:10 [a b]"},
		"too far for the place alone": {[]Remark{say("a", "f", 10, "tax is added first"), say("b", "f", 13, "the total is wrong")}, "f:10 [a], f:13 [b]"},
		"a kind that would show":      {[]Remark{say("a", "f", 10, "SQL injection"), say("b", "f", 10, "the total is wrong")}, "f:10 [a], f:10 [b]"},
		"the kind before the line":    {[]Remark{say("a", "f", 10, "one too many"), say("a", "f", 12, "the total is wrong"), say("b", "f", 12, "off-by-one")}, "f:10 [a b], f:12 [a]"},
	} {
		var got []string
		for _, f := range agree(c.remarks) {
			got = append(got, fmt.Sprintf("%s:%d %v", f.File, f.Line, f.Workers))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAgreementLosesNoRemarkAndLowersNoSeverity(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 200 {
		remarks := make([]Remark, random.IntN(15))
		for i := range remarks {
			remarks[i] = Remark{
				Worker: pick("a", "b", "c"), Severity: Severity(pick("critical", "major", "minor")), File: pick("f", "g"),
				Line: random.IntN(12), Problem: pick("nil pointer", "may be null", "data race"),
			}
		}
		findings, kept := agree(remarks), 0
		for i, f := range findings {
			kept += len(f.Remarks)
			lowered := slices.ContainsFunc(f.Remarks, func(r Remark) bool { return r.Severity.rank() < f.Severity.rank() })
			unsorted := i > 0 && findings[i-1].Severity.rank() > f.Severity.rank()
			if lowered || unsorted || len(slices.Compact(slices.Clone(f.Workers))) != len(f.Remarks) {
				t.Fatalf("finding %d of %+v", i, findings)
			}
		}
		if kept != len(remarks) {
			t.Fatalf("%d of %d remarks are left", kept, len(remarks))
		}
	}
}

// Four reviewers with fifty remarks each, on twenty files.
func BenchmarkAgree(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	problems := []string{
		"The error from Close is ignored, so a failed write goes unnoticed.",
		"The user may be nil when the session has expired, and this panics.",
		"The map is written from several goroutines without a lock.",
	}
	remarks := make([]Remark, 200)
	for i := range remarks {
		remarks[i] = Remark{
			Worker: fmt.Sprint(i % 4), File: fmt.Sprint(random.IntN(20)), Line: 1 + random.IntN(300),
			Problem: problems[random.IntN(len(problems))], code: strings.Repeat("if err := store.Save(ctx, user.Profile); err != nil {\n", 11),
		}
	}
	for b.Loop() {
		agree(remarks)
	}
}
