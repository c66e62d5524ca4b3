package hooks

import (
	"strings"

	"fulcrum/agents"
	"fulcrum/internal/config"
)

// patience is how many tool calls of its own the main agent makes on a routed
// job before it is reminded. Fewer is a small job, which it may keep.
const patience = 3

// delegation handles the main agent's call to a sub-agent.
func (h *handler) delegation() {
	tool, turn := h.event.Tool, &h.talk.Turn
	if awaited := turn.Awaited; awaited != "" && (unprefixed(awaited) == unprefixed(tool.Agent) || tool.Agent == standIn && h.needsStandIn(awaited)) {
		h.activity.Followed = turn.Route
	}
	turn.Awaited = "" // whichever agent has the job, the main one is not doing it

	if h.host.hidesSubagents {
		turn.Delegating++
		if directive := h.subagentBrief(tool.Agent); directive != "" {
			h.reply.Input = tool.with("prompt", tool.Brief+"\n\n"+mark+directive)
			h.activity.Bytes += len(mark + directive)
		}
	}
	if model := h.modelFor(tool.Agent); model != "" && model != tool.Model {
		h.reply.Input = tool.with("model", model)
	}
}

// modelFor returns the model to pin a call to, or "".
func (h *handler) modelFor(agent string) string {
	persona := unprefixed(agent)
	model := h.config.Models[h.host.Name][persona]
	if h.host.pins == nil || !h.host.pins(model) || model == agents.Inherit || !h.enabled() || h.talk.Turn.Manual ||
		persona == agent && !h.ownsPersona(persona) {
		return ""
	}
	return model
}

func unprefixed(agent string) string { return strings.TrimPrefix(agent, "fulcrum:") }

// ownWork handles a tool call that the main agent makes itself.
func (h *handler) ownWork() {
	turn := &h.talk.Turn
	if turn.Awaited == "" {
		return
	}
	turn.OwnCalls++
	if h.config.Routing.Follow == config.Enforce && !turn.Reminded && h.enabled() {
		turn.Reminded = true
		h.once.Deny = mark + "The user's settings require this request to be delegated: " + h.callTo(turn.Awaited) + "."
	}
}

// remind tells the main agent, once a turn, that it is doing a routed job itself.
func (h *handler) remind() {
	turn := &h.talk.Turn
	if h.config.Routing.Follow == config.Advise && turn.Awaited != "" && turn.OwnCalls >= patience && !turn.Reminded {
		turn.Reminded = true
		h.once.say("This request was routed to a sub-agent. Unless it is nearly done, hand over what you have found: " + h.callTo(turn.Awaited) + ".")
	}
}
