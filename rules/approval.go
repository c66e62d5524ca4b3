package rules

// Approvals is what the user asked for, in their own words, in this turn.
type Approvals struct{}
