package term

import "testing"

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"short":                   "short",
		"\x1b[31mred\x1b[0m\n\tb": "red b",
		"\x1b]0;x\a\u202e\u009b":  "]0;x",
		"exactly 8":               "exactly…",
		"日本語日本語":                  "日本語…",
	} {
		if got := Line(text, 8); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTableAlignsColouredAndWideCells(t *testing.T) {
	table := Table{{Colors(true).Paint(Red, "a"), "1"}, {"日本", "2"}}
	if got, want := Clean(table.String()), "a     1\n日本  2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
