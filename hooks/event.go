package hooks

import json "github.com/goccy/go-json"

// A Kind is a moment in a conversation, whatever a host calls it.
type Kind int

// The moments that Fulcrum acts on.
const (
	Unknown Kind = iota
	Start
	Prompt
	MachinePrompt // a prompt that the user did not write
	AgentStart
	BeforeTool
	AfterTool
	Compact
	Stop
)

// An Event is what a host reported, with nothing of its wire format left.
type Event struct {
	Kind       Kind
	Name       string // as the host names it
	Session    string // the main agent's, also inside a sub-agent
	Dir        string
	Transcript string
	// Process links the sessions that one running host has had, if it says so.
	Process   string
	Subagent  bool
	Agent     string // the id of the sub-agent, if the host gives one
	AgentType string // AgentStart
	Planning  bool   // the host is known to be in plan mode
	// Unattended means that the host is in a mode that puts no question to the user.
	Unattended bool

	Source Source    // Start
	Prompt string    // Prompt: less what the host wrapped it in
	Tool   Tool      // BeforeTool, AfterTool
	Plan   PlanEvent // any kind

	LastMessage string // Stop
	Busy        bool   // Stop: background work is still running
}

// A Source is why a conversation starts.
type Source string

// The sources that matter; any other is a new conversation.
const (
	Resumed   Source = "resume"
	Compacted Source = "compact"
	Cleared   Source = "clear"
)

// A ToolKind is what a tool does.
type ToolKind int

// The kinds of tool.
const (
	OtherTool ToolKind = iota
	Look
	Edit
	Shell
	Delegate
)

// A Tool is a call to a tool.
type Tool struct {
	Kind  ToolKind
	Name  string          // as the host names it
	Input json.RawMessage // a JSON object, if the tool takes one

	Command string   // Shell
	Dir     string   // Shell: where it runs
	Paths   []string // Edit: absolute

	Agent, Model, Brief string // Delegate
}

// A PlanStage is what has just happened to a plan.
type PlanStage int

// The stages of a plan.
const (
	NoPlan PlanStage = iota
	Proposed
	Approved
	Held // approved, but the user does not want it started yet
)

// A PlanEvent is news of a plan.
type PlanEvent struct {
	Stage PlanStage
	Path  string // empty when the host keeps the plan in no file
	Text  string // empty when it is only in the file
}

// A Reply is the answer to an event. It has no way to say "allow".
type Reply struct {
	Context string // for the model
	Notice  string // for the user

	Deny  string          // BeforeTool: why the call is refused
	Ask   string          // BeforeTool: why the user must approve it, if Host.CanAsk
	Input json.RawMessage // BeforeTool: the whole input, changed

	Retry string // Stop: why the agent must go on
}
