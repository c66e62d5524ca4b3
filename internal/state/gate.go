package state

// Gate is what the stop gate remembers of the current turn.
type Gate struct {
	Root string `json:"root,omitempty"`
	// Tree is the fingerprint that needs no verdict: the one that the turn began
	// with, or the last that the gate let through. It is empty with no gate.
	Tree string `json:"tree,omitempty"`
	// Commands is the project's checks as they stood at the user's prompt.
	Commands []string `json:"commands,omitempty"`
	// Driving means that the conversation's lever was unfinished at some time in the turn.
	Driving bool `json:"driving,omitempty"`
	// Open means that the gate has let no stop through since it read Tree.
	Open bool `json:"open,omitempty"`
	// Repairs counts the times that the agent has been sent back.
	Repairs int `json:"repairs,omitempty"`
	// Waiting means that the user has heard that background work delays the gate.
	Waiting bool `json:"waiting,omitempty"`
	// Waived means that the user has said to stop.
	Waived bool `json:"waived,omitempty"`
}
