package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var stress = flag.Bool("stress", false, "run the concurrency and kill tests at full size")

func sized(usual, full int) int {
	if *stress {
		return full
	}
	return usual
}

const stateDir = "~/.local/state/fulcrum"

func TestManyHooksAtOnceLoseNothing(t *testing.T) {
	const hooks = 32
	u, each := newUser(t), sized(6, 313)
	var all sync.WaitGroup
	for i := range hooks {
		c := &chat{u, "claude", fmt.Sprint("s", i%4), ""}
		all.Go(func() {
			for range each {
				wantText(t, c.say(reviewIt), "reviewer")
			}
		})
	}
	all.Wait()
	if seen := strings.Count(fmt.Sprint(u.snapshot(stateDir+"/ledger")), `"route":"reviewer"`); seen != hooks*each {
		t.Errorf("the ledger has %d prompts of %d", seen, hooks*each)
	}

	// Each call adds one to a counter in the same conversation.
	c := u.chat("claude")
	for i := range hooks {
		all.Go(func() { c.work(fmt.Sprint("cat ", i)) })
	}
	all.Wait()
	wantText(t, c.read(stateDir+"/conversations/claude.s1"), fmt.Sprintf(`"own_calls":%d`, hooks))
}

// killAtRandom runs fulcrum and kills it within the given time.
func (u *user) killAtRandom(random *rand.Rand, within time.Duration, stdin string, args ...string) {
	u.tb.Helper()
	cmd := u.command("fulcrum", args...)
	cmd.Stdin = strings.NewReader(stdin)
	must(u.tb, cmd.Start())
	time.Sleep(time.Duration(random.Int64N(int64(within))))
	_, _ = cmd.Process.Kill(), cmd.Wait() // it may have finished
}

func TestKilledHookLeavesTheConversationWhole(t *testing.T) {
	t.Parallel()
	c, random := newUser(t).chat("claude"), rand.New(rand.NewPCG(1, 2))
	c.open()
	c.say("terse mode ultra")
	for i := range sized(60, 1000) {
		c.killAtRandom(random, 3*time.Millisecond, c.payload("UserPromptSubmit", fields{"prompt": fmt.Sprint(bug, i)}), "hook")
		wantText(t, c.compact(), "Reply style ultra")
	}
}

func TestKilledInstallLeavesEveryFileWhole(t *testing.T) {
	t.Parallel()
	u, random := newUser(t), rand.New(rand.NewPCG(3, 4))
	u.write("~/.claude/settings.json", `{"model": "opus"}`)
	u.write("~/.claude/CLAUDE.md", "Mine.\n")
	before, began := u.snapshot("~/.claude"), time.Now()
	u.run("install", "claude")
	took, after := time.Since(began), u.snapshot("~/.claude")
	// A kill may leave a temporary file, an empty folder, or a new file still private.
	wantEachAsIn := func(states ...map[string]string) {
		now := u.snapshot("~/.claude")
		text := func(file string) string { return file[min(len("-rw-r--r--"), len(file)):] }
		for name, file := range after {
			same := func(state map[string]string) bool { return text(state[name]) == text(now[name]) }
			if file[0] == '-' && !slices.ContainsFunc(states, same) {
				t.Fatalf("%s is %q", name, now[name])
			}
		}
	}
	for range sized(15, 1000) {
		u.killAtRandom(random, took, "", []string{"install", "uninstall"}[random.IntN(2)], "claude")
		wantEachAsIn(before, after)
	}
	u.run("install", "claude")
	wantEachAsIn(after)
	u.run("uninstall")
	wantEachAsIn(before)
}

func TestOddSessionIDsShareNothingAndStayInside(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	for _, id := range []any{"", nil, "../../x", "A", "a", strings.Repeat("a", 5000)} {
		wantText(t, c.send("UserPromptSubmit", fields{"session_id": id, "prompt": reviewIt}), "reviewer")
		c.send("UserPromptSubmit", fields{"session_id": id, "prompt": "fulcrum off"})
	}
	if found, _ := filepath.Glob(c.path(stateDir + "/conversations/*")); len(found) != 4 {
		t.Errorf("want four conversations, got %q", found)
	}
}

func TestStateFollowsTheSessionAndNotTheFolder(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	project := c.snapshot("")
	c.say("fulcrum off")
	wantSilence(t, c.send("UserPromptSubmit", fields{"prompt": reviewIt, "cwd": c.home}))
	wantText(t, c.chat("gemini").say(reviewIt), "reviewer")
	c.wantSnapshot("", project)
}

func TestStateIsPrivateAndHoldsNoPromptText(t *testing.T) {
	eachHost(t, func(t *testing.T, c *chat) {
		c.open()
		c.say("why is the zanzibar test failing? then push zanzibar to origin")
		c.work("cat zanzibar")
		c.feed(`{"hook_event_name":"UserPromptSubmit","prompt":"zanzibar\q"}`)
		for name, file := range c.snapshot(stateDir) {
			if !strings.HasPrefix(file[4:], "------ ") || strings.Contains(file, "zanzibar") {
				t.Errorf("%s is %q", name, file)
			}
		}
	})
}

func TestPromptsPassWithCorruptUnwritableOrNoState(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	c.say(reviewIt)
	for name, file := range c.snapshot(stateDir) {
		if file[0] == '-' {
			c.write(stateDir+name, "\x00{\"v\":1,\"turn\":[\n{")
		}
	}
	wantText(t, c.say(reviewIt), "reviewer")

	c.write("~/file", "")
	c.write(".fulcrum.toml", "routing.follow = \"enforce\"")
	for _, env := range [][]string{append(scratchEnv(c.home), "XDG_STATE_HOME="+c.path("~/file")), {}} {
		c.env = env
		wantText(t, c.say(reviewIt), "reviewer")
		wantSilence(t, c.work("ls")) // a refusal that cannot be counted would never end
	}
}

func TestOldConversationsArePruned(t *testing.T) {
	t.Parallel()
	c := newUser(t).chat("claude")
	old := time.Now().AddDate(0, -4, 0)
	c.write(stateDir+"/conversations/claude.old", "")
	c.write(stateDir+"/conversations/claude.new", "")
	must(t, os.Chtimes(c.path(stateDir+"/conversations/claude.old"), old, old))
	c.start("startup")
	wantText(t, fmt.Sprint(c.snapshot(stateDir+"/conversations")), "claude.new", "!claude.old")
}
