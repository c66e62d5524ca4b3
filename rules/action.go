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

// The actions that no level covers.
const (
	Force      Action = "force"     // a push that may drop commits
	Delete     Action = "delete"    // a remote branch
	Bypass     Action = "admin"     // go around branch protection, or change it
	Raise      Action = "raise"     // the user's level
	Configure  Action = "configure" // the user's settings
	Recap      Action = "cap"       // change the project's settings, which hold its cap
	Steer      Action = "steer"     // add a standing rule to either
	Uninstall  Action = "uninstall"
	Confirm    Action = "confirm" // a lever's criterion
	Reject     Action = "reject"
	Schedule   Action = "schedule"   // an automation
	Tamper     Action = "tamper"     // write Fulcrum's records, or point it at others
	Unreadable Action = "unreadable" // a command that mentions an action and cannot be read
)

// An Act is an action that a tool call would take.
type Act struct {
	Action Action
	// Target is the branch, pull request, level or criterion; empty if it cannot be told.
	Target string
	// Dir is the folder where it happens, whose project may have a cap of its own.
	Dir string
	// Repo tells the repository from others. Its worktrees share it.
	Repo string
	// Default and Current say that Target is the default branch, and the one checked out.
	Default, Current bool
	// Via is the fulcrum command that would take the action, if it was not typed.
	Via string
}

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
