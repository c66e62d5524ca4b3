package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// gateCheck passes once answer holds 42.
const gateCheck = "sh check.sh"

// A gated is a conversation with a host in a project that has a check.
type gated struct {
	testing.TB
	host, home, dir string
	env             []string
}

type gateFields map[string]any

func newGated(tb testing.TB, host string) *gated {
	tb.Helper()
	g := &gated{TB: tb, host: host, home: tb.TempDir(), dir: tb.TempDir()}
	g.env = scratchEnv(g.home)
	g.list(gateCheck)
	g.sh(`echo 'echo >>"$HOME/runs"; grep -qx 42 answer || { echo "error: got $(cat answer)"; exit 1; }' >check.sh
		echo 42 >answer; git init -q; git add -A; git commit -qm start`)
	return g
}

func (g *gated) run(stdin string, args ...string) string {
	g.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = g.dir, g.env, strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		g.Fatalf("%q: %v\n%s", args, err, out)
	}
	return string(out)
}

func (g *gated) sh(script string) string {
	g.Helper()
	return g.run("", "sh", "-ec", script)
}

func (g *gated) list(commands ...string) {
	g.Helper()
	list, _ := json.Marshal(append([]string{}, commands...))
	g.run("[verify]\ncommands = "+string(list), "sh", "-c", "cat >.fulcrum.toml")
}

func (g *gated) send(event, geminiEvent string, fields ...gateFields) string {
	g.Helper()
	if g.host == "gemini" {
		event = geminiEvent
	}
	payload := gateFields{"hook_event_name": event, "session_id": "s", "cwd": g.dir}
	for _, more := range fields {
		maps.Copy(payload, more)
	}
	data, _ := json.Marshal(payload)
	return g.run(string(data), filepath.Join(binDir, "fulcrum"), "hook", "--host", g.host)
}

func (g *gated) prompt(text string) {
	g.Helper()
	g.send("UserPromptSubmit", "BeforeAgent", gateFields{"prompt": text})
}

// begin starts a turn in which the agent runs a script.
func (g *gated) begin(script string) {
	g.Helper()
	g.prompt("change the answer")
	g.sh(script)
}

func (g *gated) stop(fields ...gateFields) (reply struct{ Decision, Reason, SystemMessage string }) {
	g.Helper()
	if out := g.send("Stop", "AfterAgent", fields...); out != "" {
		if err := json.Unmarshal([]byte(out), &reply); err != nil {
			g.Fatalf("%v: %s", err, out)
		}
	}
	return reply
}

// holds stops, and wants the agent sent back with a reason that has these words.
func (g *gated) holds(words string, fields ...gateFields) string {
	g.Helper()
	decision := "block"
	if g.host == "gemini" {
		decision = "deny"
	}
	reply := g.stop(fields...)
	if reply.Decision != decision || !strings.Contains(reply.Reason, words) {
		g.Fatalf("got %+v, want a %s with %q", reply, decision, words)
	}
	return reply.Reason
}

// letsGo stops, and wants the turn to end with a notice that has these words, or with none.
func (g *gated) letsGo(words string, fields ...gateFields) {
	g.Helper()
	if reply := g.stop(fields...); reply.Decision != "" || !strings.Contains(reply.SystemMessage, words) || words == "" && reply.SystemMessage != "" {
		g.Fatalf("got %+v, want the turn to end with %q", reply, words)
	}
}

func gateMessage(text string) gateFields {
	return gateFields{"last_assistant_message": text, "prompt_response": text}
}

const (
	gateBreak   = "echo wrong >answer;"
	gateEdit    = "echo more >>notes;"
	gateVerify  = "fulcrum verify || true;"
	gateDemand  = "run `fulcrum verify`. It runs `" + gateCheck + "`."
	gateFailure = "`" + gateCheck + "` failed (exit 1)"
)

func TestStopGateOnEveryHost(t *testing.T) {
	t.Parallel()
	for name, story := range map[string]func(*gated){
		"only a fresh pass ends the turn": func(g *gated) {
			g.begin(gateBreak)
			g.holds(gateDemand, gateMessage("Done. All tests pass."))
			g.sh(gateVerify)
			g.holds("> error: got wrong")
			g.sh("echo 42 >answer;" + gateEdit + gateVerify)
			g.letsGo("")
		},
		"a check that always fails is let go after two repairs": func(g *gated) {
			g.begin(gateBreak + gateVerify)
			for _, active := range []any{true, nil} {
				g.prompt(g.holds(gateFailure, gateFields{"stop_hook_active": active})) // as some hosts send it back
				g.send("PreToolUse", "BeforeTool", gateFields{"tool_name": "Read"})
				g.sh(gateEdit + gateVerify)
			}
			g.letsGo("still fails", gateFields{"stop_hook_active": false})
			g.letsGo("")
			g.begin(gateEdit)
			g.holds(gateDemand)
		},
		"a question for the user": func(g *gated) {
			g.begin(gateBreak)
			g.letsGo("not verified", gateMessage("Should the answer be a number or a word?"))
		},
	} {
		for _, host := range []string{"claude", "gemini", "codex", "copilot"} {
			t.Run(name+"/"+host, func(t *testing.T) {
				t.Parallel()
				story(newGated(t, host))
			})
		}
	}
}

