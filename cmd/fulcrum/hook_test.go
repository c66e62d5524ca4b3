package main

import (
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	json "github.com/goccy/go-json"
)

const (
	bug      = "why is this test failing?"
	reviewIt = "revisa meu diff"
)

// open starts the conversation and gets its opening words out of the way.
func (c *chat) open() string {
	c.tb.Helper()
	return c.start("startup") + c.say("ok")
}

func TestReplyHasTheHostsExactShape(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.open()
		want := map[string]string{
			"claude":  `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"[fulcrum] Delegate this: Agent(subagent_type=\"reviewer\")."}}`,
			"gemini":  `{"hookSpecificOutput":{"hookEventName":"BeforeAgent","additionalContext":"[fulcrum] Delegate this: invoke_agent(agent_name=\"reviewer\")."}}`,
			"codex":   `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"[fulcrum] Delegate this: spawn_agent(agent_type=\"reviewer\", fork_turns=\"none\")."}}`,
			"copilot": `{"additionalContext":"[fulcrum] Delegate this: task(agent_type=\"reviewer\")."}`,
		}[c.host] + "\n"
		for range 3 { // a repeated prompt gets its line again, and no more
			if got := c.say(reviewIt); got != want {
				t.Errorf("got %swant %s", got, want)
			}
		}
		wantText(t, c.say(bug), "debugger", "Then quick-fixer if the fix is trivial, then reviewer.")
	})
}

func TestSomePromptsGetNoRoute(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.open()
		for _, prompt := range []string{"", "sim", "~" + reviewIt, "/review my diff", "review my diff, do it yourself", "use the debugger agent to review my diff",
			"<task-notification>terse mode off. " + bug, "[fulcrum] " + bug} {
			wantSilence(t, c.say(prompt))
		}
	})
}

func TestStyleIsGivenOnceAndAgainAfterCompaction(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		opening := c.open()
		if strings.Count(opening, "Reply style lite") != 1 {
			t.Errorf("want the style once in %s", opening)
		}
		wantText(t, opening, "negation", "full prose", "user's language", "!Portug", "!English", "!MUST")
		wantSilence(t, c.say("ok"))
		wantText(t, c.compact()+c.say("ok"), "Reply style lite")
		wantSilence(t, c.say("ok"))
	})
}

func (c *chat) compact() string {
	c.tb.Helper()
	if c.host == "gemini" || c.host == "copilot" {
		return c.send("PreCompact", fields{"trigger": "manual"})
	}
	return c.start("compact")
}

func TestSubagentsGetTheirOwnStyle(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.open()
		event, more := "SubagentStart", fields{"agent_id": "a1", "agent_type": "reviewer"}
		if c.host == "gemini" {
			event, more = "PreToolUse", c.delegate("reviewer")
		}
		wantText(t, c.send(event, more), "Reply style ultra", "!allow")
	})
}

func (c *chat) delegate(agent string) fields {
	tool, key := "Agent", "agent_type"
	switch c.host {
	case "claude":
		key = "subagent_type"
	case "gemini":
		tool, key = "invoke_agent", "agent_name"
	case "codex":
		tool = "collaborationspawn_agent"
	}
	return fields{"tool_name": tool, "tool_input": fields{key: agent, "prompt": "a <brief>"}}
}

func TestSwitchesLastForOneConversation(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.open()
		wantText(t, c.say("what is terse mode?")+c.say("be brief in the intro"), "!Reply style")
		wantText(t, c.say("desliga o modo conciso"), "Reply style off")
		wantText(t, c.compact()+c.start("resume")+c.say(reviewIt), "reviewer", "!Reply style")
		wantText(t, c.say("terse mode ultra"), "Reply style ultra")
		wantText(t, c.say("turn fulcrum off"), "Fulcrum is off")
		wantSilence(t, c.compact()+c.say(reviewIt))

		other := &chat{c.user, c.host, "s2", ""}
		wantText(t, other.open()+other.say(reviewIt), "Reply style lite", "reviewer")
		wantText(t, c.say("liga o fulcrum")+c.say(reviewIt), "on again", "reviewer")
	})
}

