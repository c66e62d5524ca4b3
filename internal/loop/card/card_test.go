package card

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func saved(t *testing.T) *Card {
	t.Helper()
	c, err := New(t.TempDir(), "início")
	if err != nil {
		t.Fatal(err)
	}
	c.Terms = Terms{"echo \"a\\b\"\n[[tried]] # é", Output, Higher, 2.125, "make test", "make", "web", []string{"bench"}}
	c.Measured = Measured{"2026-01-02", "abc", -1e30, "µs", 0.0123, 12}
	c.Tried = []Trial{{Ref: "first", Idea: "say \"'''\"", Verdict: "drop"}}
	if err := c.Save(); err != nil {
		t.Fatal(err)
	}
	return c
}

func rewrite(t *testing.T, c *Card, edit func(string) string) {
	t.Helper()
	data, _ := os.ReadFile(c.Path())
	if err := os.WriteFile(c.Path(), []byte(edit(string(data))), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestCardSurvivesAnEditorAndARecord(t *testing.T) {
	c := saved(t)
	rewrite(t, c, func(text string) string {
		text = strings.Replace(text, `metric = "output"`, `metric = "Output" # mine`, 1)
		return "\ufeff" + strings.TrimSpace(strings.ReplaceAll(text, "\n", "\r\n"))
	})
	c.Tried = append(c.Tried, Trial{Ref: "second", Verdict: "inconclusive", Runs: 9})
	before, _ := os.ReadFile(c.Path())
	if err := c.Record(c.Tried[1:]); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(c.Root, c.Name); err != nil || !reflect.DeepEqual(got, c) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, c)
	}
	if data, _ := os.ReadFile(c.Path()); !strings.HasPrefix(string(data), string(before)+"\r\n[[tried]]\r\n") {
		t.Errorf("want what was there, and then the record with its line ends:\n%s", data)
	}
}

func TestBadCardsNameTheCause(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"version = 1", "version = 2", "version 2"},
		{"guard =", "gaurd =", `did you mean "guard"`},
		{`"2.125%"`, "0.05", "not a percentage"},
		{`"2.125%"`, `"-1%"`, "above zero"},
		{`"30m0s"`, "600", "not a duration"},
		{`"web"`, `"../web"`, "outside the project"},
		{`"higher"`, `"more"`, "choose lower or higher"},
		{"runs = 12", "runs = -1", "negative"},
		{"version = 1", "<<<<<<< HEAD", "line 2"},
	} {
		card := saved(t)
		rewrite(t, card, func(text string) string { return strings.Replace(text, c.from, c.to, 1) })
		if _, err := Load(card.Root, card.Name); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.to, err, c.want)
		}
	}
}