func TestStopGate(t *testing.T) {
	t.Parallel()
	busy := gateFields{"background_tasks": []gateFields{{"status": "running"}}}
	for name, story := range map[string]func(*gated){
		"no change this turn": func(g *gated) {
			g.sh(gateBreak)
			g.begin("touch answer; git commit -qam earlier")
			g.letsGo("")
		},
		"no checks": func(g *gated) {
			g.list()
			g.begin(gateBreak)
			g.letsGo("")
		},
		"plan mode": func(g *gated) {
			g.begin(gateBreak)
			g.letsGo("", gateFields{"permission_mode": "plan"})
			g.holds(gateDemand)
		},
		"background work delays the gate": func(g *gated) {
			g.begin(gateBreak)
			g.letsGo("not verified yet", busy)
			g.letsGo("", busy)
			g.send("UserPromptSubmit", "", gateFields{"prompt": "the build has finished", "source": "system"})
			g.holds(gateDemand)
		},
		"edits that are already committed": func(g *gated) {
			g.begin(gateEdit + "git add -A; git commit -qm work")
			g.holds(gateDemand)
		},
		"a commit keeps a pass and an edit spoils it": func(g *gated) {
			g.begin(gateEdit + gateVerify + "git add -A; git commit -qm work")
			g.letsGo("")
			g.begin(gateEdit + gateVerify + gateEdit)
			g.holds(gateDemand)
		},
		"an agent that never verifies": func(g *gated) {
			g.begin(gateEdit)
			g.holds(gateDemand)
			g.holds(gateDemand)
			g.letsGo("not verified")
		},
		"a failure that predates the turn is reported": func(g *gated) {
			g.sh(gateBreak + gateVerify)
			g.begin(gateEdit + gateVerify)
			g.letsGo("still fails, as it did before this turn")
			g.begin("echo worse >answer;" + gateVerify)
			g.holds("got worse")
		},
		"a missing verifier": func(g *gated) {
			g.list("true", "no-such-program")
			g.begin(gateEdit + gateVerify)
			g.letsGo("not verified: `no-such-program` could not run")
		},
		"a rate limit or a full context": func(g *gated) {
			for _, message := range []string{"API Error: 429 Too many requests", "Prompt is too long"} {
				g.begin(gateEdit)
				g.letsGo("not verified", gateMessage(message))
			}
		},
		"a verifier that hangs": func(g *gated) {
			g.list("cat; sleep 600 & wait")
			g.begin(`printf '\ntimeout = "100ms"' >>.fulcrum.toml;` + gateVerify)
			g.holds("failed (timed out)")
		},
		"the agent edits the list": func(g *gated) {
			g.begin(gateBreak)
			g.list("true")
			g.sh("fulcrum verify")
			g.holds("put back as they were when the turn began. It runs `" + gateCheck + "`")
			g.sh("rm .fulcrum.toml")
			g.holds(gateCheck)
			g.letsGo("not verified")
		},
		"the agent adds to the list": func(g *gated) {
			g.begin(gateEdit)
			g.list("true", gateCheck)
			g.sh(gateVerify)
			g.letsGo("")
		},
		"the hook runs nothing of the project's and leaves git alone": func(g *gated) {
			const listing = "find .git -type f -exec cksum {} + | sort"
			g.sh("touch -t 200001010000 check.sh")
			before := g.sh(listing)
			g.begin(gateBreak + gateEdit)
			g.holds(gateDemand)
			if _, err := os.Stat(filepath.Join(g.home, "runs")); err == nil || g.sh(listing) != before {
				g.Error("the check ran, or a file under .git changed")
			}
		},
		"the user says stop": func(g *gated) {
			g.begin(gateBreak)
			g.holds(gateDemand)
			g.prompt("Stop!")
			g.sh(gateEdit)
			g.letsGo("")
			g.begin(gateEdit)
			g.holds(gateDemand)
		},
		"an interruption keeps the baseline": func(g *gated) {
			g.begin(gateBreak)
			g.prompt("and stop the server too")
			g.holds(gateDemand)
		},
		"the user's edits between turns are not the agent's": func(g *gated) {
			g.begin(gateEdit + gateVerify)
			g.letsGo("")
			g.sh(gateBreak)
			g.prompt("what is the answer?")
			g.letsGo("")
		},
		"off leaves the gate on": func(g *gated) {
			g.prompt("fulcrum off")
			g.begin(gateEdit)
			g.holds(gateDemand)
		},
		"sub-agents and workers": func(g *gated) {
			g.begin(gateBreak)
			g.letsGo("", gateFields{"agent_id": "a"})
			g.env = append(g.env, "FULCRUM_WORKER=1")
			g.begin(gateEdit)
			g.letsGo("")
		},
		"a verdict from a sandbox": func(g *gated) {
			g.begin(gateEdit + `XDG_STATE_HOME=/dev/null fulcrum verify; test "$(git status --porcelain)" = '?? notes'`)
			g.letsGo("")
		},
		"no repository": func(g *gated) {
			g.sh("rm -rf .git")
			g.begin(gateEdit)
			g.holds(gateDemand)
			g.sh(gateVerify)
			g.letsGo("")
		},
		"a tree that cannot be read": func(g *gated) {
			g.begin("echo damaged >.git/index")
			g.letsGo("not verified: reading the working tree")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			story(newGated(t, "claude"))
		})
	}
}

