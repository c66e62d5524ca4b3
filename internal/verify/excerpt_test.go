package verify

import (
	"strings"
	"testing"
	"unicode/utf8"

	"fulcrum/internal/term"
)

func TestExcerptFindsTheFailureInNoise(t *testing.T) {
	noise := strings.Repeat("ok  \texample/errors\t0.1s\ntests/test_error.py::test_fail PASSED\n0 failed, compiling error_page.c\n✓ throws an error\n", 200)
	for tool, failure := range map[string]string{
		"go test":  "--- FAIL: TestSum (0.00s)\n    sum_test.go:9: got 3, want 4",
		"go build": "# example\n./sum.go:4:2: declared and not used: x",
		"pytest":   ">       assert add(1, 2) == 4\nE       assert 3 == 4",
		"python":   "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\n    f()\nKeyError: 'id'",
		"cargo":    "error[E0308]: mismatched types\n --> src/main.rs:2:18",
		"tsc":      "src/a.ts(3,7): error TS2322: Type 'string' is not assignable to type 'number'.",
		"jest":     "  ● sum › adds\n    Expected: 4\n    Received: 3",
		"tap":      "not ok 7 - adds\n  actual: 3",
		"maven":    "[ERROR] SumTest.adds:12 expected: <4> but was: <3>",
		"gcc":      "a.c:3:5: error: unknown type name 'foo'",
	} {
		got := Excerpt(noise + failure + "\n" + noise + "the summary\n")
		if !strings.Contains(got, failure) || !strings.HasSuffix(got, "\nthe summary") || strings.Count(got, "\n") > 15 {
			t.Errorf("%s: got\n%s", tool, got)
		}
	}
}

func TestExcerpt(t *testing.T) {
	for output, want := range map[string]string{
		"":                                    "",
		"one\r\n\r\ntwo\r\n":                  "one\ntwo",
		"\x1b[31merror\x1b[0m: no\a\n":        "error: no",
		"10%\r50%\r100%\n":                    "100%",
		strings.Repeat("x\n", 100):            "..." + strings.Repeat("\nx", excerptLines),
		strings.Repeat("é", 200):              strings.Repeat("é", 118) + "...",
		"error\n" + strings.Repeat("x\n", 99): "error\nx\nx\nx\n...\nx\nx\nx\nx\nx",
	} {
		if got := Excerpt(output); got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}

func TestRepeatedComplaintDoesNotHideTheNext(t *testing.T) {
	if got := Excerpt(strings.Repeat("error: retrying\n", 500) + "fatal: no disk\n" + strings.Repeat("x\n", 50)); !strings.Contains(got, "no disk") {
		t.Errorf("got\n%s", got)
	}
}

func FuzzExcerpt(f *testing.F) {
	f.Add("a\nerror: \x1b[1m\xff\r\n", 40)
	f.Fuzz(func(t *testing.T, output string, times int) {
		got := Excerpt(strings.Repeat(output, times&63))
		if len(got) > excerptLines*(lineBytes+len("\n...\n")) || !utf8.ValidString(got) || term.Clean(got) != got {
			t.Errorf("got %q", got)
		}
	})
}
