package hooks

import (
	"cmp"
	"slices"

	"fulcrum/compress"
	"fulcrum/internal/self"
	"fulcrum/rules"
)

// brief gives the main agent whatever standing guidance its context lacks. It
// runs on every event that can carry context, because hosts differ in which can.
func (h *handler) brief() {
	to, told := &h.once, &h.talk.Told
	if h.event.Kind == Start {
		to = &h.reply // it happens once whether or not that is remembered
	}
	// Mid-turn, only a compaction can have taken the style away.
	if style := h.style(); style != cmp.Or(told.Style, compress.Off) && (h.event.Kind == Start || h.event.Kind == Prompt || told.Lost) {
		to.say(style.Directive())
		told.Style = style
	}
	told.Lost = false
	if !h.enabled() {
		return
	}
	if h.via == ViaPlugin && h.owner.Setup.Plugin.Context == "" && !told.Rules {
		if told.Rules = true; !h.installed() {
			to.Context = joinLines(rules.Standing(slices.Concat(h.host.Setup.Rules, h.config.Rules.Extra, []string{rules.RunAs(self.Command())})...), to.Context)
		}
	}
	h.briefPlan(to)
	h.remind()
}

// style returns the main agent's reply level.
func (h *handler) style() compress.Level {
	if !h.enabled() {
		return compress.Off
	}
	return cmp.Or(h.talk.Style, h.config.Replies.Main)
}

// subagentBrief returns what a sub-agent is told as it starts, or "".
func (h *handler) subagentBrief(agent string) string {
	style := ""
	if level := h.config.Replies.Subagents; h.enabled() && level != compress.Off && h.talk.Style != compress.Off {
		style = level.Directive()
	}
	return joinLines(style, h.countermeasures(agent))
}

func (h *handler) agentStart() {
	if directive := h.subagentBrief(h.event.AgentType); directive != "" {
		h.reply.say(directive)
	}
}
