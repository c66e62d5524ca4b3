package lever

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

// withTLDR returns the page with a current TL;DR, and every other byte as it was.
func (l *Lever) withTLDR(text string) string {
	if strings.TrimSpace(text) == "" {
		text = "# " + strings.ReplaceAll(l.Slug, "_", " ") + "\n"
	}
	page := Page(text)
	h, end, found := page.find(tldrHeading)
	if !found {
		all := append(page.headings(), heading{level: 2, start: len(text)})
		h = all[slices.IndexFunc(all, func(h heading) bool { return h.level == 2 })]
		end = h.start
	}
	before, after := text[:h.start], text[end:]
	if !found && before != "" {
		before = strings.TrimRight(before, "\n") + "\n\n"
	}
	if after != "" {
		after = "\n" + after
	}
	return before + section(tldrHeading, l.tldr())[1:] + after
}

func (l *Lever) tldr() string {
	var lines []string
	add := func(label, format string, args ...any) {
		lines = append(lines, "- **"+label+":** "+fmt.Sprintf(format, args...))
	}
	if l.Pause == "" {
		add("State", "`step: %s`", l.Step)
	} else {
		add("State", "`step: %s`, `pause: %s`", l.Step, l.Pause)
	}
	if l.record.Reason != "" {
		add("Reason", "%s", term.Line(l.record.Reason, 2*maxSentence))
	}
	switch s, open := l.Summary(), idsOf(l.unmet()); {
	case l.Step == record.Plan || s.Total == 0:
	case len(open) == 0:
		add("Criteria", "%d/%d pass", s.Passed, s.Total)
	default:
		add("Criteria", "%d/%d pass; open: %s", s.Passed, s.Total, strings.Join(open, ", "))
	}
	if w := l.record.Window; l.Step == record.Do {
		add("Budget", "%d/%d iterations, %d/%d failures in a row, %s from %s", w.Iterations, w.Budget.Iterations,
			w.Streak, w.Budget.Streak, term.Count(w.Budget.Minutes, "minute"), w.Since.Format("2006-01-02 15:04 MST"))
	}
	switch {
	case l.Step.Ended():
	case l.awaitsVerdict():
		add("Next", "`fulcrum lever confirm %d %s`, or `reject` with a reason", l.ID, l.Waiting()[0].ID)
	case l.Pause == record.Ask:
		add("Next", "answer, then `/lever %d`", l.ID)
	case l.Pause == record.Blocked:
		add("Next", "`fulcrum lever advance %d --resume`", l.ID)
	default:
		add("Next", "`/lever %d`", l.ID)
	}
	return strings.Join(lines, "\n")
}

// awaitsVerdict reports whether the lever is paused for the user to confirm or reject a criterion.
func (l *Lever) awaitsVerdict() bool {
	return l.Step == record.Do && l.Pause == record.Ask && l.record.Reason == "" && len(l.Waiting()) > 0
}
