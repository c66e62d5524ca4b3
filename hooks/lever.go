package hooks

import "fulcrum/internal/prose"

// steerLever runs on each prompt that the user typed.
func (h *handler) steerLever(prose.Text) {}

// watchLever runs before each tool call that the guard has not refused.
func (h *handler) watchLever() {}
