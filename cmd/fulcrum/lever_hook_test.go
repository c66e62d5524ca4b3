package main

import (
	"slices"
	"strings"
	"testing"

	"fulcrum/hooks"
	"fulcrum/internal/lever/record"
)

// awaitVerdict makes a lever that is paused for the user to judge C2.
func (u *user) awaitVerdict(name string) {
	u.tb.Helper()
	u.write(".agents/levers/"+name+"/"+record.StateFile, shedState+shedColour)
	u.write("painted", "")
	wantText(u.tb, u.run("lever", "advance", name), "(ask)")
}

func TestLeverVerdictsInChat(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		t.Helper()
		c.awaitVerdict("1-shed")
		for _, prompt := range []string{"don't confirm C2", `you asked me to type "confirm C2"`, "[fulcrum] confirm C2", "<task-notification>\nconfirm C2\n</task-notification>"} {
			wantText(t, c.say(prompt), "!lever 1")
		}
		worker := *c.user
		worker.env = append(slices.Clip(c.env), hooks.WorkerVariable+"=1")
		wantSilence(t, worker.chat(c.host).say("confirm C2"))
		wantText(t, c.run("lever", "status", "1"), "do (ask), 1/2 pass")

		wantText(t, c.say("rejeito C2: está Azul"), "lever 1: C2 rejected", "lever advance 1")
		wantText(t, c.run("lever", "status", "1"), "do, 1/2 pass", "está Azul; rejected by the user")
		wantText(t, c.say("confirm C1"), "not recorded", "only its exit code counts")
		wantText(t, c.say("ok, confirm c2"), "lever 1: C2 confirmed")
		wantText(t, c.run("lever", "advance", "1"), "do -> check, 2/2 pass")
	})
}

func TestLeverVerdictMustFitOneLever(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	wantText(t, c.say("confirm C2"), "!lever", "!recorded")
	for _, name := range []string{"1-shed", "2-fence", "3-gate"} {
		c.awaitVerdict(name)
	}
	wantText(t, c.say("confirm C2"), "more than one lever waits on C2")
	wantText(t, c.say("confirm C2 of lever 2"), "lever 2: C2 confirmed")
	wantText(t, c.say("/lever 3 confirm C2"), "lever 3: C2 confirmed")
	c.run("lever", "new", "A follow-up")
	c.say("/lever 4")
	wantText(t, c.say("reject C2"), "lever 1: C2 rejected")
	c.say("/lever shed")
	wantText(t, c.say("reject C2"), "lever 1: C2 rejected")
}

// The stop gate shows which lever, if any, a conversation drives.
func TestWhatDrivesALever(t *testing.T) {
	t.Parallel()
	for trigger, want := range map[string]string{
		"/lever 1":                   "lever advance 1",
		"$lever she":                 "lever advance 1",
		"/fulcrum:lever 1 and hurry": "lever advance 1",
		"/lever 1\r\nand hurry":      "lever advance 1",
		"/lever check":               "",
		"/lever-status 1":            "",
		"cd .agents && /opt/fulcrum lever advance --json shed | tail": "lever advance 1",
		`fulcrum lever new --brief "Ten feet." 'A fence'`:             "lever advance 2",
		"fulcrum lever status 1":                                      "",
		"echo fulcrum lever advance 1":                                "",
	} {
		c := newUser(t).chat("claude")
		must(t, c.command("git", "init", "-q").Run())
		c.write(".agents/levers/1-shed_check/"+record.StateFile, shedState)
		if strings.ContainsAny(trigger[:1], "/$") {
			c.say(trigger)
		} else {
			c.say("go on")
			c.send("PreToolUse", c.shell(trigger))
		}
		c.run("lever", "new", "A fence")
		c.write(".agents/levers/2-a_fence/"+record.StateFile, shedState)
		c.run("lever", "advance", "2")

		c.write("work", "")
		if reply := c.send("Stop", nil); want == "" && reply != "" || !strings.Contains(reply, want) {
			t.Errorf("after %q the gate says %q, want %q", trigger, reply, want)
		}
	}
}
