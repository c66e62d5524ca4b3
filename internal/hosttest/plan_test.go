//go:build hosts

package hosttest

import (
	"strings"
	"testing"
)

const (
	twoTasks = "# Shed\n\n- [ ] Sand the shed\n- [ ] Paint the shed\n"

	planAdvice = "[fulcrum] Plan mode: use the brainstorming skill"
	handoff    = "[fulcrum] Plan approved"
	planAgain  = "[fulcrum] This conversation has an approved plan"
)

func TestPlanSurvivesCompactionAndResume(t *testing.T) {
	Each(t, func(_ *testing.T, s *Sandbox) {
		s.Fulcrum("install", s.Host.Name)
		term := s.Open()
		term.Plan(twoTasks)
		if s.Host != Gemini { // Its /plan fires no hook; the standing rules cover it.
			s.Last().Want(planAdvice, 1)
		}
		approved := term.Approve().Want(handoff, 1).Want(`(2 tasks). First open task: "Sand the shed"`, 1)
		term.Prompt("thanks a lot").Want(handoff, 1).Want(planAgain, 0).Want(mainStyle, 1)

		// The path may be one that the model is asked to save the plan at.
		path := strings.TrimSuffix(approved.Find(`/\S+\.md \(2 tasks`), " (2 tasks")
		s.WriteFile(path, strings.Replace(twoTasks, "[ ]", "[x]", 1))
		term.Compact()
		term.Prompt("carry on").Want(mainStyle, 1).Want(planAgain, 1).Saw(`(2 tasks, 1 done). First open task: "Paint the shed"`)
		term.Quit()

		s.WriteFile(path, "- [x] Sand the shed\n- [x] Paint the shed\n- [ ] Wash the brush\n")
		// Copilot restores only part of what hooks said, so there the style may come twice.
		s.Resume("and again").Want(`First open task: "Wash the brush"`, 1).Saw(mainStyle)
	})
}

func TestClearForgetsARejectedPlanAndRepeatsTheStyle(t *testing.T) {
	Each(t, func(_ *testing.T, s *Sandbox) {
		s.Fulcrum("install", s.Host.Name)
		s.On("something else", Shell("true"))
		term := s.Open()
		term.Plan(twoTasks)
		term.Reject()
		term.Clear(planPrompt)
		term.Prompt("something else").Want(mainStyle, 1).Want(handoff, 0).Want(planAgain, 0).Want("the shed", 0)
	})
}

func TestApprovalThatClearsTheContext(t *testing.T) {
	Each(t, func(_ *testing.T, s *Sandbox) {
		s.Fulcrum("install", s.Host.Name)
		s.On("Implement the following plan", Shell("true"), Shell("true"))
		term := s.Open()
		term.Plan(twoTasks)
		term.Turn(func() { term.Choose("Yes, clear context") }).
			Want(planAdvice, 0).Want(handoff, 1).Want(`First open task: "Sand the shed"`, 1).Want(mainStyle, 1)
		term.Prompt("thanks a lot").Want(handoff, 1)
	}, Claude, Codex)
}

func TestGeminiInvestigatesInPlanModeAndRoutesInAnUntrustedFolder(t *testing.T) {
	Each(t, func(_ *testing.T, s *Sandbox) {
		s.Fulcrum("install", "gemini")
		s.Flags = nil
		s.On("look around", Delegate("investigator", "side job"), Delegate("quick-fixer", "another job"))
		s.Prompt("look around", "--approval-mode=plan").Want("denied by policy", 1) // The quick-fixer stays out.
		s.Subagent().Saw("You answer one question about this project")

		s.WriteFile("~/.gemini/trustedFolders.json", toJSON(Args{s.Project: "DO_NOT_TRUST"}))
		term := s.Open()
		term.Await(`(?i)untrusted`)
		term.Prompt(bugPrompt).Want(routeTo(Gemini, "debugger"), 1).Want(mainStyle, 1).Want(standingRules, 1)
	}, Gemini)
}