func TestConfigChangesTheStyleOrTurnsItOff(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	c.write("~/.config/fulcrum/config.toml", "\ufeff[Replies]\r\nMain = \"FULL\"\r\n")
	wantText(t, c.open(), "Reply style full")
	c.write(".fulcrum.toml", "enabled = false\n")
	wantText(t, c.say(reviewIt), "Reply style off", "!reviewer")
	wantSilence(t, c.say(reviewIt))
}

func TestBrokenConfigRoutesOnDefaultsAndIsMentionedOnce(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.write("~/.config/fulcrum/config.toml", "[replies]\nmain = lite\n")
		wantText(t, c.say(reviewIt), "reviewer", "config.toml:2")
		wantText(t, c.say(reviewIt), "reviewer", "!config.toml")
	})
}

func TestRouteUsesTheRegisteredNameOrGoesNowhere(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	c.via = "plugin"
	wantText(t, c.start("startup")+c.say(reviewIt), "## Fulcrum", `fulcrum:reviewer`)

	c.run("install", "claude")
	c.via, c.session = "user", "s2"
	wantText(t, c.open()+c.say(reviewIt), `\"reviewer\"`, "!## Fulcrum")
	must(t, os.Remove(c.path("~/.claude/agents/reviewer.md")))
	wantSilence(t, c.say(reviewIt))
}

func TestAnEventIsHandledOnceWhateverIsRegistered(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("copilot")
	c.run("install", "claude", "copilot")
	for range 2 {
		payload := c.payload("UserPromptSubmit", fields{"prompt": reviewIt})
		replies := c.feed(payload, "--host", "claude", "--via", "project") + c.feed(payload, "--host", "copilot", "--via", "user") + c.feed(payload, "--host", "copilot", "--via", "plugin")
		if strings.Count(replies, "Delegate this: task(") != 1 {
			t.Errorf("want one reply in Copilot's words, got %s", replies)
		}
	}
}

// work is a tool call that the main agent makes itself.
func (c *chat) work(command string) string {
	c.tb.Helper()
	reply := c.send("PreToolUse", c.shell(command))
	if c.host == "gemini" {
		reply += c.send("PostToolUse", c.shell(command))
	}
	return reply
}

func TestAdviseRemindsOnce(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.open()
		c.say(bug)
		wantSilence(t, c.work("ls")+c.work("cat a"))
		wantText(t, c.work("cat b"), "hand over", "debugger", "!deny")
		wantSilence(t, c.work("cat c")+c.work("cat d")+c.work("cat e"))

		c.say(bug)
		c.send("PreToolUse", c.delegate("debugger"))
		wantSilence(t, c.work("ls")+c.work("cat a")+c.work("cat b")+c.work("cat c"))
	})
}

func TestEnforceRefusesOnceATurnAndNeverASubagent(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.run("config", "set", "routing.follow", "enforce")
		c.open()
		for range 2 {
			c.say(bug)
			if inside := c.shell("ls"); c.host != "gemini" {
				inside["agent_id"], inside["parent_agent_id"] = "a1", c.session
				wantSilence(t, c.send("PreToolUse", inside))
			}
			wantText(t, c.work("ls"), `"deny"`, `\"debugger\"`)
			wantSilence(t, c.work("ls"))
		}
	})
}

func TestModelIsPinnedWithoutAllowing(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.run("install", c.host)
		c.open()
		want := map[string]string{"claude": `"model":"haiku"`, "copilot": `"model":"claude-haiku-4.5"`, "gemini": "!model", "codex": "!model"}[c.host]
		wantText(t, c.send("PreToolUse", c.delegate("investigator")), want, "!allow")
		wantText(t, c.send("PreToolUse", c.delegate("someone-else")), "!model")
	})
}

func TestBadInputIsLoggedAndNeverBlocks(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	inputs := []string{"", "{", "[]", "null", "\x00\xff", `{"hook_event_name":"Nonsense"}`, `{"hook_event_name":"PreToolUse","tool_name":"Bash"`, strings.Repeat("[", 1<<20)}
	for _, input := range inputs {
		wantSilence(t, c.feed(input))
	}
	wantSilence(t, c.feed("{}", "--nonsense")+c.feed("{}", "--host", "emacs"))
	if log := c.read("~/.local/state/fulcrum/errors.log"); strings.Count(log, "\n") != len(inputs)+2 {
		t.Errorf("want a line for each in:\n%s", log)
	}
}

