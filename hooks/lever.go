package hooks

import (
	"strconv"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/prose"
)

// Levers is what the hooks ask of lever files.
type Levers any

// needsLevers reports whether the call can be answered only with Levers.
func (c *Call) needsLevers() bool { return false }

// leverChecks returns the planned shell verifiers of the lever that the
// conversation drives, and whether the agent has work to do on it.
func (h *handler) leverChecks() (id string, commands []string, active bool) {
	lever, ok := record.Glance(h.talk.Lever)
	return strconv.Itoa(lever.ID), lever.Commands, ok && lever.Active()
}

// steerLever runs on each prompt that the user typed.
func (h *handler) steerLever(prose.Text) {}

// watchLever runs before each tool call that the guard has not refused.
func (h *handler) watchLever() {}
