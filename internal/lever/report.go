package lever

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

// A Report is where a lever stands after a command.
type Report struct {
	record.Summary
	// From is the step before the command.
	From    record.Step `json:"from,omitempty"`
	Reason  string      `json:"reason,omitempty"`
	Dir     string      `json:"dir"`
	Results []Result    `json:"results,omitempty"`
	// Changed are the criteria that differ from the plan.
	Changed []string `json:"changed,omitempty"`
	Next    string   `json:"next"`
}

// Report describes the lever, which was at from when the results were got.
func (l *Lever) Report(from record.Step, results []Result) Report {
	r := Report{Summary: l.Summary(), From: from, Reason: l.record.Reason, Dir: l.Dir, Results: results, Next: l.next()}
	if !l.Step.Ended() {
		r.Changed = l.Changed()
	}
	return r
}

// Text is written for the agent, and ends with what it must do next.
func (r Report) Text(colors term.Colors) string {
	var out strings.Builder
	out.WriteString(r.heading(colors))
	if r.Reason != "" {
		out.WriteString("Reason: " + term.Clean(r.Reason) + "\n")
	}
	for _, result := range r.Results {
		out.WriteString(pointLine(result.Point, outcome(result.OK(), Fail, colors)))
		if !result.OK() {
			detail := fmt.Sprintf("$ %s (%s)\n%s", strings.TrimSpace(result.Command), result.Reason(), result.Excerpt)
			if result.Log != "" && result.Excerpt != "" {
				detail += "\nfull log: " + result.Log
			}
			out.WriteString(below(detail))
		}
	}
	return out.String() + r.warning() + "Next: " + term.Clean(r.Next) + "\n"
}

func (r Report) heading(colors term.Colors) string {
	state := stateText(r.Summary, colors)
	if r.From != "" && r.From != r.Step {
		state = string(r.From) + " -> " + state
	}
	if r.Step != record.Plan && r.Total > 0 {
		state += fmt.Sprintf(", %d/%d pass", r.Passed, r.Total)
	}
	return fmt.Sprintf("Lever %d (%s): %s\n", r.ID, term.Clean(nearby(r.Dir)), state)
}

func (r Report) warning() string {
	if len(r.Changed) == 0 {
		return ""
	}
	return fmt.Sprintf("Changed after planning, so not counted: %s. The criteria hold as planned until `fulcrum lever replan %d`.\n", term.Clean(strings.Join(r.Changed, ", ")), r.ID)
}

// A Status is all that is known of a lever.
type Status struct {
	Report
	Title    string        `json:"title"`
	TLDR     []string      `json:"tldr"`
	Created  string        `json:"created_at"`
	Updated  string        `json:"updated_at"`
	Window   record.Window `json:"window,omitzero"`
	Criteria []Criterion   `json:"criteria"`
	// Planned is how the Changed criteria were planned, and so what is run.
	Planned   []record.Point `json:"planned,omitempty"`
	Decisions []string       `json:"decisions,omitempty"`
	Hints     []string       `json:"hints,omitempty"`
}

// Status describes the lever in full.
func (l *Lever) Status() Status {
	s := Status{
		Report: l.Report("", nil), Title: l.Title(), Created: l.Created, Updated: l.Updated, Window: l.record.Window,
		Criteria: append([]Criterion{}, l.Criteria...), Decisions: l.Decisions, Hints: l.Hints,
	}
	s.Planned = slices.DeleteFunc(l.Points(), func(p record.Point) bool { return !slices.Contains(s.Changed, p.ID) })
	// The page's own TL;DR stands until Fulcrum first writes one.
	tldr := l.Page().Section(tldrHeading)
	if tldr == "" || l.record.Version != 0 {
		tldr = l.tldr()
	}
	s.TLDR = strings.Split(tldr, "\n")
	return s
}

// Text has the TL;DR, the criteria and their timeline.
func (s Status) Text(colors term.Colors) string {
	var out, criteria, planned strings.Builder
	for _, c := range s.Criteria {
		criteria.WriteString(pointLine(c.Point, outcome(c.Passes, "open", colors)) + below(how(c.Verify)))
	}
	for _, point := range s.Planned {
		planned.WriteString(pointLine(point, "held") + below(how(point.Verify)))
	}
	out.WriteString(colors.Paint(term.Bold, term.Line(s.Title, lineWidth)) + "\n" + s.heading(colors) + s.warning())
	for _, part := range [][2]string{
		{tldrHeading, bullets(s.TLDR)}, {"Criteria", criteria.String()}, {"As planned", planned.String()},
		{"Timeline", s.timeline(colors)}, {"Decisions", bullets(s.Decisions)}, {"Hints", bullets(s.Hints)},
	} {
		if part[1] != "" {
			out.WriteString("\n" + colors.Paint(term.Bold, part[0]) + "\n" + part[1])
		}
	}
	return out.String()
}

func (s Status) timeline(colors term.Colors) string {
	var table term.Table
	for _, c := range s.Criteria {
		for _, e := range c.Events {
			verb := outcome(e.Verb == Pass, e.Verb, colors)
			said := strings.Trim(e.Output+"; "+e.Note, "; ")
			table.Add(term.Line(e.At, lineWidth), c.ID, verb, term.Line(said, lineWidth))
		}
	}
	// Times with no date are from before Fulcrum met the lever.
	slices.SortStableFunc(table, func(a, b []string) int {
		return cmp.Or(cmp.Compare(strings.IndexByte(a[0], 'T'), strings.IndexByte(b[0], 'T')), cmp.Compare(a[0], b[0]))
	})
	for _, row := range table {
		row[0], _, _ = strings.Cut(row[0], "/") // a fold's range would widen every row
	}
	return indented("  ", table.String())
}

func outcome(passed bool, otherwise Verb, colors term.Colors) string {
	switch {
	case passed:
		return colors.Paint(term.Green, string(Pass))
	case otherwise == Fail:
		return colors.Paint(term.Red, string(Fail))
	}
	return colors.Paint(term.Dim, string(otherwise))
}

func pointLine(point record.Point, outcome string) string {
	return fmt.Sprintf("  %s  %s\n", outcome, term.Line(point.ID+" "+point.Description, lineWidth))
}

// below sets text under a pointLine.
func below(text string) string {
	return indented("        ", term.Clean(strings.TrimSpace(text))+"\n")
}

func bullets(items []string) string {
	var out strings.Builder
	for _, item := range items {
		item = strings.Replace(strings.TrimPrefix(item, "- "), "**", "", 2)
		out.WriteString("  " + term.Line(item, maxSentence) + "\n")
	}
	return out.String()
}

// nearby shortens a path that is below the current folder.
func nearby(path string) string {
	here, _ := os.Getwd()
	if short, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(short) {
		return short
	}
	return path
}
