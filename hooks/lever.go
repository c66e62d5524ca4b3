package hooks

import "fulcrum/internal/prose"

// Levers is what the hooks ask of lever files.
type Levers any

// needsLevers reports whether the call can be answered only with Levers.
func (c *Call) needsLevers() bool { return false }

// steerLever runs on each prompt that the user typed.
func (h *handler) steerLever(prose.Text) {}

// watchLever runs before each tool call that the guard has not refused.
func (h *handler) watchLever() {}
