package rules

import (
	"cmp"
	"fmt"
	"strings"

	"fulcrum/internal/term"
)

// An Objection is why an act may not go ahead.
type Objection struct {
	Why string
	// Words would approve the act if the user said them. Without any, only the
	// user can do it.
	Words string
	// Instead is a way to the same end that needs nobody's approval.
	Instead string
}

// Object returns what stands against an act, or nil if the level covers it or
// the user has asked for it.
func (a Autonomy) Object(act Act, approvals Approvals) *Objection {
	needs := act.Action.Needs()
	if act.Action == Merge {
		needs = a.MergeNeeds(nil) // a hook cannot learn which files it touches
	}
	approvable := a.withinCap(act)
	if a.Level >= needs || approvable && approvals.cover(act) {
		return nil
	}

	doing, words := act.describe()
	if act.Via != "" {
		doing += ", which `" + act.Via + "` would do,"
	}
	o := &Objection{Why: fmt.Sprintf("%s needs autonomy %s, and the level is %s.", doing, needs, a.Level)}
	switch {
	case needs == Never:
		o.Why = doing + " needs the user's approval at every autonomy level."
	case a.Cap < needs:
		o.Why = fmt.Sprintf("%s needs autonomy %s, and this project's cap is %s.", doing, needs, a.Cap)
	}
	if approvable {
		o.Words = words
	}
	switch {
	case act.Action != Merge:
	case approvable && approvals.mayMean(act):
		o.Instead = "The user asked to merge the pull request that they named, or else the current branch's. Name it as they did: by its number, or with no argument."
	case a.Level == L3 && len(a.Paths) > 0:
		o.Instead = "Merge with `fulcrum pr shepherd`, which checks that the pull request is green and touches only granted paths."
	}
	return o
}

// withinCap reports whether the project lets the user's words approve an act.
func (a Autonomy) withinCap(act Act) bool {
	switch act.Action {
	case Tamper, Unreadable:
		return false
	case Recap:
		return a.Cap == L5 && len(a.CapPaths) == 0
	case Bypass:
		return a.Cap == L5
	case Force, Delete:
		return a.Cap == L5 || a.Cap >= L2 && !act.Default
	case Merge:
		return a.Cap >= L4 || a.Cap == L3 && len(a.CapPaths) == 0
	}
	return act.Action.Needs() == Never || a.Cap >= act.Action.Needs()
}

// describe returns the act as the subject of a sentence, and as a request.
func (act Act) describe() (doing, words string) {
	target := term.Line(act.Target, 100)
	branch, name := cmp.Or(target, "a branch that cannot be told from the command"), cmp.Or(target, "the default branch")
	if act.Default && target != "" {
		branch = "the default branch (" + target + ")"
	} else if target != "" && !strings.ContainsAny(target, "-/_") {
		name = "branch " + target
	}
	switch act.Action {
	case Edit:
		return "Changing files", "go ahead and edit"
	case Commit:
		return "Committing", "commit it"
	case Push, PushDefault:
		return "Pushing to " + branch, "push to " + name
	case Propose:
		return "Writing to GitHub", "update the pull request"
	case Merge:
		if isNumber(target) {
			return "Merging pull request " + target, "merge PR " + target
		}
		return "Merging a pull request", "merge " + cmp.Or(strings.TrimPrefix(name, "the default branch"), "it")
	case Release:
		return "Tagging or releasing", "release it"
	case Force:
		return "Force-pushing " + branch, "force push to " + name
	case Delete:
		return "Deleting " + branch + " on the remote", "delete " + strings.Replace("branch "+name, "branch branch", "branch", 1)
	case Bypass:
		return "Going around branch protection", "merge " + cmp.Or(strings.TrimPrefix(name, "the default branch"), "it") + " as admin"
	case Raise:
		return "Raising the autonomy level", "set autonomy to " + cmp.Or(target, "L5")
	case Configure:
		return "Changing the user's Fulcrum config", "change my Fulcrum config"
	case Recap:
		return "Changing " + ProjectFile, "edit " + ProjectFile
	case Steer:
		return "Adding a standing rule", "/lever steer"
	case Uninstall:
		return "Uninstalling Fulcrum", "uninstall Fulcrum"
	case Confirm, Reject:
		return "Deciding a lever's criterion", string(act.Action) + " " + target
	case Schedule:
		return "Scheduling an automation", "enable the automation"
	case Tamper:
		return "Changing or replacing Fulcrum's own records", ""
	}
	return "A command that may push, merge or release and cannot be read (" + target + ")", ""
}
