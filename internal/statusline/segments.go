package statusline

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"

	"fulcrum/compress"
	"fulcrum/internal/git"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/plan"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
)

// A segment draws one fact, or "" when it has none.
type segment struct {
	name string
	draw func(*view) string
}

// segments go from the most urgent to the first that a narrow terminal drops.
var segments = []segment{
	{"five_hour", (*view).fiveHour},
	{"pace", (*view).pace},
	{"context", (*view).context},
	{"weekly", (*view).weekly},
	{"model", (*view).model},
	{"lever", (*view).lever},
	{"plan", (*view).plan},
	{"route", (*view).route},
	{"branch", (*view).branch},
	{"folder", (*view).folder},
	{"cost", (*view).cost},
	{"style", (*view).style},
}

// name makes someone else's text safe to show, and leaves room for the rest.
func name(text string) string { return term.Line(text, 32) }

func (v *view) model() string { return v.Paint(term.Bold, name(v.Model)) }

func (v *view) folder() string { return name(filepath.Base(v.Dir)) }

func (v *view) branch() string {
	repo, ok := git.Find(v.Dir)
	if !ok {
		return ""
	}
	branch, commit := repo.Head()
	if branch == ".invalid" { // the real one is in a reftable
		return ""
	}
	return v.Paint(term.Cyan, name(cmp.Or(branch, commit[:min(len(commit), 7)])))
}

func (v *view) context() string {
	if v.Context == nil {
		return ""
	}
	return v.label("ctx") + v.Paint(heat(*v.Context), percent(*v.Context))
}

func (v *view) cost() string {
	switch {
	case v.Dollars != nil && *v.Dollars >= 0.005:
		return fmt.Sprintf("$%.2f", *v.Dollars)
	case v.PremiumRequests != nil && *v.PremiumRequests > 0:
		return v.label("premium") + strconv.FormatFloat(*v.PremiumRequests, 'g', 6, 64)
	}
	return ""
}

func (v *view) route() string {
	switch {
	case !v.enabled():
		return v.Paint(term.Dim, "fulcrum off")
	case v.talk.Turn.Route == "":
		return ""
	}
	return v.label("→") + name(string(v.talk.Turn.Route))
}

func (v *view) style() string {
	level := cmp.Or(v.talk.Style, v.config.Replies.Main)
	if !v.enabled() || level == compress.Off {
		return ""
	}
	return v.Paint(term.Dim, name(string(level)))
}

func (v *view) plan() string {
	if v.talk.Plan == "" {
		return ""
	}
	// A plan can be long, and it changes far less often than the line is drawn.
	count := state.Cached("plan", v.talk.Plan, state.Stamp(v.talk.Plan), func() []byte {
		if progress, err := plan.Read(v.talk.Plan); err == nil && progress.Total > 0 {
			return fmt.Appendf(nil, "%d/%d", progress.Done, progress.Total)
		}
		return nil
	})
	if len(count) == 0 {
		return ""
	}
	return v.label("plan") + name(string(count))
}

func (v *view) lever() string {
	lever, ok := record.Glance(v.talk.Lever)
	if !ok || lever.Step.Ended() {
		return ""
	}
	text := v.label("lever") + strconv.Itoa(lever.ID) + " " + name(string(lever.Step))
	if lever.Total > 0 {
		text += fmt.Sprintf(" %d/%d", lever.Passed, lever.Total)
	}
	if lever.Pause != "" {
		text += " " + v.Paint(term.Yellow, "paused")
	}
	return text
}

func (v *view) label(text string) string { return v.Paint(term.Dim, text) + " " }
