package hooks

func (h *handler) beforeTool() {
	h.guard()
	if h.reply.Deny != "" {
		return
	}
	h.watchLever()
	if h.event.Subagent {
		return
	}
	h.acceptProposal()
	h.notePlan()
	if h.event.Tool.Kind == Delegate {
		h.delegation()
	} else if h.event.Tool.Kind != OtherTool {
		h.ownWork()
	}
}

func (h *handler) afterTool() {
	if h.event.Subagent {
		return
	}
	if turn := &h.talk.Turn; h.event.Tool.Kind == Delegate && turn.Delegating > 0 {
		turn.Delegating--
	}
	h.notePlan()
}
