package verify

import (
	"fmt"
	"strings"

	"fulcrum/internal/term"
)

// Text is a line for each check, the excerpt of each failure, and the verdict.
func (r Report) Text(colors term.Colors) string {
	var text strings.Builder
	for _, check := range r.Checks {
		text.WriteString(check.Text(colors))
	}
	failures, missing := r.Checks.Failures(), 0
	for _, failure := range failures {
		if failure.Status == Missing {
			missing++
		}
	}
	switch {
	case r.Passed:
		fmt.Fprintf(&text, "%s: %d of %[2]d passed\n", colors.Paint(term.Green, "verified"), len(r.Checks))
	case missing == len(failures):
		fmt.Fprintf(&text, "%s: %d of %d could not run\n", colors.Paint(term.Yellow, "not verified"), missing, len(r.Checks))
	default:
		fmt.Fprintf(&text, "%s: %d of %d failed\n", colors.Paint(term.Red, "not verified"), len(failures), len(r.Checks))
	}
	return text.String()
}

// Text is one line for a pass, and adds the excerpt and the log otherwise.
func (r Result) Text(colors term.Colors) string {
	command := term.Line(r.Command, 200)
	if r.OK() {
		return fmt.Sprintf("%s  %s (%.1fs)\n", colors.Paint(term.Green, "pass"), command, r.Seconds)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s  %s (%s, %.1fs)\n", colors.Paint(term.Red, "FAIL"), command, r.Reason(), r.Seconds)
	for line := range strings.Lines(r.Excerpt) {
		fmt.Fprintf(&text, "      %s\n", strings.TrimSuffix(line, "\n"))
	}
	if r.Log != "" {
		fmt.Fprintf(&text, "      %s\n", colors.Paint(term.Dim, "log: "+term.Clean(r.Log)))
	}
	return text.String()
}

// A Proposal is the report of a project that lists no checks.
type Proposal struct {
	Passed   bool     `json:"passed"` // never
	Commands []string `json:"proposed"`
}

// Text is the settings that would turn the checks on.
func (p Proposal) Text(term.Colors) string {
	if len(p.Commands) == 0 {
		return ""
	}
	return "[verify]\ncommands = [\"" + strings.Join(p.Commands, `", "`) + "\"]\n"
}
