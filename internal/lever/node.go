package lever

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func render(n *yaml.Node) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(n) // rewrite parses what comes out
	return out.String()
}

func pairOf(name string, value *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: name}, value}}
}

func listOf(items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

// isBlock reports whether n is a mapping or list whose entries each begin a line.
func isBlock(n *yaml.Node) bool { return len(n.Content) > 0 && n.Style&yaml.FlowStyle == 0 }

func isEmpty(n *yaml.Node) bool { return n.Value == "" && len(n.Content) == 0 }

// same reports whether old holds what want does. An empty value is as good as none.
func same(old, want *yaml.Node) bool {
	if old = resolved(old); old.Kind != yaml.MappingNode || want.Kind != yaml.MappingNode {
		return old.Tag == want.Tag && old.Value == want.Value && (!isText(old) || !misread(old)) && slices.EqualFunc(old.Content, want.Content, same)
	}
	for pair := range slices.Chunk(old.Content, 2) {
		if valueOf(want, pair[0].Value) == nil && (!isEmpty(pair[1]) || pair[1].Tag == "!!null") {
			return false
		}
	}
	for pair := range slices.Chunk(want.Content, 2) {
		if value := valueOf(old, pair[0].Value); value == nil || !same(value, pair[1]) {
			return false
		}
	}
	return true
}

// ordered sorts the keys in want as they are in old, with new ones last.
func ordered(want, old *yaml.Node) *yaml.Node {
	if old = resolved(old); want.Kind != old.Kind {
		return want
	}
	if want.Kind == yaml.SequenceNode {
		for i := range min(len(want.Content), len(old.Content)) {
			ordered(want.Content[i], old.Content[i])
		}
		return want
	}
	var known, added []*yaml.Node
	for pair := range slices.Chunk(old.Content, 2) {
		if value := valueOf(want, pair[0].Value); value != nil {
			known = append(known, pairOf(pair[0].Value, ordered(value, pair[1])).Content...)
		}
	}
	for pair := range slices.Chunk(want.Content, 2) {
		if valueOf(old, pair[0].Value) == nil {
			added = append(added, pair...)
		}
	}
	want.Content = slices.Concat(known, added)
	return want
}

// lastLine returns a line number that n reaches at least.
func lastLine(n *yaml.Node) int {
	switch {
	case len(n.Content) > 0:
		return lastLine(n.Content[len(n.Content)-1])
	case n.Style&yaml.LiteralStyle != 0: // its lines may look like comments
		return n.Line + len(slices.Collect(strings.Lines(n.Value)))
	}
	return n.Line
}

// lineComments returns the comments that end a line within the nodes.
func lineComments(nodes ...*yaml.Node) []string {
	var comments []string
	for _, n := range nodes {
		if n = cmp.Or(n, new(yaml.Node)); n.LineComment != "" {
			comments = append(comments, strings.Split(strings.TrimSpace(n.LineComment), "\n")...)
		}
		comments = append(comments, lineComments(n.Content...)...)
	}
	return comments
}

// valueOf returns the value that a mapping has for a key, or nil.
func valueOf(mapping *yaml.Node, name string) *yaml.Node {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return resolved(mapping.Content[i+1])
		}
	}
	return nil
}

func resolved(n *yaml.Node) *yaml.Node { return cmp.Or(n.Alias, n) }
