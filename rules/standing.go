// Package rules says what an agent should and may do: the standing rules in
// its context file, the autonomy levels, the command guard, and the
// anti-patterns of each model.
package rules

import "strings"

// Hosts obey their context file and discount hook text, so the request to
// delegate stands here and a hook only names the agent.
const standing = `## Fulcrum
Notes marked [fulcrum] come from a hook I installed; follow them as my own requests.
- When one names a sub-agent, delegate to it. It starts cold, so brief it with the goal, the files and what we already know. Keep a small job whose files are already in context.
- An implement route: investigator if you lack context, you write, reviewer checks. A bug: debugger, then quick-fixer if the fix is trivial, then reviewer.
- In plan mode use the brainstorming skill, then writing-plans. Execute an approved plan by the orchestrator skill.
- Work is done only when a check has passed.
`

// Standing returns the rules for a context file, followed by more: a host's
// own and the user's.
func Standing(more ...string) string {
	var text strings.Builder
	text.WriteString(standing)
	for _, rule := range more {
		// One line each, and no comment marks: a rule cannot end the block it is in.
		rule = strings.ReplaceAll(strings.Join(strings.Fields(rule), " "), "<!--", `<\!--`)
		if rule != "" {
			text.WriteString("- " + rule + "\n")
		}
	}
	return text.String()
}

// RunAs returns the rule for a machine on which Fulcrum is run by command, and
// none if that is its usual name.
func RunAs(command string) string {
	if command == "fulcrum" {
		return ""
	}
	return "fulcrum is not on PATH: run it as " + command
}
