package hooks

import (
	"slices"
	"strings"

	"fulcrum/agents"
	"fulcrum/internal/suggest"
)

// A Host is all that Fulcrum knows of one agent CLI. Each is one file.
type Host struct {
	Name    string // as users type it
	Title   string
	Program string
	Setup   Setup
	// CanAsk means that the host can put a question to the user, and refuses
	// the call when there is nobody to answer.
	CanAsk bool
	// Usage reads the host's transcripts.
	Usage Usage

	// Events is what the hook is registered for. A host without any gets only
	// a context block and the skills.
	Events []Registration

	// sent recognises a payload that no host earlier in the table has claimed.
	sent func(*payload) bool
	// decode completes an event with what is particular to the host.
	decode func(*payload, *Event)
	// hears reports whether context in the reply to an event reaches the main agent.
	hears  func(*Event) bool
	encode func(*Event, Reply) output
	// call is how the model calls the sub-agent %q.
	call string
	// pins reports whether a hook can give a delegation this model.
	pins func(model string) bool
	// lastMessage, if set, finds in a transcript what a Stop event leaves out. It may be slow.
	lastMessage func(transcript string) string
	// hidesSubagents means that a sub-agent's start and tool calls are not marked as such.
	hidesSubagents bool
}

// Hosts is every host, in the order in which they are told apart by a payload.
var Hosts = []*Host{&gemini, &copilot, &codex, &claude, &antigravity, &opencode}

// Find returns the host with a name, or with a fragment of it.
func Find(name string) (*Host, error) {
	names := make([]string, len(Hosts))
	for i, host := range Hosts {
		names[i] = host.Name
	}
	i, err := suggest.Find("host", name, names)
	if err != nil {
		return nil, err
	}
	return Hosts[i], nil
}

// A Registration subscribes the hook to one of a host's events.
type Registration struct {
	Name    string
	Kind    Kind
	Matcher string
}

func (h *Host) kind(event string) Kind {
	if i := slices.IndexFunc(h.Events, func(r Registration) bool { return strings.EqualFold(r.Name, event) }); i >= 0 {
		return h.Events[i].Kind
	}
	return Unknown
}

// Setup is how a host is installed into.
type Setup struct {
	// Layout says where things go: for the user if project is empty.
	Layout func(project string) Layout
	// Persona renders a sub-agent's file.
	Persona func(p agents.Persona, model string) agents.File
	// AgentSuffix ends the name of that file.
	AgentSuffix string
	// Rules joins the standing rules, for what the host hides from hooks.
	Rules []string
	// Handler is the entry for a command, less the command.
	Handler Handler
	// Versioned means that a hooks file must say "version": 1.
	Versioned bool
	// Comments means that the host's JSON files may have them.
	Comments bool
	// Bash means that commands run in a POSIX shell on Windows too.
	Bash bool
	// Trust is what the user must do before the hooks run, if anything.
	Trust string
	// Silenced says why the hooks in a layout cannot run and how to mend that, or nothing.
	Silenced func(Layout) (why, mend string)
	Plugin   Plugin
}

// A Layout is where a host looks for things. A path is empty if it has no such place.
type Layout struct {
	Home     string // exists if the host has been used
	Hooks    string // JSON with a "hooks" object
	Settings string // the host's main JSON file
	Status   string // JSON that takes a "statusLine"
	Context  string
	Agents   string
	Skills   string
	// Extras is further files of ours, by absolute path.
	Extras []agents.File
}

// A Handler is one command in a host's hooks file.
type Handler struct {
	Type       string `json:"type"`
	Name       string `json:"name,omitempty"`
	Command    string `json:"command"`
	Timeout    int    `json:"timeout,omitempty"`
	TimeoutSec int    `json:"timeoutSec,omitempty"`
}

// Plugin is how a host's own installer takes Fulcrum.
type Plugin struct {
	// Root is what the host replaces with the plugin's folder in a command.
	Root string
	// Prefix goes before the names of the plugin's agents.
	Prefix string
	// NoAgents means that plugins cannot hold agents, so personas become skills.
	NoAgents bool
	// Context is the plugin's context file. Without one the hook gives the standing rules.
	Context string
	// Manifests have paths from the plugin's folder, and $VERSION and $HOST in them.
	Manifests []agents.File
	// Install is the commands that install from $DIR, which holds every host's plugin.
	Install []string
	// Remove, followed by a name, is the command that removes any plugin.
	Remove string
	// Enabled lists the user's plugins, as NAME or NAME@MARKETPLACE.
	Enabled func(Layout) []string
}

const (
	description = "Routes each request to the right sub-agent, keeps replies short and verifies work."
	manifest    = `{"name": "fulcrum", "version": "$VERSION", "description": "` + description + `", "author": {"name": "The Fulcrum authors"}, "license": "MIT"}`
	marketplace = `{"name": "fulcrum", "owner": {"name": "The Fulcrum authors"}, "metadata": {"description": "Fulcrum, as fulcrum pack wrote it."}, "plugins": [{"name": "fulcrum", "source": "./$HOST", "description": "` + description + `"}]}`
)
