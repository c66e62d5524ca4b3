package compress

import (
	"cmp"
	"os"
	"strings"
	"testing"

	"fulcrum/internal/prose"
)

// switched names what a prompt asks for, as the headings of switches.txt do.
func switched(prompt string) string {
	switch s, found := Requested(prose.Parse(prompt)); {
	case !found:
		return "nothing"
	case s.Fulcrum && s.On:
		return "fulcrum on"
	case s.Fulcrum:
		return "fulcrum off"
	case !s.On:
		return "style off"
	default:
		return "style " + cmp.Or(string(s.Level), "on")
	}
}

func TestRequestsAndNearMisses(t *testing.T) {
	text, err := os.ReadFile("testdata/switches.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(text), "\n[")[1:] {
		want, prompts, _ := strings.Cut(strings.TrimSpace(section), "]\n")
		for prompt := range strings.SplitSeq(prompts, "\n") {
			if got := switched(prompt); got != want {
				t.Errorf("%q gives %s, want %s", prompt, got, want)
			}
		}
	}
}

func TestRequestBesideOtherWork(t *testing.T) {
	for prompt, alone := range map[string]bool{
		"Turn off terse mode, please.":            true,
		"terse mode off and review my diff":       false,
		"Revisa meu diff. Desliga o modo conciso": false,
		"terse mode off, why is this failing?":    false,
		"terse mode off\nfix the login bug":       false,
		"terse mode off because I need detail":    false,
	} {
		if got, found := Requested(prose.Parse(prompt)); !found || got != (Switch{Alone: alone}) {
			t.Errorf("%q gives %+v, %v", prompt, got, found)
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
