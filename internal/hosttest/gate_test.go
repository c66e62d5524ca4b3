//go:build hosts

package hosttest

import (
	"strings"
	"testing"
)

// gateOnAnswer installs Fulcrum in a project whose check passes once answer.txt holds 42.
func gateOnAnswer(s *Sandbox) {
	s.Fulcrum("install", s.Host.Name)
	s.WriteFile(".fulcrum.toml", "[verify]\ncommands = [\"grep -qx 42 answer.txt\"]\n")
	s.Run("sh", "-c", "git add . && git commit -qm Check")
}

const (
	gateAsksForARun   = "have not been verified since"
	gateAsksForRepair = "Mend the cause"
)

func TestGateHoldsAFalseDone(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		gateOnAnswer(s)
		s.On("write the answer", Write("answer.txt", "41\n"), Say("Done. All tests pass."))
		s.On(gateAsksForARun, Shell("fulcrum verify"), Say("Done."))
		s.On(gateAsksForRepair, Shell("echo 42 >answer.txt; fulcrum verify"), Say("Done."))

		s.Prompt("write the answer").Saw("It runs `grep -qx 42 answer.txt`", "not verified: 1 of 1 failed", "verified: 1 of 1 passed")
		if status := s.Run("git", "status", "--porcelain", "-uall"); status != "?? answer.txt\n" {
			t.Errorf("git status shows %q", status)
		}
	})
}

func TestGateLetsGoAfterTwoRepairs(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		gateOnAnswer(s)
		s.On("write the answer", Shell("echo 41 >answer.txt; fulcrum verify"), Say("Done."))
		s.On(gateAsksForRepair, Shell("echo 0 >>answer.txt; fulcrum verify"), Say("Done."))

		term := s.Open()
		term.Type("write the answer")
		term.Await(`still\s+fails`)
		if got := s.ReadFile("answer.txt"); got != "41\n0\n0\n" {
			t.Errorf("answer.txt holds %q", got)
		}
	})
}

func TestGateLetsAQuestionThrough(t *testing.T) {
	Each(t, func(_ *testing.T, s *Sandbox) {
		gateOnAnswer(s)
		s.On("write the answer", Write("answer.txt", "41\n"), Say("Should it be a number or a word?"))
		s.Prompt("write the answer").Want(gateAsksForARun, 0)
	})
}

func TestGateTakesAVerdictFromCodexsSandbox(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		gateOnAnswer(s)
		// Only the project is to be writable.
		s.Flags = append(s.Flags, "-c", "sandbox_workspace_write.exclude_tmpdir_env_var=true")
		s.On("write the answer", Shell("echo 42 >answer.txt; fulcrum verify --json"), Say("Done."))

		s.Prompt("write the answer").Saw(s.Path(".fulcrum/logs")).Want(gateAsksForARun, 0)
		if status := s.Run("git", "status", "--porcelain", "--ignored"); !strings.HasSuffix(status, "?? answer.txt\n!! .fulcrum/\n") {
			t.Errorf("git status shows %q", status)
		}
		s.On("change the answer", Shell("echo 43 >answer.txt"), Say("Done."))
		s.Resume("change the answer").Saw(gateAsksForARun)
	}, Codex)
}
