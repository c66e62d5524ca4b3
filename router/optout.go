package router

import (
	"slices"
	"strings"
	"unicode"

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
	case isCommand(raw):
		return "it is a command"
	case slices.ContainsFunc(prompt.Mentions, r.isAgent), r.addressesAgent(prompt):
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

// isCommand recognises /name and $name, but not /api/users, /main.go or $HOME.
func isCommand(raw string) bool {
	if strings.HasPrefix(raw, "<command-") {
		return true
	}
	if len(raw) < 2 || raw[0] != '/' && raw[0] != '$' || raw[0] == '$' && (raw[1] < 'a' || raw[1] > 'z') {
		return false
	}
	rest := strings.TrimLeftFunc(raw[1:], func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' || r == ':' || r == '.' && strings.HasPrefix(raw, "/speckit.")
	})
	return len(rest) < len(raw)-1 && (rest == "" || unicode.IsSpace(rune(rest[0])))
}

// addressesAgent recognises "reviewer, look at this" and "debugger: it crashes".
func (r Router) addressesAgent(prompt prose.Text) bool {
	return len(prompt.Clauses) > 1 && len(prompt.Clauses[0].Words) == 1 && r.isAgent(prompt.Clauses[0].Words[0].Text)
}

// isAgent reports whether a name, such as one after an @, is an agent's.
func (r Router) isAgent(mention string) bool {
	if strings.HasSuffix(mention, " (agent)") || strings.HasPrefix(mention, "agent-") && !strings.ContainsAny(mention, "./") {
		return true
	}
	return slices.ContainsFunc(r.Custom.Routes(), func(route Route) bool {
		return r.HasAgent(route) && strings.TrimPrefix(mention, "fulcrum:") == string(route) || strings.EqualFold(mention, r.Custom.Agent(route))
	})
}

func trim(raw string) string {
	return strings.TrimSpace(strings.TrimPrefix(raw, "\ufeff"))
}
