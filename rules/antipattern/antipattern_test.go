package antipattern

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestWhichEntriesApply(t *testing.T) {
	names := []string{Small, Mid, Headless, "Haiku", "gpt-4", "local"}
	for target, want := range map[Target]string{
		{Model: "claude-haiku-4.5"}:             "small Haiku",
		{Model: "gemini-3-flash-lite"}:          "small",
		{Model: "gemini-3-flash"}:               "mid",
		{Model: "gemini-3-pro"}:                 "", // "mini" is not a word of it
		{Model: "openai/GPT-4"}:                 "gpt-4",
		{Model: "gpt-4o"}:                       "",
		{Worker: "local", Tier: 1}:              "small headless local",
		{Worker: "top", Tier: 3, Model: "opus"}: "headless",
		{}:                                      "",
	} {
		got := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !target.Is(name) })
		if strings.Join(got, " ") != want {
			t.Errorf("%+v is %q, want %q", target, got, want)
		}
	}
}

func TestCountermeasuresFitAndStayWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var c Catalogue
		for range 1 + random.IntN(30) {
			c = append(c, Entry{Countermeasure: strings.Repeat("x", random.IntN(MaxText)) + "."})
		}
		limit := MaxText + 1 + random.IntN(1000)
		got := c.Countermeasures(limit)
		text := strings.Join(got, " ")
		if len(text) > limit || strings.Count(text, ".") != len(got) || got[0] != c[len(c)-1].Countermeasure {
			t.Fatalf("within %d bytes: %q", limit, got)
		}
	}
}

func FuzzAddedEntriesLoad(f *testing.F) {
	f.Setenv("XDG_STATE_HOME", f.TempDir())
	f.Add("say \"no\"\n[[antipattern]]\\ \x1b[31m é \xff")
	f.Fuzz(func(t *testing.T, text string) {
		dir, entry := t.TempDir(), Entry{"m", "2027-01-02", text, text, text}
		if _, err := Add(dir, entry); err != nil {
			return
		}
		c, err := Load(dir)
		if err != nil || entry.tidy() != nil || c[len(c)-1] != entry {
			t.Errorf("got %q, %v", c[len(c)-1], err)
		}
	})
}
