package lever

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"fulcrum/internal/files"
)

// rewrite returns lever.yaml changed to hold s. A YAML encoder would reindent
// the file and drop its blank lines, so only the lines whose values differ are
// replaced, and their comments stay.
func rewrite(text string, s *State) (string, error) {
	want := new(yaml.Node)
	if err := want.Encode(s); err != nil {
		return "", err
	}
	quote(want)
	result := render(want)
	if old, err := parseTree(text); err == nil {
		lines := linesOf(text)
		p := patch{lines: lines}
		if isBlock(old) {
			p.mapping(old, want, len(lines))
		}
		// JSON, or an anchor on a value that changed, cannot be patched line by line.
		if got, err := parseTree(p.finish()); err != nil || !same(got, want) {
			p = patch{lines: lines}
			p.replace(entry{start: 0, end: len(lines), value: old}, "", ordered(want, old))
		}
		result = p.finish()
	}
	_, err := parse(result)
	return result, err
}

// A patch copies lines in order, with changes.
type patch struct {
	lines []string
	next  int // the first line not yet copied or dropped
	out   strings.Builder
}

// An entry is a key with its value, or an item of a list, and the lines that it takes.
type entry struct {
	key, value *yaml.Node
	start, end int
}

// entries returns those of a block that ends before the line limit.
func (p *patch) entries(block *yaml.Node, limit int) []entry {
	var all []entry
	width := 1
	if block.Kind == yaml.MappingNode {
		width = 2
	}
	for nodes := range slices.Chunk(block.Content, width) {
		all = append(all, entry{key: nodes[0], value: nodes[width-1], start: nodes[0].Line - 1})
	}
	for i := range slices.Backward(all) {
		e := &all[i]
		// The comments and blank lines that follow an entry are not its own.
		for e.end = limit; e.end > max(e.start+1, lastLine(e.value)) && isRemark(p.lines[e.end-1]); {
			e.end--
		}
		limit = e.start
	}
	return all
}

func (p *patch) mapping(old, want *yaml.Node, limit int) {
	indent := strings.Repeat(" ", old.Column-1)
	for i, e := range p.entries(old, limit) {
		value := valueOf(want, e.key.Value)
		switch {
		case value == nil && isEmpty(e.value) && e.value.Tag != "!!null", value != nil && same(e.value, value):
		case value == nil:
			p.replace(e, indent, nil)
		case value.Kind == e.value.Kind && isBlock(e.value) && len(value.Content) > 0:
			p.block(e.value, value, e.end)
		case i == 0: // its line may begin with the dash of a list
			p.replace(e, p.lines[e.start][:min(len(indent), len(p.lines[e.start]))], pairOf(e.key.Value, ordered(value, e.value)))
		default:
			p.replace(e, indent, pairOf(e.key.Value, ordered(value, e.value)))
		}
		// A new key follows the one that it follows in want.
		after := false
		for pair := range slices.Chunk(want.Content, 2) {
			if name := pair[0].Value; valueOf(old, name) != nil {
				after = name == e.key.Value
			} else if after {
				p.insert(e.end, indent, pairOf(name, pair[1]))
			}
		}
	}
}

// list handles items that change in place, are added at the end or, as events
// are, dropped from the start.
func (p *patch) list(old, want *yaml.Node, limit int) {
	indent := strings.Repeat(" ", old.Column-1)
	entries, items := p.entries(old, limit), want.Content
	for i, e := range entries {
		switch {
		case len(items) > 0 && same(e.value, items[0]):
		case len(items) == 0 || slices.ContainsFunc(entries[i+1:], func(later entry) bool { return same(later.value, items[0]) }):
			p.replace(e, indent, nil)
			continue
		case isBlock(e.value) && valueOf(e.value, "id") != nil:
			p.block(e.value, items[0], e.end)
		default:
			p.replace(e, indent, listOf(ordered(items[0], e.value)))
		}
		items = items[1:]
	}
	if len(items) > 0 {
		p.insert(limit, indent, listOf(items...))
	}
}

func (p *patch) block(old, want *yaml.Node, limit int) {
	if old.Kind == yaml.MappingNode {
		p.mapping(old, want, limit)
	} else {
		p.list(old, want, limit)
	}
}

func (p *patch) copyUpTo(line int) {
	for ; p.next < line; p.next++ {
		p.out.WriteString(p.lines[p.next])
	}
}

func (p *patch) insert(line int, indent string, n *yaml.Node) {
	p.copyUpTo(line)
	p.out.WriteString(indented(indent, render(n)))
}

// replace puts n, if it is not nil, in the place of e, and keeps the comments of e.
func (p *patch) replace(e entry, lead string, n *yaml.Node) {
	p.copyUpTo(e.start)
	p.next = max(p.next, e.end)
	text, indent := "", strings.Repeat(" ", len(lead))
	if n != nil {
		text = indented(lead, render(n))
	}
	trailing := lineComments(e.key, e.value)
	for i, line := range p.lines[e.start:max(e.start, e.end)] {
		line = strings.TrimRight(line, " \t\r\n")
		c := slices.IndexFunc(trailing, func(comment string) bool { return strings.HasSuffix(line, comment) })
		switch {
		case strings.HasPrefix(strings.TrimSpace(line), "#"):
			p.out.WriteString(indent + strings.TrimSpace(line) + "\n")
		case c >= 0 && i == 0 && n != nil:
			code := strings.TrimRight(strings.TrimSuffix(line, trailing[c]), " \t")
			text = strings.Replace(text, "\n", line[len(code):]+"\n", 1)
		case c >= 0:
			p.out.WriteString(indent + trailing[c] + "\n")
		}
	}
	p.out.WriteString(text)
}

func (p *patch) finish() string {
	p.copyUpTo(len(p.lines))
	return p.out.String()
}

// indented begins the first line of text with lead, and aligns the others under it.
func indented(lead, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString(lead)
		}
		out.WriteString(line)
		lead = strings.Repeat(" ", len(lead))
	}
	return out.String()
}

// linesOf splits text where YAML counts a new line.
func linesOf(text string) (lines []string) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	for text = strings.TrimSuffix(text, "\n") + "\n"; text != ""; {
		end := strings.IndexAny(text, "\n\r\u0085\u2028\u2029")
		_, size := utf8.DecodeRuneInString(text[end:])
		lines, text = append(lines, text[:end+size]), text[end+size:]
	}
	return lines
}

func isRemark(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#' || line == "..."
}

// savedLike gives text the byte order mark and line ends of the file that it replaces.
func savedLike(old []byte, text string) []byte {
	if bytes.HasPrefix(old, []byte("\ufeff")) {
		text = "\ufeff" + text
	}
	return []byte(strings.ReplaceAll(text, "\n", files.Newline(old)))
}
