package hooks

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"
	"sync"
	"time"

	json "github.com/goccy/go-json"

	"fulcrum/agents"
	"fulcrum/internal/files"
)

var copilot = Host{
	Name:    "copilot",
	Title:   "Copilot CLI",
	Program: "copilot",
	CanAsk:  true,
	Events: []Registration{
		{Name: "SessionStart", Kind: Start},
		{Name: "UserPromptSubmit", Kind: Prompt},
		{Name: "SubagentStart", Kind: AgentStart},
		{Name: "PreToolUse", Kind: BeforeTool},
		{Name: "PostToolUse", Kind: AfterTool, Matcher: "exit_plan_mode"},
		{Name: "PreCompact", Kind: Compact},
		{Name: "Stop", Kind: Stop},
	},
	Setup: Setup{
		Layout:      copilotLayout,
		Persona:     claudePersona, // Copilot translates Claude's tool names
		AgentSuffix: ".md",
		Handler:     Handler{Type: "command", TimeoutSec: 5},
		Versioned:   true,
		Comments:    true,
		Silenced:    disabledBySetting,
		Plugin: Plugin{
			Root:      "${PLUGIN_ROOT}",
			Prefix:    "fulcrum:",
			Manifests: []agents.File{{Path: ".claude-plugin/plugin.json", Text: manifest}, {Path: "../.github/plugin/marketplace.json", Text: marketplace}},
			Install:   []string{"copilot plugin marketplace add $DIR", "copilot plugin install fulcrum@fulcrum"},
			Remove:    "copilot plugin uninstall",
			Enabled:   enabledPlugins,
		},
	},
	Usage:       Usage{Folders: []string{"session-state"}, Marks: []string{`"session.usage_record"`, `"subagent.started"`}, Reader: copilotUsage},
	sent:        func(p *payload) bool { return p.Timestamp != nil || p.CamelSession != "" },
	decode:      copilotDecode,
	hears:       func(e *Event) bool { return e.Kind != Stop && e.Kind != Compact },
	encode:      copilotEncode,
	lastMessage: copilotLastMessage,
	call:        "task(agent_type=%q)",
	pins:        func(string) bool { return true },
}

// Events and replies.

// copilotEvent tells the event from its fields: a camel-case payload names none.
func copilotEvent(p *payload) (string, Kind) {
	for _, event := range []struct {
		name string
		kind Kind
		fits bool
	}{
		{"subagentStop", Unknown, p.CamelAgentName != "" && p.CamelStop != ""},
		{"subagentStart", AgentStart, p.CamelAgentName != ""},
		{"agentStop", Stop, p.CamelStop != ""},
		{"postToolUseFailure", Unknown, p.Error != nil},
		{"postToolUse", AfterTool, p.CamelResult != nil},
		{"preToolUse", BeforeTool, p.CamelInput != nil},
		{"permissionRequest", Unknown, p.CamelTool != ""},
		{"userPromptTransformed", Unknown, p.CamelTransformed != nil},
		{"userPromptSubmitted", Prompt, p.Prompt != ""},
		{"preCompact", Compact, p.Trigger != ""},
		{"sessionStart", Start, p.Source != ""},
		{"sessionEnd", Unknown, p.CamelSession != ""},
	} {
		if event.name == p.Event || p.Event == "" && event.fits {
			return event.name, event.kind
		}
	}
	return p.Event, Unknown
}

func copilotDecode(p *payload, e *Event) {
	if e.Kind == Unknown {
		e.Name, e.Kind = copilotEvent(p)
	}
	e.Transcript, e.Agent, e.AgentType = cmp.Or(e.Transcript, p.CamelTranscript), cmp.Or(e.Agent, p.CamelAgentID), cmp.Or(e.AgentType, p.CamelAgentName)
	if e.Source == Resumed {
		e.Source = Compacted // what hooks said is not in the history that it restores
	}
	// Inside a sub-agent the session is the sub-agent's own.
	parent := cmp.Or(p.Parent, p.CamelParent)
	e.Session, e.Subagent = cmp.Or(parent, p.Session, p.CamelSession), parent != ""

	e.Prompt, e.Planning = strings.CutPrefix(e.Prompt, "[[PLAN]] ")
	if _, request, ok := strings.Cut(e.Prompt, "\nMy request: "); ok && e.Planning {
		e.Prompt = request
	}
	// A skill arrives expanded; put back what the user typed.
	if rest, ok := strings.CutPrefix(e.Prompt, `The user explicitly invoked the "`); ok {
		command, body, _ := strings.Cut(rest, `"`)
		_, args, _ := strings.Cut(body, "\nARGUMENTS: ")
		e.Prompt = command + " " + strings.TrimSuffix(args, "\n</skill-context>")
	}

	tool, input, result := p.Tool, p.ToolInput, p.ToolResult
	if tool == "" {
		tool, input, result = p.CamelTool, p.CamelInput, p.CamelResult
	}
	e.readTool(copilotTool(tool), tool, input)
	if tool == "exit_plan_mode" && bytes.Contains(result, []byte(`"Plan approved!`)) {
		e.Plan = PlanEvent{Stage: Approved, Path: filepath.Join(copilotLayout("").Home, "session-state", filepath.Base(e.Session), "plan.md")}
		if bytes.Contains(result, []byte("without automatic execution")) {
			e.Plan.Stage = Held
		}
	}
}

