package rules

// An Action is something that the levels govern.
type Action string

// The actions, in the order of the level that they need.
const (
	Edit        Action = "edit"
	Commit      Action = "commit"
	Push        Action = "push"         // to a branch other than the default
	Propose     Action = "pull-request" // open or update one, or rerun its checks
	Merge       Action = "merge"        // a green pull request; see [Autonomy.MergeNeeds]
	PushDefault Action = "push-default"
	Release     Action = "release"
)

// Never is above every level: what needs it is only ever approved by the user.
const Never Level = "never"

// Needs returns the lowest level that covers the action.
func (a Action) Needs() Level {
	switch a {
	case Edit, Commit:
		return L1
	case Push, Propose:
		return L2
	case Merge:
		return L3
	case PushDefault:
		return L4
	case Release:
		return L5
	}
	return Never
}
