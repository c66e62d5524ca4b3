package main

import (
	"os"
	"strings"
	"testing"

	json "github.com/goccy/go-json"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestAutonomy(t *testing.T) {
	runScripts(t, "autonomy", testscript.Params{Cmds: map[string]func(*testscript.TestScript, bool, []string){"guard": guardStep}})
}

type guardFields = map[string]any

// guardEvent returns a host's payload for a prompt ("say"), a command ("run"), an edit ("edit") or any other tool.
func guardEvent(host, dir, step, text string) []byte {
	event := guardFields{"session_id": "s", "cwd": dir, "hook_event_name": "PreToolUse", "tool_name": step, "tool_input": json.RawMessage(text)}
	switch step {
	case "say":
		event = guardFields{"session_id": "s", "cwd": dir, "hook_event_name": "UserPromptSubmit", "prompt": text}
	case "run":
		event["tool_name"], event["tool_input"] = "Bash", guardFields{"command": text}
	case "edit":
		event["tool_name"], event["tool_input"] = "Write", guardFields{"file_path": text}
	}
	switch host + " " + step {
	case "gemini say":
		event["hook_event_name"] = "BeforeAgent"
	case "gemini run":
		event["hook_event_name"], event["tool_name"] = "BeforeTool", "run_shell_command"
	case "gemini edit":
		event["hook_event_name"], event["tool_name"] = "BeforeTool", "write_file"
	case "codex edit":
		event["tool_name"], event["tool_input"] = "apply_patch", guardFields{"command": "*** Begin Patch\n*** Update File: " + text + "\n*** End Patch"}
	case "copilot run":
		arguments, _ := json.Marshal(event["tool_input"])
		event["tool_input"] = string(arguments)
	case "copilot edit":
		event["tool_input"] = guardFields{"path": text}
	}
	data, _ := json.Marshal(event)
	return data
}

// guardStep is `guard [HOST] STEP TEXT [VERDICT]`, on all four hosts unless one is named.
// The verdict is silent, denied, or objects: asked where the host can ask, and else denied.
func guardStep(ts *testscript.TestScript, _ bool, args []string) {
	hosts := []string{"claude", "copilot", "gemini", "codex"}
	if len(args) == 4 {
		hosts, args = args[:1], args[1:]
	}
	for _, host := range hosts {
		event := ts.Getenv("WORK") + "/event.json"
		ts.Check(os.WriteFile(event, guardEvent(host, ts.MkAbs("."), args[0], args[1]), 0o600))
		ts.Check(ts.Exec("sh", "-c", `fulcrum hook --host "$0" < "$1"`, host, event))
		if args[0] == "say" {
			continue
		}
		want, reply := args[2], ts.ReadFile("stdout")
		if want == "objects" && (host == "claude" || host == "copilot") {
			want = "asked"
		} else if want == "objects" {
			want = "denied"
		}
		got := "silent"
		for mark, verdict := range map[string]string{`ecision":"ask"`: "asked", `ecision":"deny"`: "denied", `"allow"`: "allowed"} {
			if strings.Contains(reply, mark) {
				got = verdict
			}
		}
		if got != want {
			ts.Fatalf("%s: %s, want %s: %s", host, got, want, reply)
		}
	}
}
