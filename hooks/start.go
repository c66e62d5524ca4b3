package hooks

import (
	"time"

	"fulcrum/internal/ledger"
	"fulcrum/internal/state"
)

func (h *handler) start() {
	h.activity.Host = h.host.Name // a start is worth a record, which shows doctor that the hook fires
	switch h.event.Source {
	case Compacted:
		h.compact()
	case Resumed:
		h.talk.Told.Plan = false // the rest is still in the history; the plan may have moved on
	case Cleared:
		h.inheritProposal()
	}
	if now := time.Now(); state.DueForPruning(now) {
		state.Prune(now)
		ledger.Prune()
	}
}

func (h *handler) compact() {
	if !h.event.Subagent {
		h.talk.Told = state.Told{Lost: true}
	}
}
