package hooks

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	json "github.com/goccy/go-json"

	"fulcrum/agents"
	"fulcrum/internal/coldjson"
	"fulcrum/internal/files"
)

var codex = Host{
	Name:    "codex",
	Title:   "Codex",
	Program: "codex",
	// CanAsk stays false: Codex takes "ask" for a failed hook and runs the command.
	Events: []Registration{
		{Name: "SessionStart", Kind: Start},
		{Name: "UserPromptSubmit", Kind: Prompt},
		{Name: "SubagentStart", Kind: AgentStart},
		{Name: "PreToolUse", Kind: BeforeTool},
		{Name: "Stop", Kind: Stop},
	},
	Setup: Setup{
		Layout:      codexLayout,
		Persona:     codexPersona,
		AgentSuffix: ".toml",
		Handler:     Handler{Type: "command", Timeout: 5},
		Trust:       codexTrust,
		Silenced:    codexSilenced,
		Plugin: Plugin{
			Root:     "${PLUGIN_ROOT}",
			NoAgents: true,
			Manifests: []agents.File{
				{Path: ".codex-plugin/plugin.json", Text: manifest},
				{Path: "../.agents/plugins/marketplace.json", Text: `{"name": "fulcrum", "plugins": [{"name": "fulcrum", "source": {"source": "local", "path": "./$HOST"}}]}`},
			},
			Install: []string{"codex plugin marketplace add $DIR", "codex plugin add fulcrum@fulcrum"},
			Remove:  "codex plugin remove",
			Enabled: codexPlugins,
		},
	},
	Usage: Usage{Folders: []string{"sessions", "archived_sessions"}, Marks: []string{`"token_count"`, `"turn_context"`, `"session_meta"`}, Reader: codexUsage},
	sent: func(p *payload) bool {
		return p.Turn != "" || strings.HasPrefix(filepath.Base(p.Transcript), "rollout-")
	},
	decode: codexDecode,
	hears:  func(e *Event) bool { return e.Kind != Stop },
	encode: claudeEncode,
	call:   `spawn_agent(agent_type=%q, fork_turns="none")`,
	// pins stays nil: Codex changes an input only together with "allow".
}

// Events and replies.

func codexDecode(p *payload, e *Event) {
	kind := OtherTool
	switch {
	case p.Tool == "Bash":
		kind = Shell
	case p.Tool == "apply_patch":
		kind = Edit
	case strings.HasSuffix(p.Tool, "spawn_agent"):
		kind = Delegate
	}
	e.readTool(kind, p.Tool, p.ToolInput)
	if e.Kind != Prompt && e.Kind != Stop {
		return
	}
	// Plans are in no payload: approval is a fixed prompt, the rest is in the transcript.
	var mode, plan codexLine
	mode.findLast(p.Transcript, `"task_started"`)
	e.Planning = mode.Payload.Mode == "plan"
	path, cleared := strings.CutPrefix(e.Prompt, "Read the approved plan at ")
	switch path, ends := strings.CutSuffix(path, " and implement it."); {
	case cleared && ends:
		e.Prompt, e.Plan = "", PlanEvent{Stage: Approved, Path: path}
	// A transcript with no plan in it shows that the user typed these words.
	case e.Prompt == "Implement the plan." && (plan.findLast(p.Transcript, `"type":"Plan"`) || p.Transcript != "" && !files.Exists(p.Transcript)):
		e.Prompt, e.Plan = "", PlanEvent{Stage: Approved, Text: plan.Payload.Item.Text}
	}
}

type codexLine struct {
	Payload struct {
		Mode string `json:"collaboration_mode_kind"`
		Item struct {
			Text string `json:"text"`
		} `json:"item"`
	} `json:"payload"`
}

// findLast decodes the transcript's last line with a mark. Inside a string a
// quotation mark is escaped, so no message can pass for such a line.
func (l *codexLine) findLast(transcript, mark string) bool {
	return coldjson.Unmarshal(files.LastLineWith(transcript, []byte(mark)), l) == nil
}

// Setup.

const codexTrust = "start codex and approve Fulcrum's hooks when it asks"

