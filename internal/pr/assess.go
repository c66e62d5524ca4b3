package pr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"fulcrum/internal/github"
	"fulcrum/internal/term"
)

// startUp is how long after a change its checks may take to appear.
const startUp = 2 * time.Minute

// facts is all that decides whether a pull request is green.
type facts struct {
	*github.Pull
	needs          []dependency
	now            time.Time
	checksOptional bool
}

// A dependency is a pull request that another's description says it depends on.
type dependency struct {
	number int
	state  github.State
}

// assess lists the blockers, the one to deal with first at the top.
func assess(f facts) *Report {
	r := &Report{Number: f.Number, Title: term.Line(f.Title, textWidth), URL: f.URL, Base: f.Base, Head: f.Head, Blockers: []Blocker{}}
	switch {
	case f.State == github.StateMerged:
		r.Status = Merged
	case f.State != github.StateOpen:
		r.Status, r.Next = Closed, fmt.Sprintf("if it is still wanted: `gh pr reopen %d`", f.Number)
	case f.Queued:
		r.Status, r.Next = Queued, r.watchAdvice()
	default:
		r.Blockers = append(r.Blockers, slices.Concat(f.faults(), f.comments(), f.position(), f.missing())...)
		r.Blockers = append(r.Blockers, f.unexplained(r)...)
		r.sumUp()
	}
	return r
}

// faults are in the code.
func (f facts) faults() (found []Blocker) {
	if f.Mergeable == "CONFLICTING" || f.MergeState == "DIRTY" {
		found = append(found, Blocker{Kind: Conflict, Detail: "it conflicts with " + f.Base, next: "merge the base into the branch, resolve the conflicts and push"})
	}
	for _, check := range f.Checks {
		if check.Outcome != github.Failed {
			continue
		}
		b := Blocker{Kind: Failing, Detail: term.Line(check.Name, textWidth) + ": " + strings.ReplaceAll(check.Conclusion, "_", " "), URL: check.URL, check: check}
		if b.next = "fix the cause of the failure and push"; check.Conclusion == "action_required" {
			b.next = "have a maintainer approve or answer the check"
		}
		if check.Summary != "" {
			b.Lines = []string{term.Line(check.Summary, textWidth)}
		}
		found = append(found, b)
	}
	slices.SortStableFunc(found, func(a, b Blocker) int { return a.lateness() - b.lateness() })
	if f.Dequeued != "" {
		found = append(found, Blocker{Kind: Dequeued, Detail: "the merge queue dropped it: " + term.Line(f.Dequeued, textWidth),
			next: fmt.Sprintf("push a fix, or queue it again as it is: `gh pr merge %d`", f.Number)})
	}
	return found
}

// lateness puts last the jobs that a failure cancelled: they say nothing of its cause.
func (b Blocker) lateness() int {
	if b.check.Conclusion == "cancelled" {
		return 1
	}
	return 0
}

// comments are what reviewers have said.
func (f facts) comments() (found []Blocker) {
	if f.ReviewDecision == "CHANGES_REQUESTED" || len(f.Objectors) > 0 {
		found = append(found, Blocker{Kind: Changes, Detail: cmp.Or(some(f.Objectors), "a reviewer") + " asked for changes",
			next: fmt.Sprintf("make the changes and ask for another review: `gh pr view %d --comments`", f.Number)})
	}
	for _, t := range f.Threads {
		place := t.Path
		if t.Line > 0 {
			place += fmt.Sprint(":", t.Line)
		}
		found = append(found, Blocker{Kind: Thread, Detail: term.Line(place, textWidth) + " is unresolved",
			Lines: []string{term.Line(cmp.Or(t.Author, "ghost")+": "+t.Text, 2*textWidth)}, next: "answer or fix each thread, then resolve it"})
	}
	return found
}

