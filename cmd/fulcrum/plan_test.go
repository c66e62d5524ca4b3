package main

import (
	"os"
	"strings"
	"testing"
)

const planText = "# Export\n\n- [x] Add the flag\n- [ ] Write the CSV\n  - [ ] a sub-step\n- [ ] Document it\n"

// approve is the user's approval of a plan, as each host reports it. It returns the plan's path too.
func (c *chat) approve() (reply, path string) {
	c.tb.Helper()
	name := "plan.md"
	if c.host == "copilot" {
		name = "~/.copilot/session-state/" + c.session + "/plan.md"
	}
	c.write(name, planText)
	path = c.path(name)
	switch c.host {
	case "claude":
		return c.send("PostToolUse", fields{"tool_name": "ExitPlanMode", "tool_response": fields{"plan": planText, "filePath": path}}), path
	case "gemini":
		return c.send("PostToolUse", fields{"tool_name": "exit_plan_mode", "tool_response": fields{"llmContent": "Plan approved. The plan is stored at: " + path + "\nGo."}}), path
	case "copilot":
		return c.send("PostToolUse", fields{"tool_name": "exit_plan_mode", "tool_result": fields{"text_result_for_llm": "Plan approved! Go."}}), path
	}
	return c.say("Read the approved plan at " + path + " and implement it."), path
}

func TestApprovedPlanIsHandedOffOnceAndComesBack(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.open()
		reply, path := c.approve()
		wantText(t, reply, "Plan approved: "+path, "3 tasks", `\"Write the CSV\"`, "commit that task's files only")
		reply, _ = c.approve()
		wantSilence(t, reply+c.say("ok"))

		c.write(strings.Replace(strings.TrimPrefix(path, c.project+"/"), c.home, "~", 1), strings.Replace(planText, "[ ] Write", "[x] Write", 1))
		wantText(t, c.compact()+c.say("ok"), path, "2 done", "Document it")
		wantText(t, c.start("resume")+c.say("ok"), path, "Document it")
	})
}

func TestCommitsCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	c.write(".fulcrum.toml", "plan.commit = false")
	reply, _ := c.approve()
	wantText(t, reply, "do not commit")
}

func TestPlanModeAsksForBrainstormingOnce(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	c.open()
	planning := fields{"prompt": "ok", "permission_mode": "plan"}
	wantText(t, c.send("UserPromptSubmit", planning), "brainstorming skill first, then writing-plans")
	wantSilence(t, c.send("UserPromptSubmit", planning))
}

func TestHugePlanIsSentAsAPathAndAnExcerpt(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	c.write("plan.md", strings.Repeat("1. "+strings.Repeat("step ", 4000)+"\n", 50))
	reply := c.send("PostToolUse", fields{"tool_name": "ExitPlanMode", "tool_response": fields{"filePath": c.path("plan.md")}})
	if wantText(t, reply, "plan.md (50 tasks)"); len(reply) > 1000 {
		t.Errorf("the handoff is %d bytes", len(reply))
	}
}

// propose has a Claude Code process propose a plan and then clear its context.
func propose(u *user, pid, name string) *chat {
	process := *u
	process.env = append(scratchEnv(u.home), "CLAUDE_PID="+pid)
	u.write(name, planText)
	c := &chat{&process, "claude", "planning-" + pid, ""}
	c.send("PreToolUse", fields{"tool_name": "ExitPlanMode", "tool_input": fields{"plan": planText, "planFilePath": u.path(name)}})
	c.session = "cleared-" + pid
	return c
}

func TestClearContextApprovalIsToldFromARejection(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	approved, rejected := propose(u, "100", "first.md"), propose(u, "200", "second.md")
	wantText(t, approved.start("clear")+rejected.start("clear"), "!Plan approved")

	wantText(t, approved.work("ls"), "Plan approved", "first.md")
	wantSilence(t, approved.work("ls -l"))
	wantSilence(t, rejected.say("ok")+rejected.work("ls"))
}

func TestRejectedOrHeldPlanIsNotHandedOff(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	gemini, copilot := u.chat("gemini"), u.chat("copilot")
	gemini.open()
	copilot.open()
	wantSilence(t, gemini.send("PostToolUse", fields{"tool_name": "exit_plan_mode", "tool_response": fields{"llmContent": "Plan rejected. Plan approved?"}}))
	for _, result := range []string{"Plan not approved.", "Plan approved! Exited without automatic execution."} {
		wantSilence(t, copilot.send("PostToolUse", fields{"tool_name": "exit_plan_mode", "tool_result": fields{"text_result_for_llm": result}}))
	}
}

func TestCodexPlanIsReadFromItsTranscript(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("codex")
	c.open()
	prompt := func(text string) string {
		return c.send("UserPromptSubmit", fields{"prompt": text, "transcript_path": c.path("rollout.jsonl")})
	}
	c.write("rollout.jsonl", `{"type":"event_msg","payload":{"type":"task_started","collaboration_mode_kind":"plan"}}`+"\n")
	wantText(t, prompt("ok"), "brainstorming")
	wantText(t, prompt("Implement the plan."), "!Plan approved")
	c.write("rollout.jsonl", `{"type":"event_msg","payload":{"item":{"type":"Plan","text":"1. Parse\n2. Print"}}}`+"\n")
	wantText(t, prompt("Implement the plan."), "First save it", "2 tasks", "Parse")
	must(t, os.Remove(c.path("rollout.jsonl")))
	wantText(t, prompt("Implement the plan."), "Plan approved")
}
