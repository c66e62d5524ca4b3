package lever

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// skim is parse for a listing, several times faster. The library's scanner
// takes four fifths of parse's time, and nearly every line of a lever is
// "key: text", so skim reads those itself and hands the library only the
// entries that are anything else. A file that it declines is left to parse,
// which alone gives causes. FuzzSkim holds the two to the same answer.
func skim(text string) (State, error) {
	if len(text) > maxState || hasOddCharacter(text) {
		return State{}, errDeclined
	}
	text = strings.TrimPrefix(text, "---\n")
	lines, at := make([]line, 0, strings.Count(text, "\n")+1), 0
	for raw := range strings.Lines(text) {
		if code := strings.Trim(raw, " \n"); code != "" && code[0] != '#' {
			indent := strings.IndexByte(raw, code[0])
			lines = append(lines, line{code, indent, text[at+indent:]})
		}
		at += len(raw)
	}
	root, err := skimBlock(lines, 0)
	if err != nil {
		return State{}, err
	}
	return stateOf(root)
}

var errDeclined = errors.New("not plain enough to skim")

// hasOddCharacter looks for what YAML may refuse or take for a space or a line break.
func hasOddCharacter(text string) bool {
	for _, r := range text {
		if (r < ' ' || r > '~') && r != '\n' && (!unicode.IsGraphic(r) || r == utf8.RuneError) {
			return true
		}
	}
	return false
}

// A line is one that holds more than a comment.
type line struct {
	code   string // without the spaces around it
	indent int
	onward string // the file from code on
}

func (l line) isItem() bool { return strings.HasPrefix(l.code, "- ") }

func (l line) pair() (key, value string, ok bool) {
	key, value, ok = strings.Cut(l.code, ":")
	isOdd := func(r rune) bool { return (r < 'a' || r > 'z') && r != '_' }
	return key, value, ok && key != "" && !strings.ContainsFunc(key, isOdd) && (value == "" || value[0] == ' ')
}

func (l line) opensBlock() bool {
	_, _, isPair := l.pair()
	return isPair || l.isItem()
}

// skimBlock reads a mapping or a list, after which the file has left bytes.
func skimBlock(lines []line, left int) (*yaml.Node, error) {
	if len(lines) == 0 {
		return nil, errDeclined
	}
	first, block := lines[0], &yaml.Node{Kind: yaml.MappingNode}
	if first.isItem() {
		block.Kind = yaml.SequenceNode
	}
	// A list may be indented no further than its key.
	within := func(l line) bool {
		return l.indent > first.indent || l.indent == first.indent && l.isItem() && !first.isItem()
	}
	for len(lines) > 0 {
		if lines[0].indent != first.indent {
			return nil, errDeclined
		}
		n, after := 1, left
		for n < len(lines) && within(lines[n]) {
			n++
		}
		if n < len(lines) {
			after = len(lines[n].onward) + lines[n].indent
		}
		value, err := skimValue(lines[:n], after, block)
		if err != nil {
			return nil, err
		}
		block.Content, lines = append(block.Content, value), lines[n:]
	}
	return block, nil
}

// skimValue returns the value of an entry of block, to which it adds the key, if there is one.
func skimValue(entry []line, left int, block *yaml.Node) (*yaml.Node, error) {
	head := entry[0]
	key, value, isPair := head.pair()
	switch {
	case block.Kind == yaml.MappingNode && isPair:
		block.Content = append(block.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: key})
		if value == "" && len(entry) > 1 && entry[1].opensBlock() {
			return skimBlock(entry[1:], left)
		}
	case block.Kind == yaml.SequenceNode && head.isItem():
		value = head.code[2:]
		if inner := (line{value, head.indent + 2, head.onward[2:]}); !inner.isItem() && inner.opensBlock() {
			entry[0] = inner
			return skimBlock(entry, left)
		}
	default:
		return nil, errDeclined
	}
	if scalar := skimScalar(unwrapped(value, entry)); scalar != nil {
		return scalar, nil
	}
	alone, err := parseTree(strings.Repeat(" ", head.indent) + head.onward[:len(head.onward)-left])
	if err != nil || len(alone.Content) != 1 && !isPair || len(alone.Content) != 2 && isPair {
		return nil, errDeclined
	}
	return alone.Content[len(alone.Content)-1], nil
}

// unwrapped joins a value with the lines that continue it. It returns "" if anything comes between them.
func unwrapped(value string, entry []line) string {
	const mostLines = 20 // joining is quadratic
	for i, next := range entry[1:] {
		adjoins := len(entry[i].onward) == len(entry[i].code)+len("\n")+next.indent+len(next.onward)
		if !adjoins || next.indent <= entry[0].indent || i > mostLines || strings.Contains(value, " #") {
			return ""
		}
		value += " " + next.code
	}
	return strings.TrimLeft(value, " ")
}

// skimScalar returns nil for anything but text that needs no escapes.
func skimScalar(text string) *yaml.Node {
	switch n := len(text); {
	case n > 1 && (text[0] == '"' || text[0] == '\'') && strings.IndexByte(text[1:], text[0]) == n-2 && !strings.Contains(text, `\`):
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: text[1 : n-1]}
	case n > 0 && (unicode.IsLetter(rune(text[0])) || unicode.IsDigit(rune(text[0]))) && !strings.Contains(text, ": ") && text[n-1] != ':':
		text, _, _ = strings.Cut(text, " #")
		scalar := &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimRight(text, " ")}
		scalar.Tag = scalar.ShortTag()
		return scalar
	}
	return nil
}
