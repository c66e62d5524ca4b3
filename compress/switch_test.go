package compress

import (
	"testing"

	"fulcrum/internal/prose"
)

func TestRequests(t *testing.T) {
	for want, prompts := range map[Switch][]string{
		{Alone: true}: {
			"terse mode off", "turn terse mode off", "Turn off terse mode, please.", "stop being terse", "no more terse mode", "can you disable concise mode?",
			"desliga o modo conciso", "DESATIVE O MODO CONCISO", "modo conciso desligado", "para com o modo conciso", "terse mode: off", "terse off",
		},
		{On: true, Alone: true}:                {"terse mode on", "liga o modo conciso", "use terse mode again"},
		{On: true, Level: Ultra, Alone: true}:  {"terse mode ultra", "ultra mode", "muda para o modo conciso ultra", "terse mode: ultra", "fulcrum ultra"},
		{On: true, Level: Full, Alone: true}:   {"set terse mode to full", "reply style full", "modo conciso full"},
		{Fulcrum: true, Alone: true}:           {"fulcrum off", "turn Fulcrum off for this conversation", "desliga o fulcrum", "stop fulcrum"},
		{Fulcrum: true, On: true, Alone: true}: {"fulcrum on", "religa o fulcrum"},
		{}:                                     {"terse mode off and review my diff", "Revisa meu diff. Desliga o modo conciso."},
	} {
		for _, prompt := range prompts {
			if got, found := Requested(prose.Parse(prompt)); !found || got != want {
				t.Errorf("%q gives %+v, %v; want %+v", prompt, got, found, want)
			}
		}
	}
}

func TestTalkIsNoRequest(t *testing.T) {
	for _, prompt := range []string{
		"what is terse mode?", "be brief in the intro", "is terse mode off?", "don't turn terse mode off", "não desliga o modo conciso",
		`add a test for "terse mode off"`, "turn dark mode off", "switch to light mode", "why is fulcrum off", "the docs say `fulcrum off`", "make the summary short",
	} {
		if got, found := Requested(prose.Parse(prompt)); found {
			t.Errorf("%q gives %+v", prompt, got)
		}
	}
}

func FuzzRequested(f *testing.F) {
	f.Add("terse mode: ultra and fulcrum off e para com")
	f.Fuzz(func(t *testing.T, prompt string) {
		if s, found := Requested(prose.Parse(prompt)); found && !s.On && s.Level != "" {
			t.Errorf("off, and yet at level %s", s.Level)
		}
	})
}