// copilotLastMessage waits for the reply that ended the turn, which reaches the
// transcript about a tenth of a second after the hook has started.
func copilotLastMessage(transcript string) string {
	if filepath.Base(transcript) != "events.jsonl" || !files.Exists(filepath.Dir(transcript)) {
		return ""
	}
	for range 50 {
		var asked, replied struct {
			Timestamp string
			Data      struct {
				Content      string
				ToolRequests []struct{}
			}
		}
		_ = json.Unmarshal(files.LastLineWith(transcript, []byte(`"type":"user.message"`)), &asked) // without one, any reply is the latest
		err := json.Unmarshal(files.LastLineWith(transcript, []byte(`"type":"assistant.message"`)), &replied)
		if err == nil && replied.Timestamp >= asked.Timestamp && len(replied.Data.ToolRequests) == 0 {
			return replied.Data.Content
		}
		time.Sleep(10 * time.Millisecond)
	}
	return ""
}

func copilotTool(name string) ToolKind {
	switch strings.ToLower(name) {
	case "read", "view", "grep", "rg", "glob":
		return Look
	case "edit", "write", "create", "apply_patch":
		return Edit
	case "bash", "powershell":
		return Shell
	case "agent", "task":
		return Delegate
	}
	return OtherTool
}

func copilotEncode(e *Event, r Reply) output {
	out := output{Decision: decisionIf(r.Retry, "block"), Reason: r.Retry, Context: r.Context, ModifiedArgs: r.Input}
	out.Permission, out.Why = r.permission()
	switch {
	case r.Notice != "" && e.Kind == Stop:
		// Of all that a hook prints here, Copilot shows only a line of progress.
		out.SystemMessage, out.Type, out.Message = r.Notice, "progress", r.Notice
	case r.Notice != "": // Copilot would not show it
		out.Context = strings.TrimSpace(out.Context + "\n" + mark + "Tell the user: " + r.Notice)
	}
	return out
}

// Setup.

func copilotLayout(project string) Layout {
	if project != "" {
		return layoutUnder(filepath.Join(project, ".github"), "hooks/fulcrum.json", "copilot-instructions.md")
	}
	l := layoutUnder(hostDir("COPILOT_HOME", ".copilot"), "hooks/fulcrum.json", "copilot-instructions.md")
	l.Settings = filepath.Join(l.Home, "settings.json")
	l.Status = l.Settings
	return l
}

// Transcripts.

func copilotUsage(_ string, agents *sync.Map) func([]byte) (Spend, error) {
	return func(line []byte) (Spend, error) {
		var record struct {
			ID, Type, Timestamp, AgentID string
			Data                         struct {
				AgentName string
				Usage     struct {
					Model, Initiator                           string
					InputTokens, CacheReadTokens, OutputTokens int64
				}
			}
		}
		err := json.Unmarshal(line, &record)
		if err == nil && record.Type == "subagent.started" {
			agents.Store(record.AgentID, record.Data.AgentName)
		}
		if err != nil || record.Type != "session.usage_record" {
			return Spend{}, err
		}
		u, agent := record.Data.Usage, ""
		if record.AgentID != "" || u.Initiator == "sub-agent" {
			agent = agentName(agents, record.AgentID)
		}
		return Spend{record.ID, record.Timestamp, agent, u.Model, u.InputTokens - u.CacheReadTokens, u.CacheReadTokens, u.OutputTokens}, nil
	}
}
