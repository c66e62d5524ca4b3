//go:build hosts

package hosttest

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	bugPrompt = "why is this test failing?"

	standingRules = "Notes marked [fulcrum]"
	mainStyle     = "Reply style lite"
	subagentStyle = "Reply style ultra"
)

// callTo is the call that a host's model must make to start an agent.
func callTo(host *Host, agent string) string {
	return fmt.Sprintf(map[*Host]string{
		Claude:  "Agent(subagent_type=%q)",
		Gemini:  "invoke_agent(agent_name=%q)",
		Codex:   `spawn_agent(agent_type=%q, fork_turns="none")`,
		Copilot: "task(agent_type=%q)",
	}[host], agent)
}

func routeTo(host *Host, agent string) string {
	return "[fulcrum] Delegate this: " + callTo(host, agent)
}

// measured is the part of `fulcrum stats --json` that tests check.
type measured struct {
	Prompts, Delegated, Followed int
	Agents                       []struct {
		Agent                           string
		Requests, Input, Cached, Output int
	}
	Skipped map[string]int
}

func stats(t *testing.T, s *Sandbox) (m measured) {
	t.Helper()
	check(t, json.Unmarshal([]byte(s.Fulcrum("stats", "--json")), &m))
	return m
}

// wantRequests checks the hosts' transcripts, as stats reads them, against what the model served.
func (m measured) wantRequests(t *testing.T, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	for _, a := range m.Agents {
		got[a.Agent] += a.Requests
		if n := a.Requests; a.Input != n*(inputTokens-cachedTokens) || a.Cached != n*cachedTokens || a.Output != n*outputTokens {
			t.Errorf("stats has other tokens than the model reported: %+v", a)
		}
	}
	if !maps.Equal(got, want) || m.Skipped["transcript_lines"] != 0 {
		t.Errorf("stats counts requests %v and skips %v, want %v and nothing", got, m.Skipped, want)
	}
}

// wantFinding checks a line of doctor's report.
func wantFinding(t *testing.T, s *Sandbox, pattern string) {
	t.Helper()
	if out, _ := s.Try("fulcrum", "doctor"); !regexp.MustCompile(pattern).MatchString(out) {
		t.Errorf("doctor does not say %q:\n%s", pattern, out)
	}
}

func TestRouteAndDelegate(t *testing.T) {
	type personas struct{ small, mid, read, run string }
	on := map[*Host]personas{
		Claude:  {"haiku", "sonnet", "Read", "Bash"},
		Gemini:  {"flash-lite", "flash", "read_file", "run_shell_command"},
		Codex:   {"gpt-6-luna", "gpt-6.1-sol", "", ""}, // A Codex agent has no list of tools.
		Copilot: {"claude-haiku-4.5", "claude-sonnet-4.5", "view", "bash"},
	}
	Each(t, func(t *testing.T, s *Sandbox) {
		want := on[s.Host]
		s.Fulcrum("install", s.Host.Name)
		wantFinding(t, s, `firing +warning`)
		s.On(bugPrompt, Delegate("debugger", "Review the failure"), Delegate("investigator", "Locate the total"))
		s.On("Review the failure", Shell("echo shouted | tr a-z A-Z"), Say("the cause"))

		s.Prompt(bugPrompt).
			Want(routeTo(s.Host, "debugger"), 1).Want(mainStyle, 1).Want(standingRules, 1).
			Saw("the cause", skillDescription(s, "orchestrator"), skillDescription(s, "brainstorming"), skillDescription(s, "writing-plans"))

		subagents := s.Requests().Subagents()
		if len(subagents) != 3 {
			t.Fatalf("sub-agents made %d requests, want 3", len(subagents))
		}
		debugger := subagents[1].Saw("You find why something fails", "SHOUTED")
		investigator := subagents[2].Saw("You answer one question about this project")
		for r, model := range map[*Request]string{debugger: want.mid, investigator: want.small} {
			r.Want(subagentStyle, 1).Want(mainStyle, 0).Want("[fulcrum] Delegate", 0)
			edits := slices.ContainsFunc(r.Tools, regexp.MustCompile(`(?i)^(edit|write|create|replace)`).MatchString)
			if !strings.Contains(r.Model, model) || want.read != "" && (!slices.Contains(r.Tools, want.read) || slices.Contains(r.Tools, want.run) != (r == debugger) || edits) {
				t.Errorf("a persona meant for %s runs on %s with %q", model, r.Model, r.Tools)
			}
		}

		s.Resume("revisa meu diff").Want(routeTo(s.Host, "reviewer"), 1).Want(mainStyle, 1)

		m := stats(t, s)
		if m.Prompts != 2 || m.Delegated != 2 || m.Followed != 1 {
			t.Errorf("stats has %+v, want 2 prompts, both delegated and 1 followed", m)
		}
		m.wantRequests(t, map[string]int{"main": len(s.Requests().Main()), "debugger": 2, "investigator": 1})
		wantFinding(t, s, `firing +ok +last event \w+`)
		wantFinding(t, s, `no hook errors`)
	})
}

// skillDescription is the start of what a host lists an installed skill by.
func skillDescription(s *Sandbox, name string) string {
	text := s.ReadFile("~/." + s.Host.Name + "/skills/" + name + "/SKILL.md")
	return regexp.MustCompile(`description: "?([\w ,]+)`).FindStringSubmatch(text)[1]
}

func TestFollowing(t *testing.T) {
	const reminder, refusal = "This request was routed to a sub-agent", "settings require this request to be delegated"
	Each(t, func(t *testing.T, s *Sandbox) {
		s.Fulcrum("install", s.Host.Name)
		s.On(bugPrompt, Shell("touch 1"), Shell("touch 2"), Shell("touch 3"), Shell("touch 4"))
		s.Prompt(bugPrompt).Want(reminder, 1).Want(refusal, 0)
		s.Requests()[2].Want(reminder, 0)

		s.Fulcrum("config", "set", "routing.follow", "enforce")
		s.On(bugPrompt, Shell("touch refused"), Delegate("debugger", "side job"), Shell("touch 6"))
		s.On("side job", Shell("touch 5"))
		s.Prompt(bugPrompt).Want(refusal+": "+callTo(s.Host, "debugger"), 1).Want(reminder, 0)
		if got := strings.Fields(s.Run("ls")); !slices.Equal(got, []string{"1", "2", "3", "4", "5", "6", "README.md"}) {
			t.Errorf("the calls that ran made %q", got)
		}
	})
}

func TestAForkIsNotCountedAgain(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.On("first job", Shell("true"))
		s.Prompt("first job")
		want := map[string]int{"main": 3}
		switch s.Host {
		case Claude:
			s.Resume("second job", "--fork-session").Saw("first job")
		case Copilot:
			term := s.Open("--continue")
			term.Type("/fork")
			term.Await("Forked from")
			term.Idle()
			term.Prompt("second job").Saw("first job")
		case Codex:
			s.On("second job",
				Call("collaboration.spawn_agent", Args{"agent_type": "explorer", "message": "side job", "task_name": "fork", "fork_turns": "all"}),
				Call("collaboration.wait_agent", Args{}))
			s.On("side job")
			s.Resume("second job")
			s.Subagent().Saw("first job")
			want = map[string]int{"main": 5, "explorer": 1}
		}
		stats(t, s).wantRequests(t, want)
	}, Claude, Codex, Copilot)
}
