package hooks

import (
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

var gemini = Host{
	Name:    "gemini",
	Title:   "Gemini CLI",
	Program: "gemini",
	// CanAsk stays false: asking ends a headless run, and no event says that it is one.
	Events: []Registration{
		{Name: "SessionStart", Kind: Start},
		{Name: "BeforeAgent", Kind: Prompt},
		{Name: "BeforeTool", Kind: BeforeTool},
		{Name: "AfterTool", Kind: AfterTool},
		{Name: "PreCompress", Kind: Compact, Matcher: "manual"},
		{Name: "AfterAgent", Kind: Stop},
	},
	Setup: Setup{
		Layout:      geminiLayout,
		Persona:     geminiPersona,
		AgentSuffix: ".md",
		Rules:       []string{"When history is compressed, keep the reply style and the approved plan's path, and go on from its first open task."},
		Handler:     Handler{Type: "command", Name: "fulcrum", Timeout: 5000},
		Comments:    true,
		Silenced:    geminiSilenced,
		Plugin: Plugin{
			Root:      "${extensionPath}",
			Context:   "GEMINI.md",
			Manifests: []agents.File{{Path: "gemini-extension.json", Text: `{"name": "fulcrum", "version": "$VERSION", "description": "` + description + `", "contextFileName": "GEMINI.md"}`}},
			Install:   []string{"gemini extensions link $DIR/gemini"},
			Remove:    "gemini extensions uninstall",
			Enabled:   geminiExtensions,
		},
	},
	Usage:          Usage{Folders: []string{"tmp"}, Marks: []string{`"tokens"`}, Reader: geminiUsage},
	sent:           geminiSent,
	decode:         geminiDecode,
	hears:          geminiHears,
	encode:         geminiEncode,
	call:           "invoke_agent(agent_name=%q)",
	hidesSubagents: true,
}

// Events and replies.

func geminiSent(p *payload) bool {
	if strings.HasPrefix(p.Event, "Session") || p.Event == "Notification" {
		return p.Timestamp != nil && p.Transcript != ""
	}
	return strings.HasPrefix(p.Event, "Before") || strings.HasPrefix(p.Event, "After") || p.Event == "PreCompress"
}

func geminiDecode(p *payload, e *Event) {
	if e.Kind == Compact && p.Trigger == "auto" {
		e.Kind = Unknown // it precedes every request, compressed or not
	}
	// A headless prompt opens with what the hooks said when the session started.
	for strings.HasPrefix(e.Prompt, "<hook_context>") {
		_, rest, _ := strings.Cut(e.Prompt, "</hook_context>")
		e.Prompt = strings.TrimSpace(rest)
	}
	e.Prompt, _, _ = strings.Cut(e.Prompt, "\n--- Content from referenced files ---")
	e.readTool(geminiTool(p.Tool), p.Tool, p.ToolInput)
	if e.Kind != AfterTool || !strings.HasSuffix(p.Tool, "_plan_mode") {
		return
	}
	var result struct {
		LLMContent string `json:"llmContent"`
	}
	var input struct {
		File string `json:"plan_filename"`
	}
	_ = coldjson.Unmarshal(p.ToolResponse, &result) // any other shape is no approval
	_ = coldjson.Unmarshal(p.ToolInput, &input)
	e.Planning = strings.HasPrefix(result.LLMContent, "Switching to Plan mode")
	if strings.HasPrefix(result.LLMContent, "Plan approved") {
		_, path, _ := strings.Cut(result.LLMContent, "is stored at: ")
		path, _, _ = strings.Cut(path, "\n")
		e.Plan = PlanEvent{Stage: Approved, Path: path}
		if dir := os.Getenv("GEMINI_PLANS_DIR"); !files.Exists(path) && dir != "" {
			e.Plan.Path = filepath.Join(dir, input.File)
		}
	}
}

func geminiTool(name string) ToolKind {
	switch name {
	case "read_file", "read_many_files", "grep_search", "glob", "list_directory":
		return Look
	case "write_file", "replace":
		return Edit
	case "run_shell_command":
		return Shell
	case "invoke_agent":
		return Delegate
	}
	return OtherTool
}

// geminiHears leaves out the start. Context given there is lost after /clear, and a headless
// run puts it before the first prompt, which --resume then drops as a hook's.
func geminiHears(e *Event) bool { return e.Kind == Prompt || e.Kind == AfterTool }

func geminiEncode(e *Event, r Reply) output {
	reason := cmp.Or(r.Deny, r.Retry)
	out := output{Decision: decisionIf(reason, "deny"), Reason: reason, SystemMessage: r.Notice}
	if r.Context != "" || r.Input != nil {
		out.Specific = &specificOutput{Event: e.Name, Context: r.Context, ToolInput: r.Input}
	}
	return out
}

// Setup.

// geminiExtension holds the hooks of a user's install.
const geminiExtension = "fulcrum-hooks"

// Plan mode refuses every sub-agent that no policy lets in.
const geminiPolicy = `# Lets the read-only investigator work in plan mode.
[[rule]]
toolName = "invoke_agent"
argsPattern = '"agent_name":"investigator"'
decision = "allow"
priority = 100
modes = ["plan"]
`

func geminiLayout(project string) Layout {
	home := filepath.Join(cmp.Or(project, hostDir("GEMINI_CLI_HOME", "")), ".gemini")
	l := layoutUnder(home, "settings.json", "GEMINI.md")
	l.Settings = l.Hooks
	l.Extras = []agents.File{{Path: filepath.Join(home, "policies", "fulcrum.toml"), Text: geminiPolicy}}
	if project != "" {
		l.Context = filepath.Join(project, "GEMINI.md")
		return l
	}
	// Only an extension's hooks run in a folder that the user has not trusted.
	extension := filepath.Join(home, "extensions", geminiExtension)
	l.Hooks = filepath.Join(extension, "hooks", "hooks.json")
	l.Extras = append(l.Extras, agents.File{Path: filepath.Join(extension, "gemini-extension.json"), Text: `{"name": "` + geminiExtension + `", "version": "1.0.0"}` + "\n"})
	return l
}

// geminiExtensions lists those that are enabled in the current folder. Of an
// extension's rules, such as "!/home/ana/*", the last that fits counts.
func geminiExtensions(l Layout) (names []string) {
	var enablement map[string]struct{ Overrides []string }
	readHostJSON(filepath.Join(l.Home, "extensions", "extension-enablement.json"), &enablement)
	dir, _ := os.Getwd() // then no rule fits
	here := "/" + strings.Trim(filepath.ToSlash(dir), "/") + "/"
	entries, _ := os.ReadDir(filepath.Join(l.Home, "extensions")) // no folder, none
	for _, entry := range entries {
		disabled := false
		for _, rule := range enablement[entry.Name()].Overrides {
			rule, disables := strings.CutPrefix(rule, "!")
			if folder, below := strings.CutSuffix(rule, "*"); here == folder || below && strings.HasPrefix(here, folder) {
				disabled = disables
			}
		}
		if !disabled {
			names = append(names, entry.Name())
		}
	}
	return names
}

func geminiSilenced(l Layout) (why, mend string) {
	if files.Exists(filepath.Join(l.Home, "extensions", geminiExtension)) && !slices.Contains(geminiExtensions(l), geminiExtension) {
		return "its extension is disabled here", "gemini extensions enable " + geminiExtension
	}
	return disabledBySetting(l)
}

func geminiPersona(p agents.Persona, model string) agents.File {
	tools := agents.Tools{Read: []string{"read_file", "grep_search", "glob"}, Edit: []string{"replace"}, Run: []string{"run_shell_command"}}
	return p.Markdown("["+strings.Join(tools.For(p), ", ")+"]", model)
}

// Transcripts.

func geminiUsage(path string, agents *sync.Map) func([]byte) (Spend, error) {
	agent := ""
	if filepath.Base(filepath.Dir(path)) != "chats" { // only its caller's transcript names a sub-agent
		agent = agentName(agents, strings.TrimSuffix(filepath.Base(path), ".jsonl"))
	}
	return func(line []byte) (Spend, error) {
		var m struct {
			ID, Type, Timestamp, Model string
			Tokens                     struct{ Input, Cached, Output, Thoughts, Tool int64 }
			ToolCalls                  []struct {
				AgentID string
				Args    json.RawMessage
			}
		}
		if err := json.Unmarshal(line, &m); err != nil || m.Type != "gemini" {
			return Spend{}, err
		}
		for _, call := range m.ToolCalls {
			var in toolInput
			if call.AgentID != "" && json.Unmarshal(call.Args, &in) == nil {
				agents.Store(strings.Clone(call.AgentID), strings.Clone(in.AgentName)) // or they would hold on to the line
			}
		}
		t := m.Tokens
		return Spend{m.ID, m.Timestamp, agent, m.Model, t.Input - t.Cached + t.Tool, t.Cached, t.Output + t.Thoughts}, nil
	}
}
