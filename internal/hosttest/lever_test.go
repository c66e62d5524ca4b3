//go:build hosts

package hosttest

import (
	"strings"
	"testing"
)

const shedPlan = `budget: {max_iterations: 5, max_minutes: 30, max_streak: 3}
criteria:
  - id: C1
    description: The shed is green
    verify: {type: shell, cmd: grep green shed.txt}
    passes: false
  - id: C2
    description: The neighbours like it
    verify: {type: manual, instructions: Ask them.}
    passes: false
`

func TestLeverOutlivesItsConversation(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		t.Helper()
		const state = ".agents/levers/1-paint_the_shed/lever.yaml"
		advance := Shell("fulcrum lever advance 1")
		s.Fulcrum("install", s.Host.Name)
		s.Fulcrum("lever", "init")
		s.WriteFile("plan.yaml", shedPlan)
		if s.Host == Codex {
			s.Flags = append(s.Flags, "--add-dir", ".agents/levers")
		}

		// The model stops at a failing check, and claims to be done.
		s.On("first job",
			Shell("fulcrum lever new 'Paint the shed'"),
			Shell("grep -v criteria "+state+" | cat - plan.yaml > next.yaml && mv next.yaml "+state),
			advance, Write("shed.txt", "blue\n"), advance, Say("It works."))
		s.Prompt("first job").Saw("fail  C1", "Mend the cause, then run `fulcrum lever advance 1`")

		s.On("second job", Shell("fulcrum lever status shed"), Shell("echo green > shed.txt"), advance)
		s.Prompt("second job").Want("first job", 0).Saw("0/2 pass", "do (ask), 1/2 pass").Want("Mend the cause", 0)

		s.On("lever 1: C2 confirmed", advance, advance)
		s.Prompt("confirm C2").Saw("do -> check", "check -> done")
		if status := s.Fulcrum("lever", "status", "1", "--json"); !strings.Contains(status, `"step": "done"`) {
			t.Errorf("the lever is at %s", status)
		}
	})
}

func TestLeverSaysWhyCodexCannotSaveIt(t *testing.T) {
	s := New(t, Codex)
	s.Fulcrum("lever", "init")
	s.On("first job", Shell("fulcrum lever new Shed"))
	s.Prompt("first job").Saw("nothing was saved", "--add-dir .agents/levers")
}
