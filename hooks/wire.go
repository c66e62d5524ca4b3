package hooks

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	json "github.com/goccy/go-json"

	"fulcrum/internal/coldjson"
)

// A payload has the fields of every host's events. They share most of them,
// and one decoding both tells the host and reads the event.
type payload struct {
	Event          string          `json:"hook_event_name"`
	Session        string          `json:"session_id"`
	Transcript     string          `json:"transcript_path"`
	Dir            string          `json:"cwd"`
	Mode           string          `json:"permission_mode"`
	Source         string          `json:"source"`
	Trigger        string          `json:"trigger"`
	Prompt         string          `json:"prompt"`
	AgentID        string          `json:"agent_id"`
	AgentType      string          `json:"agent_type"`
	Parent         string          `json:"parent_agent_id"`
	Turn           string          `json:"turn_id"`
	Tool           string          `json:"tool_name"`
	LastMessage    string          `json:"last_assistant_message"`
	PromptResponse string          `json:"prompt_response"`
	Timestamp      json.RawMessage `json:"timestamp"`
	ToolInput      json.RawMessage `json:"tool_input"`
	ToolResponse   json.RawMessage `json:"tool_response"`
	ToolResult     json.RawMessage `json:"tool_result"`
	Background     json.RawMessage `json:"background_tasks"`

	// Copilot's other spelling.
	CamelSession     string          `json:"sessionId"`
	CamelTranscript  string          `json:"transcriptPath"`
	CamelAgentID     string          `json:"agentId"`
	CamelAgentName   string          `json:"agentName"`
	CamelStop        string          `json:"stopReason"`
	CamelParent      string          `json:"parentAgentId"`
	CamelTool        string          `json:"toolName"`
	CamelInput       json.RawMessage `json:"toolArgs"`
	CamelResult      json.RawMessage `json:"toolResult"`
	CamelTransformed json.RawMessage `json:"transformedPrompt"`
	Error            json.RawMessage `json:"error"`
}

// event reads what the hosts agree on.
func (p *payload) event(host *Host) Event {
	e := Event{
		Kind:        host.kind(p.Event),
		Name:        p.Event,
		Session:     p.Session,
		Dir:         p.Dir,
		Transcript:  p.Transcript,
		Subagent:    p.AgentID != "",
		Agent:       p.AgentID,
		AgentType:   p.AgentType,
		Source:      Source(p.Source),
		Prompt:      p.Prompt,
		LastMessage: cmp.Or(p.LastMessage, p.PromptResponse),
	}
	if !filepath.IsAbs(e.Dir) {
		e.Dir, _ = filepath.Abs(e.Dir) // empty if the folder is gone, which is outside any project
	}
	host.decode(p, &e)
	return e
}

// toolInput has the fields of every tool that Fulcrum looks into.
type toolInput struct {
	Command      string `json:"command"`
	Dir          string `json:"dir_path"`
	FilePath     string `json:"file_path"`
	NotebookPath string `json:"notebook_path"`
	Path         string `json:"path"`
	SubagentType string `json:"subagent_type"`
	AgentType    string `json:"agent_type"`
	AgentName    string `json:"agent_name"`
	Model        string `json:"model"`
	Prompt       string `json:"prompt"`
}

// readTool fills in e.Tool. The input is an object, that object as a JSON
// string, or the bare text of a command or patch.
func (e *Event) readTool(kind ToolKind, name string, input json.RawMessage) {
	var bare string
	if len(input) > 0 && input[0] == '"' && coldjson.Unmarshal(input, &bare) == nil {
		input = json.RawMessage(bare)
	}
	e.Tool = Tool{Kind: kind, Name: name, Input: input}
	if kind == OtherTool || kind == Look {
		return
	}
	var in toolInput
	if !bytes.HasPrefix(bytes.TrimSpace(input), []byte("{")) || coldjson.Unmarshal(input, &in) != nil {
		in.Command = string(input)
	}
	switch kind {
	case Shell:
		e.Tool.Command, e.Tool.Dir = in.Command, e.resolve(in.Dir)
	case Edit:
		for _, path := range append(patchPaths(in.Command), cmp.Or(in.FilePath, in.NotebookPath, in.Path)) {
			if path != "" {
				e.Tool.Paths = append(e.Tool.Paths, e.resolve(path))
			}
		}
	default:
		e.Tool.Agent, e.Tool.Model, e.Tool.Brief = cmp.Or(in.SubagentType, in.AgentType, in.AgentName), in.Model, in.Prompt
	}
}

func (e *Event) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(e.Dir, path)
}

// patchPaths lists the files that an apply_patch text touches.
func patchPaths(patch string) []string {
	var paths []string
	for line := range strings.Lines(patch) {
		verb, path, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch verb {
		case "*** Add File", "*** Update File", "*** Delete File", "*** Move to":
			paths = append(paths, path)
		}
	}
	return paths
}

// with returns the tool's whole input with one field set.
func (t Tool) with(key, value string) json.RawMessage {
	var input map[string]json.RawMessage
	if coldjson.Unmarshal(t.Input, &input) != nil || input == nil {
		return nil
	}
	input[key] = coldjson.Append(nil, value)
	return coldjson.Append(nil, input)
}

// An output has the fields of every host's replies. Codex fails a hook on a key
// that it does not know, so each adapter sets only its own.
type output struct {
	Decision      string          `json:"decision,omitempty"`
	Reason        string          `json:"reason,omitempty"`
	SystemMessage string          `json:"systemMessage,omitempty"`
	Context       string          `json:"additionalContext,omitempty"`
	Permission    string          `json:"permissionDecision,omitempty"`
	Why           string          `json:"permissionDecisionReason,omitempty"`
	Type          string          `json:"type,omitempty"`
	Message       string          `json:"message,omitempty"`
	ModifiedArgs  json.RawMessage `json:"modifiedArgs,omitempty"`
	Specific      *specificOutput `json:"hookSpecificOutput,omitempty"`
}

type specificOutput struct {
	Event        string          `json:"hookEventName"`
	Context      string          `json:"additionalContext,omitempty"`
	Permission   string          `json:"permissionDecision,omitempty"`
	Why          string          `json:"permissionDecisionReason,omitempty"`
	UpdatedInput json.RawMessage `json:"updatedInput,omitempty"`
	ToolInput    json.RawMessage `json:"tool_input,omitempty"`
}

// permission returns the decision on a tool call, in the words that most hosts use.
func (r Reply) permission() (decision, why string) {
	switch {
	case r.Deny != "":
		return "deny", r.Deny
	case r.Ask != "":
		return "ask", r.Ask
	}
	return "", ""
}

// decisionIf returns decision if there is a reason for it.
func decisionIf(reason, decision string) string {
	if reason == "" {
		return ""
	}
	return decision
}
