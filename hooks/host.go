package hooks

import (
	"slices"
	"strings"

	"fulcrum/internal/suggest"
)

// A Host is all that Fulcrum knows of one agent CLI. Each is one file, which
// goes from this row to its events, its setup and its transcripts.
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
	// Claude has none: the others imitate it, and what is left is its own.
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

// Hosts is every host.
var Hosts = []*Host{&claude, &gemini, &codex, &copilot, &antigravity, &opencode}

// Names returns the name of each of Hosts.
func Names() []string {
	names := make([]string, len(Hosts))
	for i, host := range Hosts {
		names[i] = host.Name
	}
	return names
}

// Find returns the host with a name or a title, or with a fragment of its name.
func Find(name string) (*Host, error) {
	for _, host := range Hosts {
		if name == host.Name || name == host.Program || strings.EqualFold(strings.ReplaceAll(name, "-", " "), host.Title) {
			return host, nil
		}
	}
	i, err := suggest.Find("host", name, Names())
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

// isIdle reports whether some host sends an event of this name in the normal
// course of things. A registration that is wider than ours is not a fault.
func isIdle(event string) bool {
	switch strings.ToLower(event) {
	case "sessionend", "subagentstop", "notification", "permissionrequest", "posttooluse", "posttoolusefailure", "precompact", "postcompact", "precompress",
		"userpromptexpansion", "userprompttransformed", "beforemodel", "aftermodel", "beforetoolselection":
		return true
	}
	return false
}
