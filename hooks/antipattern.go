package hooks

import (
	"cmp"
	"strings"

	"fulcrum/internal/config"
	"fulcrum/rules/antipattern"
)

// countermeasures returns what a sub-agent should be told about its model's
// known failures, on one line, or "".
func (h *handler) countermeasures(agent string) string {
	const limit = 600 // bytes
	if !h.enabled() {
		return ""
	}
	catalogue, err := antipattern.Load(config.Dir())
	h.fail(err)
	// A pin overrides the call's own choice, which overrides the persona's.
	model := cmp.Or(h.modelFor(agent), h.event.Tool.Model, h.config.Models[h.host.Name][unprefixed(agent)])
	return strings.Join(catalogue.For(antipattern.Target{Model: model}).Countermeasures(limit), " ")
}
