package router

import (
	"slices"
	"strings"

	"fulcrum/internal/prose"
	"fulcrum/router/internal/signal"
)

// HostWritten reports whether the host, not the user, wrote a prompt.
func HostWritten(raw string) bool {
	raw = trim(raw)
	return slices.ContainsFunc([]string{
		"<task-notification", "<agent-message", "<teammate-message", "<subagent_notification",
		"<local-command-", "<bash-stdout", "<bash-stderr",
		"Stop hook feedback:", "[Request interrupted by user", "This session is being continued from a previous conversation",
	}, func(prefix string) bool { return strings.HasPrefix(raw, prefix) })
}

// optOut returns why a prompt gets no route, or "".
func (r Router) optOut(prompt prose.Text, clauses []signal.Clause) string {
	raw := trim(prompt.Raw)
	switch {
	case HostWritten(raw):
		return "the host wrote it"
	case strings.HasPrefix(raw, "~"):
		return "it starts with ~"
	case isCommand(raw), strings.HasPrefix(raw, "<command-"):
		return "it is a command"
	case slices.ContainsFunc(prompt.Names, r.isAgent), r.addressesAgent(prompt):
		return "it names an agent"
	}
	for t := range signal.Terms(clauses) {
		switch {
		case t.Is("yourself") && !t.Negated:
			return "it says to do it yourself"
		case t.Is("agent"):
			return "it names an agent"
		}
	}
	return ""
}

// isCommand recognises /name and $name, but not /api/users or $HOME.
func isCommand(raw string) bool {
	name, _ := prose.FirstField(raw)
	if len(name) < 2 || strings.Contains(name[1:], "/") {
		return false
	}
	return name[0] == '/' && name[1] != '*' || name[0] == '$' && 'a' <= name[1] && name[1] <= 'z'
}

// addressesAgent recognises "reviewer, look at this" and "debugger: it crashes".
func (r Router) addressesAgent(prompt prose.Text) bool {
	return len(prompt.Clauses) > 1 && len(prompt.Clauses[0].Words) == 1 && r.isAgent(prompt.Clauses[0].Words[0].Text)
}

// isAgent reports whether a name, with or without an @, is an agent's.
func (r Router) isAgent(name string) bool {
	if strings.HasSuffix(name, " (agent)") || strings.HasPrefix(name, "@agent-") && !strings.ContainsAny(name, "./") {
		return true
	}
	name = strings.TrimPrefix(name, "@")
	return slices.ContainsFunc(r.Custom.Routes(), func(route Route) bool {
		agent := r.Custom.Agent(route)
		return strings.EqualFold(name, agent) || agent == "" && r.HasAgent(route) && strings.TrimPrefix(name, "fulcrum:") == string(route)
	})
}

func trim(raw string) string {
	return strings.TrimSpace(strings.TrimPrefix(raw, "\ufeff"))
}
