// Package router decides who should handle a prompt.
package router

import (
	"strings"

	"fulcrum/internal/prose"
)

// A Route says what the person wants done now.
type Route string

// The built-in routes. Users may define more.
const (
	Direct       Route = "direct"
	Investigator Route = "investigator"
	QuickFixer   Route = "quick-fixer"
	Debugger     Route = "debugger"
	Reviewer     Route = "reviewer"
	Implement    Route = "implement"
	Plan         Route = "plan"
)

// A Router routes prompts. The zero value acts on every guess.
type Router struct {
	Threshold float64 // the confidence below which the hook stays silent
	Custom    Custom
}

// A Decision is the route of one prompt, and what the hook does about it.
type Decision struct {
	Route      Route   `json:"route"`
	Delegate   bool    `json:"delegate"` // the hook names a sub-agent
	Confidence float64 `json:"confidence"`
	Confident  bool    `json:"-"`                 // the hook says something, as it also does for Implement and Plan
	OptOut     string  `json:"opt_out,omitempty"` // why the prompt is not routed at all
}

// Route decides a prompt's route. Previous is the conversation's last route, or empty.
func (r Router) Route(prompt prose.Text, previous Route) Decision {
	if HostWritten(prompt.Raw) {
		return Decision{Route: Direct, Confidence: 1, OptOut: "the host wrote it"}
	}
	switch {
	case prompt.Has("failing"), prompt.Has("broken"), previous == Debugger && prompt.Has("still"):
		return Decision{Route: Debugger, Confidence: 1, Confident: true, Delegate: true}
	case prompt.Has("review"), prompt.Has("revisa"):
		return Decision{Route: Reviewer, Confidence: 1, Confident: true, Delegate: true}
	}
	return Decision{Route: Direct}
}

// HostWritten reports whether the host, not the user, wrote a prompt.
func HostWritten(raw string) bool {
	raw = strings.TrimSpace(raw)
	return strings.HasPrefix(raw, "<task-notification") || strings.HasPrefix(raw, "<agent-message")
}
