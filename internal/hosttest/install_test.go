//go:build hosts

package hosttest

import (
	"os"
	"strings"
	"testing"

	"fulcrum/hooks"
)

func TestADeletedBinaryLocksNobodyOut(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.Fulcrum("install", s.Host.Name)
		check(t, os.Remove(s.Bin+"/fulcrum"))
		s.On(bugPrompt, Shell("echo shouted | tr a-z A-Z"))
		s.Prompt(bugPrompt).Saw("SHOUTED").Want("[fulcrum] Delegate", 0)
		if n := len(s.Requests()); n != 2 {
			t.Errorf("the turn took %d requests, want 2", n)
		}
	})
}

func TestAProjectsClaudeHooksActOnceUnderCopilot(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.Fulcrum("install", "claude", "--project")
		s.Prompt(bugPrompt).Want(routeTo(Copilot, "debugger"), 1).Want(mainStyle, 1)
		s.Fulcrum("install", "copilot")
		s.Prompt(bugPrompt).Want(routeTo(Copilot, "debugger"), 1).Want(mainStyle, 1)
		if m := stats(t, s); m.Prompts != 2 {
			t.Errorf("stats has %d prompts, want 2", m.Prompts)
		}
	}, Copilot)
}

func TestPack(t *testing.T) {
	debugger := map[*Host]string{Claude: "fulcrum:debugger", Gemini: "debugger", Codex: "default", Copilot: "fulcrum:debugger"}
	Each(t, func(t *testing.T, s *Sandbox) {
		dir := s.Path("~/my plugins")
		s.Fulcrum("pack", dir)
		host, err := hooks.Find(s.Host.Name)
		check(t, err)
		for _, command := range host.Setup.Plugin.Install {
			s.Run("sh", "-c", "yes | "+strings.ReplaceAll(command, "$DIR", "'"+dir+"'"))
		}

		s.On(bugPrompt, Delegate(debugger[s.Host], "side job"))
		s.Prompt(bugPrompt).Want(routeTo(s.Host, debugger[s.Host]), 1).Want(mainStyle, 1).Want(standingRules, 1)
		if s.Subagent().Want(subagentStyle, 1); s.Host != Codex { // Its plugins hold no agents, so personas are skills.
			s.Subagent().Saw("You find why something fails")
		}
		wantFinding(t, s, `firing +ok`)

		s.Fulcrum("install", s.Host.Name)
		both := s.Prompt("revisa meu diff").Want("[fulcrum] Delegate", 1).Want(mainStyle, 1)
		if s.Host != Gemini { // It loads the extension's context file and the user's.
			both.Want(standingRules, 1)
		}
		if m := stats(t, s); m.Prompts != 2 || m.Followed != 1 {
			t.Errorf("stats has %+v, want 2 prompts and 1 followed", m)
		}
	})
}

func TestCodexRunsTheHooksOnceTheyAreTrusted(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.Flags = nil
		s.Fulcrum("install", "codex")
		s.Prompt(bugPrompt).Want(mainStyle, 0)
		wantFinding(t, s, `trusted +broken`)

		term := s.Launch()
		term.Choose("Trust all")
		term.Idle()
		term.Quit()
		s.Fulcrum("install", "codex") // Installing again keeps the trust.
		s.Prompt(bugPrompt).Want(routeTo(Codex, "debugger"), 1)
		wantFinding(t, s, `trusted +ok`)
	}, Codex)
}

func TestBytesAddedToTheFirstRequest(t *testing.T) {
	const budget = 4000
	Each(t, func(t *testing.T, s *Sandbox) {
		bare := s.Prompt(bugPrompt)
		s.Fulcrum("install", s.Host.Name)
		added := len(s.Prompt(bugPrompt).Saw(routeTo(s.Host, "debugger")).Body) - len(bare.Body)
		t.Logf("a full install and a route add %d bytes", added)
		if s.Host == Claude && added > budget {
			t.Errorf("that is over the budget of %d", budget)
		}

		s.Fulcrum("uninstall", s.Host.Name)
		s.Prompt(bugPrompt).Want("[fulcrum]", 0).Want("quick-fixer", 0).Want("writing-plans", 0)
	})
}
