package review

import (
	"fmt"
	"strings"

	"fulcrum/internal/term"
)

// Text lists the findings, then how each reviewer fared, then what it comes to.
func (r *Report) Text(colors term.Colors) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Review of %s: %s", term.Line(r.Change, 100), term.Count(r.Files, "file"))
	if r.Parts > 1 {
		fmt.Fprintf(&out, " in %d parts", r.Parts)
	}
	out.WriteString("\n\n")
	for _, finding := range r.Findings {
		out.WriteString(finding.text(colors) + "\n")
	}
	var table term.Table
	for _, reviewer := range r.Reviewers {
		if reviewer.Answered > 0 {
			table.Add(reviewer.Name, reviewer.tally())
		}
		for _, failure := range reviewer.Failures {
			table.Add(reviewer.Name, colors.Paint(term.Red, "failed: ")+term.Line(failure, 500))
		}
	}
	return out.String() + table.String() + "\n" + r.summary() + "\n"
}

func (f Finding) text(colors term.Colors) string {
	place, who := term.Line(f.File, 200), strings.Join(f.Workers, ", ")
	if f.Line > 0 {
		place += fmt.Sprintf(":%d", f.Line)
	}
	if !f.Agreed {
		who = "only " + who
	}
	color := map[Severity]term.Color{Critical: term.Red, Major: term.Yellow}[f.Severity]
	lines := []string{colors.Paint(color, string(f.Severity)) + " " + colors.Paint(term.Bold, place) + " " + colors.Paint(term.Dim, "("+who+")"), f.Problem}
	// The match may be wrong, so nobody's words are left out.
	for _, remark := range f.Remarks {
		if remark.Problem != f.Problem {
			lines = append(lines, colors.Paint(term.Dim, remark.Worker+": "+remark.Problem))
		}
	}
	if f.Fix != "" {
		lines = append(lines, "Fix: "+f.Fix)
	}
	return strings.Join(lines, "\n  ") + "\n"
}

func (r *Reviewer) tally() string {
	if r.Dropped == 0 {
		return term.Count(r.Findings, "finding")
	}
	return fmt.Sprintf("%s; %d dropped for a place that does not exist", term.Count(r.Findings, "finding"), r.Dropped)
}

func (r *Report) summary() string {
	var answered, failed, agreed int
	for _, reviewer := range r.Reviewers {
		answered, failed = answered+min(reviewer.Answered, 1), failed+min(len(reviewer.Failures), 1)
	}
	for _, finding := range r.Findings {
		if finding.Agreed {
			agreed++
		}
	}
	text := term.Count(agreed, "finding") + " agreed on."
	switch {
	case answered == 0:
		return "No reviewer answered, so nothing was reviewed."
	case answered == 1:
		text = "With one reviewer there is no agreement to measure, so all its findings are shown."
	case r.Hidden > 0:
		text += fmt.Sprintf(" %d more from a single reviewer: --all shows them.", r.Hidden)
	}
	switch {
	case !r.Complete:
		text += " The review is incomplete: " + term.Count(failed, "reviewer") + " failed."
	case failed > 0:
		text += " " + term.Count(failed, "reviewer") + " failed."
	}
	return text
}
