package hooks

import "fulcrum/internal/prose"

// A Judge is the part of the guard that needs the shell parser.
type Judge func()

// needsJudge reports whether the call can be answered only with a Judge.
func (c *Call) needsJudge() bool { return false }

// noteApprovals runs when a turn begins.
func (h *handler) noteApprovals(prose.Text) {}

// guard runs before each tool call.
func (h *handler) guard() {}
