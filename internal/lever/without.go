package lever

import (
	"slices"
	"strings"
)

// Without returns the page's text less its title, its TL;DR and the sections
// named. The headings that remain are of the third level.
func (p Page) Without(sections ...string) string {
	all := append(p.headings(), heading{start: len(p)})
	var text strings.Builder
	text.WriteString(string(p[:all[0].start]))
	for i, h := range all[:len(all)-1] {
		isNamed := func(name string) bool { return strings.EqualFold(name, h.text) }
		switch end := all[i+1].start; {
		case h.level == 1 && i == 0:
			text.WriteString(string(p[h.body:end]))
		case !isNamed(tldrHeading) && !slices.ContainsFunc(sections, isNamed):
			text.WriteString("###" + string(p[h.start+h.level:end]))
		}
	}
	return strings.TrimSpace(text.String())
}
