package rules

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"fulcrum/internal/prose"
)

// Approvals is what the user asked for, in their own words, in this turn.
// Names are hashed, so it holds no text of theirs.
type Approvals struct {
	Given   []Approval `json:"given,omitempty"`
	Refused []Approval `json:"refused,omitempty"`
	// Branch is the one that was checked out when they asked, or 0 outside a repository.
	Branch uint64 `json:"branch,omitempty"`
}

// An Approval is an action and the name of its target, or 0 for the current branch.
type Approval struct {
	Action Action `json:"action"`
	Name   uint64 `json:"name,omitempty"`
}

// Approve finds the explicit requests in a prompt. here is called only if there
// are any, and returns the Repo and the branch in which the user is working.
func Approve(prompt prose.Text, here func() (repo, branch string)) Approvals {
	var a Approvals
	for _, r := range requests(prompt) {
		if r.refused {
			a.refuse(r)
			continue
		}
		for _, approval := range r.approvals() {
			if !slices.Contains(a.Given, approval) {
				a.Given = append(a.Given, approval)
			}
		}
	}
	if len(a.Given) == 0 {
		return Approvals{}
	}
	if repo, branch := here(); repo != "" {
		a.Branch = hash(repo, branch)
	}
	return a
}

// refuse rules a named target out for the turn. Without one it takes back what
// was given so far, so that "don't push until it builds, then push" approves.
func (a *Approvals) refuse(r request) {
	for _, name := range r.names {
		a.Refused = append(a.Refused, Approval{r.action, hashName(name)})
	}
	if len(r.names) == 0 {
		a.Given = slices.DeleteFunc(a.Given, func(given Approval) bool { return r.action == "" || given.Action.asSaid() == r.action })
	}
}

// approvals returns what a request covers.
func (r request) approvals() []Approval {
	actions := []Action{r.action}
	switch r.action {
	case Push, Force:
		if actions = append(actions, Push); !r.elsewhere {
			actions = append(actions, PushDefault)
		}
	case Propose:
		if !r.issue {
			actions = append(actions, Push)
		}
	case Bypass:
		actions = append(actions, Merge)
	}
	var all []Approval
	for _, action := range actions {
		if len(r.names) == 0 {
			all = append(all, Approval{Action: action})
		}
		for _, name := range r.names {
			all = append(all, Approval{action, hashName(name)})
		}
	}
	return all
}

// asSaid returns the action that a user would name.
func (a Action) asSaid() Action {
	if a == PushDefault {
		return Push
	}
	return a
}

func (a Approvals) cover(act Act) bool {
	names := func(approval Approval) bool {
		return act.Target != "" && approval.Name == hashName(act.Target) || act.Default && approval.Name == hashName(defaultBranch)
	}
	if slices.ContainsFunc(a.Refused, func(r Approval) bool { return r.Action == act.Action.asSaid() && names(r) }) {
		return false
	}
	return slices.ContainsFunc(a.Given, func(given Approval) bool {
		return given.Action == act.Action && (names(given) || given.Name == 0 && a.implies(act))
	})
}

// implies reports whether a request that names nothing is about the act's target.
func (a Approvals) implies(act Act) bool {
	switch act.Action {
	case Push, PushDefault, Force, Delete, Merge, Bypass:
	default:
		return true
	}
	if act.Default && act.Action == Delete {
		return false
	}
	// The agent may start a branch for the work, but moving to the default one gains it nothing.
	return a.Branch == hash(act.Repo, act.Target) || act.Current && (!act.Default || a.Branch == 0)
}

// mayMean reports whether a merge may be the one that was asked for, under
// another name. Only GitHub knows which number a branch's pull request has.
func (a Approvals) mayMean(act Act) bool {
	return slices.ContainsFunc(a.Given, func(given Approval) bool {
		return given.Action == Merge && (given.Name == 0) == isNumber(act.Target)
	})
}

// hashName ignores what prose does not keep of a name: case, accents and punctuation.
func hashName(name string) uint64 { return hash(squash(name)) }

func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, prose.Fold(name))
}

func hash(parts ...string) uint64 {
	sum := fnv.New64a()
	sum.Write([]byte(strings.Join(parts, "\x00")))
	return sum.Sum64()
}

func isNumber(word string) bool {
	digits := strings.TrimPrefix(word, "#")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}