// position is about what the pull request rests on.
func (f facts) position() (found []Blocker) {
	switch p := f.Parent; {
	case p == nil:
	case p.State == github.StateOpen:
		found = append(found, Blocker{Kind: Stacked, On: p.Number, Detail: fmt.Sprintf("it is stacked on #%d", p.Number), next: landFirst(p.Number)})
	default:
		base, _ := syntax.Quote(p.Base, syntax.LangBash) // only a NUL fails, and no branch has one
		found = append(found, Blocker{Kind: Retarget, Detail: fmt.Sprintf("its base was merged as #%d", p.Number),
			next: fmt.Sprintf("point it at where that went: `gh pr edit %d --base %s`", f.Number, base)})
	}
	for _, need := range f.needs {
		switch need.state {
		case github.StateOpen:
			found = append(found, Blocker{Kind: Depends, On: need.number, Detail: fmt.Sprintf("it depends on #%d", need.number), next: landFirst(need.number)})
		case github.StateClosed:
			found = append(found, Blocker{Kind: Depends, On: need.number, Detail: fmt.Sprintf("it depends on #%d, which was closed unmerged", need.number),
				next: "reopen that one, or take the dependency out of the description"})
		}
	}
	if f.MergeState == "BEHIND" && !f.HasQueue { // a queue brings it up to date itself
		found = append(found, Blocker{Kind: Stale, Detail: "it is behind " + f.Base + ", and must be up to date", next: "merge the base into the branch and push"})
	}
	return found
}

func landFirst(number int) string {
	return fmt.Sprintf("land #%d first: `fulcrum pr shepherd %[1]d`", number)
}

// missing is what has not happened yet.
func (f facts) missing() (found []Blocker) {
	if f.Draft {
		found = append(found, Blocker{Kind: Draft, Detail: "it is a draft", next: fmt.Sprintf("when it is finished: `gh pr ready %d`", f.Number)})
	}
	if f.ReviewDecision == "REVIEW_REQUIRED" {
		next := fmt.Sprintf("ask for one: `gh pr edit %d --add-reviewer LOGIN`", f.Number)
		if len(f.Awaited) > 0 {
			next = "wait for the review of " + some(f.Awaited)
		}
		found = append(found, Blocker{Kind: Review, Detail: "it needs an approving review", next: next})
	}
	switch running := named(f.Checks, github.Pending); {
	case len(running) > 0:
		found = append(found, Blocker{Kind: Pending, Detail: "still running: " + some(running)})
	case len(named(f.Checks, github.Passed))+len(named(f.Checks, github.Failed)) > 0:
	case f.justChanged():
		found = append(found, Blocker{Kind: Pending, Detail: "no checks have started yet"})
	case !f.checksOptional:
		found = append(found, Blocker{Kind: NoChecks, Detail: "no checks ran, so nothing shows that it is green",
			next: "add a check, merge it yourself, or at L4 pass --no-checks"})
	}
	return found
}

// unexplained is GitHub's own doubt, when the report does not account for it.
// An administrator's merge would go through regardless, so it must stop ours.
func (f facts) unexplained(r *Report) []Blocker {
	switch {
	case f.Undecided() && !r.has(Conflict):
		return []Blocker{{Kind: Pending, Detail: "GitHub is working out whether it can merge"}}
	case len(r.Blockers) > 0, f.HasQueue, slices.Contains([]string{"CLEAN", "HAS_HOOKS", "UNSTABLE"}, f.MergeState):
		return nil
	case f.justChanged():
		return []Blocker{{Kind: Pending, Detail: "a required check may not have started yet"}}
	}
	return []Blocker{{Kind: Protected, Detail: "a rule of " + f.Base + " is not met, such as a required check that never ran", URL: f.URL,
		next: "see which rule on the pull request's page"}}
}

func (f facts) justChanged() bool { return f.now.Sub(f.UpdatedAt) < startUp }

func named(checks []github.Check, outcome github.Outcome) (names []string) {
	for _, check := range checks {
		if check.Outcome == outcome {
			names = append(names, check.Name)
		}
	}
	return names
}
