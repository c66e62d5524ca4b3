package state

import (
	"fulcrum/compress"
	"fulcrum/router"
	"fulcrum/rules"
)

// A Conversation is what the hooks remember of one session of one host.
type Conversation struct {
	Version int `json:"v"`

	// Enabled and Style are what the user chose by saying so. They outrank config.
	Enabled *bool          `json:"enabled,omitempty"`
	Style   compress.Level `json:"style,omitempty"`

	// Told is what the model's context holds now; compaction empties it.
	Told Told `json:"told,omitzero"`
	// Warned is the hash of the config problems that the user has heard of.
	Warned uint64 `json:"warned,omitempty"`

	// Route is the last route that was not direct.
	Route router.Route `json:"route,omitempty"`
	Turn  Turn         `json:"turn,omitzero"`

	// Plan is the path of the approved plan.
	Plan string `json:"plan,omitempty"`
	// HandedOff is a hash of the last handoff, which is never given twice.
	HandedOff uint64 `json:"handed_off,omitempty"`
	// Proposed is the path of a plan that may have been approved out of sight.
	Proposed string `json:"proposed,omitempty"`
	// Lever is the folder of the lever that the conversation is driving.
	Lever string `json:"lever,omitempty"`

	Gate      Gate            `json:"gate,omitzero"`
	Approvals rules.Approvals `json:"approvals,omitzero"`

	// Recent is the latest events, to tell a second registration's copy from a new one.
	Recent []Sighting `json:"recent,omitempty"`
}

// Told is the guidance that a model has been given.
type Told struct {
	Style    compress.Level `json:"style,omitempty"`
	Rules    bool           `json:"rules,omitempty"`
	Planning bool           `json:"planning,omitempty"`
	Plan     bool           `json:"plan,omitempty"`
	// Lost means that a compaction has happened and nothing has been said since.
	Lost bool `json:"lost,omitempty"`
}

// A Turn lasts from one of the user's prompts to the next.
type Turn struct {
	// Route is the route that the prompt was given, if any.
	Route router.Route `json:"route,omitempty"`
	// Awaited is the sub-agent that the route named and that has not been called yet.
	Awaited string `json:"awaited,omitempty"`
	// OwnCalls counts the main agent's tool calls while Awaited is set.
	OwnCalls int  `json:"own_calls,omitempty"`
	Reminded bool `json:"reminded,omitempty"`
	// Manual means that the user chose an agent or a model themselves.
	Manual bool `json:"manual,omitempty"`
	// Delegating counts the calls to sub-agents that are open, on a host that
	// gives no other sign of who is calling a tool.
	Delegating int `json:"delegating,omitempty"`
}

// A Sighting is an event and the registration that answered it.
type Sighting struct {
	Event uint64 `json:"e"`
	Via   string `json:"via"`
	Time  int64  `json:"t"`
}
