package hooks

import (
	"fmt"
	"path/filepath"
	"slices"

	"fulcrum/agents"
	"fulcrum/internal/files"
	"fulcrum/internal/prose"
	"fulcrum/router"
)

// route gives the prompt one line, or nothing.
func (h *handler) route(text prose.Text) {
	decision := h.config.Router().Route(text, h.talk.Route)
	route, turn := decision.Route, &h.talk.Turn
	turn.Manual = decision.OptOut != "" || slices.ContainsFunc([]string{"opus", "sonnet", "haiku", "fable", "gpt"}, text.Has)
	if !decision.Confident || route == router.Direct {
		return
	}
	h.talk.Route = route
	// Plan mode forbids edits, and needs no advice to plan.
	if h.event.Planning && (route == router.QuickFixer || !decision.Delegate) {
		return
	}
	line := ""
	switch agent, ok := h.agentFor(route); {
	case decision.Delegate && ok:
		turn.Awaited, h.activity.Delegated = agent, true
		line = "Delegate this: " + h.callTo(agent) + "."
		if route == router.Debugger {
			line += h.ifAgents(" Then %s if the fix is trivial, then %s.", router.QuickFixer, router.Reviewer)
		}
	case route == router.Implement:
		line = h.ifAgents("Implement route: %s if you lack context, you write it, then %s checks it.", router.Investigator, router.Reviewer)
	case route == router.Plan:
		line = "Open design: suggest plan mode, and use the brainstorming skill before any code."
	}
	if line != "" {
		turn.Route, h.activity.Route = route, route
		h.reply.say(line)
	}
}

// ifAgents fills format with the agents of two routes, if the host has both.
func (h *handler) ifAgents(format string, first, second router.Route) string {
	a, hasFirst := h.agentFor(first)
	b, hasSecond := h.agentFor(second)
	if !hasFirst || !hasSecond {
		return ""
	}
	return fmt.Sprintf(format, a, b)
}

// standIn is the agent that follows a persona's skill, where a plugin can hold no agents.
const standIn = "default"

func (h *handler) needsStandIn(agent string) bool {
	return h.via == ViaPlugin && h.host.Setup.Plugin.NoAgents && h.config.Models[h.host.Name][agent] != "" && !h.hasPersona(agent)
}

// callTo returns the exact call that starts an agent.
func (h *handler) callTo(agent string) string {
	if h.needsStandIn(agent) {
		return fmt.Sprintf(h.host.call, standIn) + " on " + h.config.Models[h.host.Name][agent] + ", told to follow the skill $fulcrum:" + agent
	}
	return fmt.Sprintf(h.host.call, agent)
}

// agentFor returns the name under which the host knows a route's agent, and
// whether it has that agent.
func (h *handler) agentFor(route router.Route) (string, bool) {
	if agent := h.config.Custom.Agent(route); agent != "" {
		return agent, true
	}
	persona := string(route)
	if h.via == ViaPlugin {
		return h.owner.Setup.Plugin.Prefix + persona, true
	}
	// Someone who registered the hook by hand keeps the agents where they like.
	return persona, h.hasPersona(persona) || h.via == "" && !h.installed()
}

// personaFile returns the file that defines a persona in the first of the
// scopes that has one, or "". A scope is a project's root, or "" for the user.
func (h *handler) personaFile(persona string, scopes ...string) string {
	for _, scope := range scopes {
		if path := agents.Find(h.owner.Setup.Layout(scope).Agents, persona, h.owner.Setup.AgentSuffix); path != "" {
			return path
		}
	}
	return ""
}

func (h *handler) hasPersona(persona string) bool {
	return h.personaFile(persona, "", h.config.Root) != ""
}

// installed reports whether `fulcrum install` has been run for the user or the project.
func (h *handler) installed() bool {
	return slices.ContainsFunc([]string{"", h.config.Root}, func(scope string) bool {
		return files.Exists(filepath.Join(h.owner.Setup.Layout(scope).Skills, "orchestrator", "SKILL.md"))
	})
}

// ownsPersona reports whether a persona is ours as we wrote it, and not the user's own or edited.
func (h *handler) ownsPersona(persona string) bool {
	text, err := files.ReadText(h.personaFile(persona, h.config.Root, ""))
	return err != nil || agents.Intact(text)
}