func codexLayout(project string) Layout {
	if project != "" {
		l := layoutUnder(filepath.Join(project, ".codex"), "hooks.json", "../AGENTS.md")
		l.Skills = filepath.Join(project, ".agents", "skills")
		return l
	}
	return layoutUnder(hostDir("CODEX_HOME", ".codex"), "hooks.json", "AGENTS.md")
}

func codexPersona(p agents.Persona, model string) agents.File {
	// Codex has no list of tools; a sandbox is what keeps a reader from writing.
	if slices.Equal(p.Abilities, []agents.Ability{agents.Read}) {
		return p.TOML(model, "sandbox_mode = \"read-only\"\n")
	}
	return p.TOML(model, "")
}

// codexConfig is what Fulcrum reads of Codex's config.toml.
type codexConfig struct {
	Features struct{ Hooks *bool }
	Plugins  map[string]codexSwitch
	Hooks    struct{ State map[string]codexSwitch }
}

type codexSwitch struct{ Enabled *bool }

func (s codexSwitch) on() bool { return s.Enabled == nil || *s.Enabled }

func readCodexConfig() (config codexConfig) {
	text, _ := files.ReadText(filepath.Join(codexLayout("").Home, "config.toml"))
	_, _ = toml.Decode(text, &config) // what cannot be read approves nothing
	return config
}

func codexPlugins(Layout) (names []string) {
	for name, plugin := range readCodexConfig().Plugins {
		if plugin.on() {
			names = append(names, name)
		}
	}
	return names
}

// codexSilenced looks for an approval of each of our handlers, which Codex keeps by position.
func codexSilenced(l Layout) (why, mend string) {
	config := readCodexConfig()
	if !(codexSwitch{config.Features.Hooks}).on() {
		return "hooks are disabled", "codex features enable hooks"
	}
	var file struct {
		Hooks map[string][]struct{ Hooks []Handler }
	}
	readHostJSON(l.Hooks, &file)
	fold := func(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }
	var needed, approved []string
	for event, groups := range file.Hooks {
		for g, group := range groups {
			for h, handler := range group.Hooks {
				if strings.Contains(handler.Command, " hook --host codex") {
					needed = append(needed, fold(fmt.Sprintf("%s:%s:%d:%d\n", l.Hooks, event, g, h)))
				}
			}
		}
	}
	if _, plugin := config.Plugins["fulcrum@fulcrum"]; plugin && needed == nil {
		needed = []string{"fulcrum"}
	}
	for key, state := range config.Hooks.State {
		if state.on() {
			approved = append(approved, fold(key)+"\n")
		}
	}
	if slices.ContainsFunc(needed, func(key string) bool { return !strings.Contains(strings.Join(approved, ""), key) }) {
		return "its hooks are not trusted: " + codexTrust, "codex"
	}
	return "", ""
}

// Transcripts.

func codexUsage(path string, _ *sync.Map) func([]byte) (Spend, error) {
	type tokens struct {
		Input  int64 `json:"input_tokens"`
		Cached int64 `json:"cached_input_tokens"`
		Output int64 `json:"output_tokens"`
	}
	var thread, turn, agent, model string
	var before tokens
	return func(line []byte) (Spend, error) {
		var record struct {
			Type, Timestamp string
			Payload         struct {
				ID, Model string
				Turn      string `json:"turn_id"`
				Parent    string `json:"parent_thread_id"`
				Role      string `json:"agent_role"`
				Info      struct {
					Total tokens `json:"total_token_usage"`
					Last  tokens `json:"last_token_usage"`
				}
			}
		}
		if err := json.Unmarshal(line, &record); err != nil {
			return Spend{}, err
		}
		switch p := record.Payload; {
		case record.Type == "session_meta" && thread == "": // a fork repeats its parent's after its own
			if thread = p.ID; p.Parent != "" {
				agent = cmp.Or(p.Role, UnnamedAgent)
			}
		case record.Type == "turn_context":
			turn, model = p.Turn, p.Model
		case p.Info.Total != before && p.Info.Total != tokens{}: // it is sent again when only the rate limits change
			before = p.Info.Total
			id, last := fmt.Sprint(cmp.Or(turn, thread, path), before), p.Info.Last
			return Spend{id, record.Timestamp, agent, model, last.Input - last.Cached, last.Cached, last.Output}, nil
		}
		return Spend{}, nil
	}
}
