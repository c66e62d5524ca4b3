// Package pr says what keeps pull requests from landing, and lands them as far
// as the autonomy level allows. Text in a pull request can hold it back, and
// can never let anything through.
package pr

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/github"
	"fulcrum/internal/term"
)

// textWidth bounds each piece of someone else's text.
const textWidth = 160

// A Status sums up a pull request.
type Status string

// The statuses.
const (
	Blocked Status = "blocked" // someone has to act
	Waiting Status = "waiting" // only machines do
	Green   Status = "green"   // nothing is in the way, and it has not been merged
	Queued  Status = "queued"
	Merged  Status = "merged"
	Closed  Status = "closed"
)

// A Kind is a sort of blocker.
type Kind string

// The kinds of blocker that need someone.
const (
	Conflict  Kind = "conflict"
	Failing   Kind = "failing"
	Dequeued  Kind = "dequeued"
	Changes   Kind = "changes"
	Thread    Kind = "thread"
	Stale     Kind = "stale"
	Draft     Kind = "draft"
	Stacked   Kind = "stacked"
	Retarget  Kind = "retarget"
	Depends   Kind = "depends"
	Review    Kind = "review"
	NoChecks  Kind = "no-checks"
	Protected Kind = "protected"
	Refused   Kind = "refused"
)

// The kinds that pass with time.
const (
	Pending   Kind = "pending"
	Rerunning Kind = "rerunning"
	Moved     Kind = "moved"
)

func (k Kind) passes() bool { return k == Pending || k == Rerunning || k == Moved }

// A Blocker stands between a pull request and landing.
type Blocker struct {
	Kind   Kind     `json:"kind"`
	Detail string   `json:"detail"`
	On     int      `json:"on,omitempty"` // the pull request that must land first
	URL    string   `json:"url,omitempty"`
	Lines  []string `json:"lines,omitempty"` // from a failing check

	next  string
	check github.Check
}

// A Report is where a pull request stands.
type Report struct {
	Number   int       `json:"number"`
	Title    string    `json:"title"`
	URL      string    `json:"url"`
	Base     string    `json:"base"`
	Head     string    `json:"head"`
	Status   Status    `json:"status"`
	Blockers []Blocker `json:"blockers"`
	Did      []string  `json:"did,omitempty"`
	Next     string    `json:"next,omitempty"`
	// Context means that it was not asked for: one that was is stacked on it.
	Context bool `json:"context,omitempty"`
}

// sumUp derives an open pull request's status and next action from its blockers.
func (r *Report) sumUp() {
	i := slices.IndexFunc(r.Blockers, func(b Blocker) bool { return !b.Kind.passes() })
	switch {
	case i >= 0:
		r.Status, r.Next = Blocked, r.Blockers[i].next
	case len(r.Blockers) > 0:
		r.Status, r.Next = Waiting, r.watchAdvice()
	default:
		r.Status, r.Next = Green, ""
	}
}

func (r *Report) watchAdvice() string {
	return fmt.Sprintf("wait: `fulcrum pr shepherd %d --watch`", r.Number)
}

func (r *Report) has(kinds ...Kind) bool {
	return slices.ContainsFunc(r.Blockers, func(b Blocker) bool { return slices.Contains(kinds, b.Kind) })
}

// headline is the status with its first cause.
func (r *Report) headline() string {
	if len(r.Blockers) == 0 {
		return string(r.Status)
	}
	return string(r.Status) + ": " + r.Blockers[0].Detail
}

func (s Status) color() term.Color {
	switch s {
	case Blocked, Closed:
		return term.Red
	case Waiting, Queued:
		return term.Yellow
	}
	return term.Green
}

// Text draws the report. Quoted lines carry a bar, so that none passes for ours.
func (r *Report) Text(colors term.Colors) string {
	var out strings.Builder
	row := func(color term.Color, label, text string) {
		fmt.Fprintf(&out, "  %s %s\n", colors.Paint(color, fmt.Sprintf("%-10s", label)), term.Clean(text))
	}
	fmt.Fprintf(&out, "%s %s  %s\n", colors.Paint(term.Bold, fmt.Sprint("#", r.Number)), colors.Paint(r.Status.color(), string(r.Status)), r.Title)
	const perKind = 10
	count := map[Kind]int{}
	for i, b := range r.Blockers {
		if count[b.Kind]++; count[b.Kind] <= perKind {
			row(term.Yellow, string(b.Kind), strings.TrimSpace(b.Detail+"  "+b.URL))
			for _, line := range b.Lines {
				row(term.Plain, "", "| "+line)
			}
		} else if i+1 == len(r.Blockers) || r.Blockers[i+1].Kind != b.Kind {
			row(term.Yellow, string(b.Kind), fmt.Sprintf("and %d more, which --json lists", count[b.Kind]-perKind))
		}
	}
	for _, did := range r.Did {
		row(term.Green, "did", did)
	}
	if r.Next != "" {
		row(term.Cyan, "next", r.Next)
	}
	return out.String()
}

// Reports is what the shepherd found, each stack from the bottom up.
type Reports []*Report

// Text draws them all.
func (all Reports) Text(colors term.Colors) string {
	if len(all) == 0 {
		return "No pull request is open.\n"
	}
	texts := make([]string, len(all))
	for i, r := range all {
		texts[i] = r.Text(colors)
	}
	return strings.Join(texts, "\n")
}

// OK reports whether each one that was asked for is green, queued or merged.
func (all Reports) OK() bool {
	return !slices.ContainsFunc(all, func(r *Report) bool {
		return !r.Context && r.Status != Green && r.Status != Queued && r.Status != Merged
	})
}

// some lists the first few names.
func some(names []string) string {
	const shown = 3
	text := term.Line(strings.Join(names[:min(len(names), shown)], ", "), textWidth)
	if len(names) > shown {
		text += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return text
}
