//go:build hosts

package hosttest

import "testing"

// These tests prove the rig, with nothing of Fulcrum installed.

func TestRigHeadless(t *testing.T) {
	general := map[*Host]string{Claude: "general-purpose", Gemini: "helper", Codex: "default", Copilot: "general-purpose"}
	Each(t, func(t *testing.T, s *Sandbox) {
		s.WriteFile("~/.gemini/agents/helper.md", "---\nname: helper\ndescription: Helps.\n---\nHelp.\n")
		s.On("first job", Write("note.txt", "one\ntwo\n"), Shell("command -v fulcrum"), Delegate(general[s.Host], "side job"))
		s.On("side job", Shell("echo shouted | tr a-z A-Z"), Say("side report"))

		s.Prompt("first job").Saw(s.Bin+"/fulcrum", "side report")
		s.Subagent().Saw("SHOUTED").Want("first job", 0)
		if got := s.ReadFile("note.txt"); got != "one\ntwo\n" {
			t.Errorf("note.txt holds %q", got)
		}
		s.Resume("second job").Saw("first job", "second job")
	})
}

func TestRigTerminal(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.On("first job", Shell("echo shouted | tr a-z A-Z"))
		term := s.Open()
		term.Prompt("first job").Saw("SHOUTED")
		term.Plan("# Plan\n\n- [ ] Paint the shed\n")
		term.Approve().Saw("first job", "Paint the shed")
		term.Compact()
		term.Prompt("second job").Want("SHOUTED", 0)
		term.Clear("second job")
		term.Prompt("third job").Want("second job", 0)
		term.Quit()
		s.Resume("fourth job").Saw("third job")
	})
}
