package hooks

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	json "github.com/goccy/go-json"

	"fulcrum/agents"
	"fulcrum/internal/coldjson"
	"fulcrum/internal/files"
)

var claude = Host{
	Name:    "claude",
	Title:   "Claude Code",
	Program: "claude",
	CanAsk:  true,
	Events: []Registration{
		{Name: "SessionStart", Kind: Start},
		{Name: "UserPromptSubmit", Kind: Prompt},
		{Name: "SubagentStart", Kind: AgentStart},
		{Name: "PreToolUse", Kind: BeforeTool},
		{Name: "PostToolUse", Kind: AfterTool, Matcher: "EnterPlanMode|ExitPlanMode"},
		{Name: "Stop", Kind: Stop},
	},
	Setup: Setup{
		Layout:      claudeLayout,
		Persona:     claudePersona,
		AgentSuffix: ".md",
		Handler:     Handler{Type: "command", Timeout: 5},
		Bash:        true,
		Silenced:    disabledBySetting,
		Plugin: Plugin{
			Root:      "${CLAUDE_PLUGIN_ROOT}",
			Prefix:    "fulcrum:",
			Manifests: []agents.File{{Path: ".claude-plugin/plugin.json", Text: manifest}, {Path: "../.claude-plugin/marketplace.json", Text: marketplace}},
			Install:   []string{"claude plugin marketplace add $DIR", "claude plugin install fulcrum@fulcrum"},
			Remove:    "claude plugin uninstall",
			Enabled:   enabledPlugins,
		},
	},
	Usage:  Usage{Folders: []string{"projects"}, Marks: []string{`"usage"`}, Reader: claudeUsage},
	decode: claudeDecode,
	hears:  func(e *Event) bool { return e.Kind != Stop },
	encode: claudeEncode,
	call:   "Agent(subagent_type=%q)",
	pins:   func(model string) bool { return slices.Contains([]string{"haiku", "sonnet", "opus", "fable"}, model) },
}

// Events and replies.

func claudeDecode(p *payload, e *Event) {
	e.Process = os.Getenv("CLAUDE_PID")
	e.Planning = p.Mode == "plan" || e.Kind == AfterTool && p.Tool == "EnterPlanMode"
	e.Unattended = p.Mode == "bypassPermissions" || p.Mode == "dontAsk"
	e.Busy = bytes.Contains(p.Background, []byte(`"running"`))
	if e.Kind == Prompt && p.Source == "system" {
		e.Kind = MachinePrompt
	}
	e.readTool(claudeTool(p.Tool), p.Tool, p.ToolInput)
	if p.Tool != "ExitPlanMode" {
		return
	}
	// The call asks for approval; only an approved one has a result.
	var plan struct {
		Plan         string `json:"plan"`
		PlanFilePath string `json:"planFilePath"`
		FilePath     string `json:"filePath"`
	}
	stage, fields := Proposed, p.ToolInput
	if e.Kind == AfterTool {
		stage, fields = Approved, p.ToolResponse
	}
	if coldjson.Unmarshal(fields, &plan) == nil {
		e.Plan = PlanEvent{stage, cmp.Or(plan.FilePath, plan.PlanFilePath), plan.Plan}
	}
}

func claudeTool(name string) ToolKind {
	switch name {
	case "Read", "Grep", "Glob":
		return Look
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		return Edit
	case "Bash", "PowerShell", "Monitor":
		return Shell
	case "Agent", "Task":
		return Delegate
	}
	return OtherTool
}

func claudeEncode(e *Event, r Reply) output {
	out := output{Decision: decisionIf(r.Retry, "block"), Reason: r.Retry, SystemMessage: r.Notice}
	if decision, why := r.permission(); decision != "" || r.Context != "" || r.Input != nil {
		out.Specific = &specificOutput{Event: e.Name, Context: r.Context, Permission: decision, Why: why, UpdatedInput: r.Input}
	}
	return out
}

// Setup.

func claudeLayout(project string) Layout {
	home := hostDir("CLAUDE_CONFIG_DIR", ".claude")
	if project != "" {
		home = filepath.Join(project, ".claude")
	}
	l := layoutUnder(home, "settings.json", "CLAUDE.md")
	if l.Settings = l.Hooks; project == "" {
		l.Status = l.Hooks
	} else {
		l.Context = filepath.Join(project, "CLAUDE.md")
	}
	return l
}

func claudePersona(p agents.Persona, model string) agents.File {
	tools := agents.Tools{Read: []string{"Read", "Grep", "Glob"}, Edit: []string{"Edit"}, Run: []string{"Bash"}}
	return p.Markdown(strings.Join(tools.For(p), ", "), model)
}

// Transcripts.

func claudeUsage(path string, _ *sync.Map) func([]byte) (Spend, error) {
	agent := ""
	if strings.Contains(filepath.ToSlash(path), "/subagents/") {
		var meta struct{ AgentType string }
		data, _ := files.Read(strings.TrimSuffix(path, ".jsonl") + ".meta.json")
		_ = json.Unmarshal(data, &meta) // without it the agent has no name
		agent = cmp.Or(meta.AgentType, UnnamedAgent)
	}
	return func(line []byte) (Spend, error) {
		var record struct {
			Type, Timestamp string
			IsSidechain     bool
			Message         struct {
				ID, Model string
				Usage     struct {
					Input   int64 `json:"input_tokens"`
					Written int64 `json:"cache_creation_input_tokens"`
					Cached  int64 `json:"cache_read_input_tokens"`
					Output  int64 `json:"output_tokens"`
				}
			}
		}
		if err := json.Unmarshal(line, &record); err != nil || record.Type != "assistant" {
			return Spend{}, err
		}
		m, by := record.Message, agent
		if record.IsSidechain {
			by = cmp.Or(agent, UnnamedAgent)
		}
		return Spend{m.ID, record.Timestamp, by, m.Model, m.Usage.Input + m.Usage.Written, m.Usage.Cached, m.Usage.Output}, nil
	}
}
