package lever

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// misread reports whether a reader of YAML 1.1 or 1.2 might take the scalar,
// as it is written, for something other than its text. The library guards
// against only what it would misread itself.
func misread(n *yaml.Node) bool {
	const quoted = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle
	switch text := strings.ToLower(n.Value); {
	case n.Style&yaml.DoubleQuotedStyle == 0 && strings.ContainsAny(text, "\u0085\u2028\u2029"): // line breaks only in 1.1
		return true
	case n.Style&quoted != 0 || text == "":
		return false
	case strings.IndexByte("0123456789+-.", text[0]) >= 0 && strings.Trim(text, "0123456789abcdefox_.,:+- \ttz") == "":
		return true // a number in any base up to 60, or a time
	default:
		return slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "true", "false", "null", "~", "=", "<<", ".inf", "+.inf", "-.inf", ".nan"}, text)
	}
}

// isText reports whether a scalar that the library encoded was a string.
func isText(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Tag != "!!int" && n.Tag != "!!bool"
}

// quote puts the text within n that could be misread in double quotes.
func quote(n *yaml.Node) {
	if isText(n) && misread(n) {
		n.Tag, n.Style = "!!str", yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		quote(child)
	}
}