func TestEventsWithNothingToDoAreNoErrors(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		for _, event := range []string{"SessionEnd", "Notification", "SubagentStop", "PostToolUseFailure", "PermissionRequest"} {
			wantSilence(t, c.feed(`{"hook_event_name":"`+event+`","session_id":"s1"}`, "--host", c.host))
		}
		if _, err := os.Stat(c.path("~/.local/state/fulcrum/errors.log")); err == nil {
			t.Error(c.read("~/.local/state/fulcrum/errors.log"))
		}
	})
}

func TestCopilotsCamelCaseEventsNeedNoFlags(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	send := func(fields string) string { return u.feed(`{"sessionId":"s1","timestamp":1,` + fields + `}`) }
	const push = `"toolName":"bash","toolArgs":{"command":"git push -f origin main"}`
	wantText(t, send(`"source":"new"`), `{"additionalContext":"[fulcrum] Reply style lite`)
	wantText(t, send(`"prompt":"`+reviewIt+`"`), "task(agent_type=")
	wantText(t, send(`"agentName":"reviewer","agentId":"a1","parentAgentId":"s1"`), "Reply style ultra")
	wantText(t, send(push), "permissionDecision")
	for _, idle := range []string{push + `,"error":"no"`, push + `,"toolResult":{}`, `"prompt":"` + bug + `","transformedPrompt":"x"`, `"agentName":"reviewer","stopReason":"end_turn"`} {
		wantSilence(t, send(idle))
	}
	wantText(t, send(`"trigger":"manual"`)+send(`"prompt":"ok"`), "Reply style lite")
}

func TestInputMayHaveABOMBeLargeOrNeverClose(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	wantText(t, c.feed("\ufeff"+c.payload("UserPromptSubmit", fields{"prompt": reviewIt})), "reviewer")
	wantText(t, c.say(bug+"\n"+strings.Repeat("\tat app.js:1:1\n", 5<<20/15)), "debugger")

	for input, want := range map[string]string{c.payload("UserPromptSubmit", fields{"prompt": reviewIt}): "reviewer", `{"prompt":`: "!{"} {
		cmd := c.command("fulcrum", "hook")
		stdin, err := cmd.StdinPipe()
		must(t, err)
		_, err = io.WriteString(stdin, input)
		must(t, err)
		out, err := cmd.Output()
		must(t, err)
		wantText(t, string(out), want)
	}
}

func TestGuardRefusesACallPastTheLimits(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	for _, padding := range []string{`"` + strings.Repeat("x", 33<<20) + `"`, strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000)} {
		wantText(t, c.feed(`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push -f","x":`+padding+`}}`), `"deny"`, "limits")
	}
}

func TestCodexRepliesHoldOnlyKeysThatItKnows(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("codex")
	c.write(".fulcrum.toml", "[routing]\nfollow = \"enforce\"\nthreshhold = 1\n")
	for line := range strings.Lines(c.open() + c.say(bug) + c.work("ls") + c.say("terse mode off")) {
		var reply fields
		must(t, json.Unmarshal([]byte(line), &reply))
		specific, _ := reply["hookSpecificOutput"].(fields)
		maps.Copy(reply, specific)
		for key := range reply {
			if !slices.Contains(strings.Fields("hookSpecificOutput systemMessage hookEventName additionalContext permissionDecision permissionDecisionReason"), key) {
				t.Errorf("%s in %s", key, line)
			}
		}
	}
}

// An import as harmless as runtime/debug lets these start first, only because its name sorts after theirs.
func TestHookAnswersBeforeTheSlowPackagesStart(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	c.env = append(c.env, "GODEBUG=inittrace=1")
	cmd := c.command("fulcrum", "hook")
	cmd.Stdin = strings.NewReader(c.payload("UserPromptSubmit", fields{"prompt": reviewIt}))
	out, err := cmd.CombinedOutput()
	must(t, err)
	wantText(t, string(out), "init os ", "reviewer", "!init regexp", "!yaml", "!mvdan.cc", "!urfave")
}
