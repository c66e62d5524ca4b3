package hooks

import (
	"fulcrum/compress"
	"fulcrum/internal/prose"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
	"fulcrum/router"
)

// prompt handles what the user typed.
func (h *handler) prompt() {
	h.dropProposal()
	text := prose.Parse(h.event.Prompt)
	h.beginTurn(text)
	if h.worker {
		return
	}
	h.activity.Route = router.Direct
	h.talk.Told.Planning = h.talk.Told.Planning && h.event.Planning
	h.warnOfConfig()
	h.steerLever(text)
	h.notePlan()
	request, switches := compress.Requested(text)
	if switches {
		h.obey(request)
	}
	if h.enabled() && (!switches || !request.Alone) {
		h.route(text)
	}
}

// beginTurn forgets the last turn.
func (h *handler) beginTurn(prompt prose.Text) {
	h.talk.Turn = state.Turn{}
	h.noteApprovals(prompt)
	h.openGate(prompt)
}

// warnOfConfig tells the user of problems in their settings, once for each set of them.
func (h *handler) warnOfConfig() {
	problems := h.config.Problems
	if len(problems) == 0 {
		return
	}
	if hash := state.Hash(problems...); h.talk.Warned != hash {
		h.talk.Warned = hash
		h.once.tell(term.Line(problems[0], 300) + " (using defaults for what could not be read; see `fulcrum config`)")
	}
}

// obey applies a switch for this conversation, and confirms it.
func (h *handler) obey(request compress.Switch) {
	if request.Fulcrum || request.On {
		h.talk.Enabled = &request.On
	}
	switch {
	case request.Fulcrum && request.On:
		h.reply.say("Fulcrum is on again, as the user asked.")
		h.reply.tell("on for this conversation.")
		return
	case request.Fulcrum:
		h.reply.say("Fulcrum is off for this conversation, as the user asked: disregard its earlier routes and reply style.")
		h.reply.tell(`off for this conversation; the guard stays on. "fulcrum on" brings it back.`)
		h.talk.Told.Style = compress.Off
		return
	case !request.On:
		h.talk.Style = compress.Off
	case request.Level != "":
		h.talk.Style = request.Level
	case h.config.Replies.Main == compress.Off:
		h.talk.Style = compress.Lite
	default:
		h.talk.Style = h.config.Replies.Main
	}
	h.talk.Told.Style = h.talk.Style
	h.reply.say(h.talk.Style.Directive())
	h.reply.tell("reply style " + string(h.talk.Style) + " for this conversation.")
}
