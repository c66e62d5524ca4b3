package verify

import (
	"testing"

	"fulcrum/internal/prose"
)

func TestHaltIn(t *testing.T) {
	for want, prompts := range map[Halt][]string{
		Halted: {
			"stop", "STOP!", "ok, please stop now", "That's enough.", "never mind", "stop, leave it as it is", "Stop working on this.", "cancel that",
			"pare", "Para!", "chega por hoje", "pode parar", "rename it and stop. Don't verify.", "fix the typo, skip the checks", "stop, don't run the tests", "não precisa verificar",
		},
		Redirected: {"stop, use the other API", "Pare. Use o Postgres."},
		NoHalt: {
			"", "ok", "don't stop", "não pare", "stop the server", "stop using var", "add a stop button", "why did you stop?", `the log says "stop"`, "never",
			"cancel the order when payment fails", "skip verification of the certificate", "crie um teste para isso", "no tests", "para mim está errado",
			"never skip the tests", "don't skip the checks", "don't stop running the tests", "nunca pule os testes",
		},
	} {
		for _, prompt := range prompts {
			if got := HaltIn(prose.Parse(prompt)); got != want {
				t.Errorf("%q: got %d, want %d", prompt, got, want)
			}
		}
	}
}

func TestAsksUser(t *testing.T) {
	for message, want := range map[string]bool{
		"Should I use Postgres or SQLite?":                    true,
		"The schema is in. **Which database do you want?**\n": true,
		"Which one?\n\n1. Postgres\n- SQLite\n(c) neither":    true,
		"Which port should it use? I can go on after that.":   true,
		"Done with the schema. Qual banco você prefere?":      true,
		"":                                    false,
		"Done.":                               false,
		"Why did it fail? A typo.\n\nFixed.":  false,
		"Why did it fail? A typo, now fixed.": false,
		"It now matches `colou? r`":           false,
		"See https://example.com/?q=1":        false,
		"Done. Want me to add tests as well?": false,
		"I fixed it. Anything else?":          false,

		"I've fixed the bug and all tests pass. Would you like me to commit?": false,
		"The feature is implemented. Does that look good?":                    false,
		"Logins are now limited.\n\nShall I open a pull request?":             false,
		"Corrigi o erro. Quer que eu faça o commit?":                          false,
		"I changed the schema. Do you want me to migrate the data too?":       true,
		"The parser is implemented. Which format should it write?":            true,
		"The parser is ready. Should it write JSON or YAML?":                  true,
		"Two tests pass, but one still needs a key. Can you give me one?":     true,
		"It is not fixed. May I change the schema?":                           true,
	} {
		if got := AsksUser(message); got != want {
			t.Errorf("%q: got %v", message, got)
		}
	}
}

func TestCutOff(t *testing.T) {
	for message, want := range map[string]bool{
		"API Error: 429 rate_limit_error": true,
		"[API Error: quota]":              true,
		"Prompt is too long":              true,
		"I added a rate limit.":           false,
		"API errors are now retried.":     false,

		"Rate limit exceeded errors are now retried.": false,
		"API error: fixed, and the tests pass.":       false,
	} {
		if got := CutOff(message); got != want {
			t.Errorf("%q: got %v", message, got)
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add("Which?\n- a")
	f.Fuzz(func(t *testing.T, text string) {
		HaltIn(prose.Parse(text))
		CutOff(text)
		if AsksUser(text + "\n\nIt is finished.") {
			t.Error("a statement at the end was taken for a question")
		}
	})
}
