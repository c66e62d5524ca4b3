package lever

import (
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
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