func TestStopGateOfALever(t *testing.T) {
	t.Parallel()
	const (
		advance = "fulcrum lever advance 1 || true;"
		demand  = "run `fulcrum lever advance 1`. It runs `" + gateCheck + "`."
		planned = `lever_id: 1
slug: answer
created_at: "2026-03-01T08:00:00Z"
updated_at: "2026-03-01T08:00:00Z"
step: plan
budget: {max_iterations: 20, max_minutes: 60, max_streak: 5}
criteria:
  - {id: C1, description: It is right, verify: {type: shell, cmd: ` + gateCheck + `}, passes: false}
`
	)
	for name, story := range map[string]func(*gated){
		"holds until its checks pass": func(g *gated) {
			g.holds(demand)
			g.sh(advance)
			g.holds(gateFailure + ". Mend the cause, then run `fulcrum lever advance 1`")
			g.sh("echo 42 >answer;" + advance)
			g.letsGo("")
		},
		"a new plan is no way out": func(g *gated) {
			g.sh("fulcrum lever replan 1")
			g.holds("lever 1 is still at plan. Before finishing, run `fulcrum lever advance 1`.")
		},
		"criteria that are all the user's": func(g *gated) {
			g.run(strings.Replace(planned, "shell, cmd", "manual, instructions", 1), "sh", "-ec", "cat >.agents/levers/1-answer/lever.yaml;"+advance)
			g.holds("lever 1 is still at do")
			g.sh(advance)
			g.letsGo("")
		},
		"done": func(g *gated) { g.sh("echo 42 >answer;" + gateEdit + advance + advance); g.letsGo("") },
		"an edit after done is reported, in that turn": func(g *gated) {
			g.sh("echo 42 >answer;" + advance + advance + gateEdit)
			g.letsGo("not verified: files changed after lever 1 was done")
			g.begin(gateEdit)
			g.letsGo("")
		},
		"paused":    func(g *gated) { g.sh("fulcrum lever ask 1 'Which answer?'"); g.letsGo("") },
		"cancelled": func(g *gated) { g.sh("fulcrum lever cancel 1"); g.letsGo("") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newGated(t, "claude")
			g.list()
			g.run(planned, "sh", "-ec", "fulcrum lever new Answer; cat >.agents/levers/1-answer/lever.yaml; fulcrum lever advance 1")
			g.prompt("go on with the lever")
			g.send("PreToolUse", "", gateFields{"tool_name": "Bash", "tool_input": gateFields{"command": "fulcrum lever advance 1"}})
			g.sh(gateBreak)
			story(g)
		})
	}
}

// BenchmarkStopGate times whole runs of the hook in a repository of 50,000 files.
func BenchmarkStopGate(b *testing.B) {
	g := newGated(b, "claude")
	for i := range 50_000 {
		path := filepath.Join(g.dir, fmt.Sprintf("src/module%d/package%d/file%d.go", i/1000, i/25, i))
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(path), 0o644)); err != nil {
			b.Fatal(err)
		}
	}
	g.sh("sleep 1; git add -A; git -c gc.auto=0 commit -qm many;" + gateEdit + gateBreak)
	b.Run("prompt", func(b *testing.B) {
		for b.Loop() {
			g.prompt("stop, change the answer") // which takes a new baseline each time
		}
	})
	g.sh(gateEdit)
	b.Run("stop", func(b *testing.B) {
		for b.Loop() {
			g.stop()
		}
	})
}
