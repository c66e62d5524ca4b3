package state

// Gate is what the stop gate remembers of the current turn.
type Gate struct{}
