package hooks

import "fulcrum/internal/prose"

// openGate runs when a turn begins.
func (h *handler) openGate(prose.Text) {}

// stop runs when the agent wants to end its turn.
func (h *handler) stop() {}
