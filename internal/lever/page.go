package lever

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

const tldrHeading = "TL;DR"

// A Page is the text of LEVER.md.
type Page string

// Page reads LEVER.md. It is empty if there is none.
func (l *Lever) Page() Page {
	text, _ := files.ReadText(l.path(record.PageFile))
	return Page(text)
}

// Title returns the page's title, or the slug in words if it only repeats the folder's name.
func (l *Lever) Title() string {
	for _, h := range l.Page().headings() {
		if h.level == 1 && !strings.Contains(h.text, l.Name()) {
			return h.text
		}
	}
	return strings.ReplaceAll(l.Slug, "_", " ")
}

// Section returns the text under a second-level heading, such as "Brief" or "Plan".
func (p Page) Section(name string) string {
	h, end, _ := p.find(name)
	return strings.TrimSpace(string(p[h.body:end]))
}

// A heading's line begins at the offset start and ends before body.
type heading struct {
	level       int
	text        string
	start, body int
}

// headings returns those of the first two levels, outside code blocks.
func (p Page) headings() []heading {
	var found []heading
	at, fence := 0, ""
	for line := range strings.Lines(string(p)) {
		text := strings.TrimSpace(line)
		marks, title, _ := strings.Cut(line, " ")
		switch {
		case fence != "":
			if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(text, "~~~"), strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`"):
			fence = strings.TrimSuffix(text, strings.TrimLeft(text, text[:1]))
		case marks == "#" || marks == "##":
			found = append(found, heading{len(marks), strings.TrimSpace(title), at, at + len(line)})
		}
		at += len(line)
	}
	return found
}

// find returns a section's heading and the offset of its end.
func (p Page) find(name string) (h heading, end int, found bool) {
	all := append(p.headings(), heading{start: len(p)})
	i := slices.IndexFunc(all, func(h heading) bool { return h.level == 2 && strings.EqualFold(h.text, name) })
	if i < 0 {
		return heading{}, 0, false
	}
	return all[i], all[i+1].start, true
}

// section sets body under a heading, and its own headings below that one.
func section(name, body string) string {
	var out strings.Builder
	copied := 0
	for _, h := range Page(body).headings() {
		out.WriteString(body[copied:h.start] + "###")
		copied = h.start + h.level
	}
	return "\n## " + name + "\n\n" + out.String() + body[copied:] + "\n"
}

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
			w.Streak, w.Budget.Streak, plural(w.Budget.Minutes, "minute"), w.Since.Format("2006-01-02 15:04 MST"))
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
