package lever

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/suggest"
)

const (
	maxState    = 4 << 20
	maxCriteria = 500
)

// parse reads lever.yaml. Its error begins with a line number.
func parse(text string) (s State, err error) {
	root, err := parseTree(text)
	if err != nil {
		return s, err
	}
	if err := stateShape()("a lever", root); err != nil {
		return s, err
	}
	if err := root.Decode(&s); err != nil {
		return s, fault(root, "%w", err)
	}
	criteria := valueOf(root, "criteria")
	switch {
	case len(s.Criteria) > maxCriteria:
		return s, fault(criteria, "more than the limit of %d criteria: split the lever", maxCriteria)
	case len(s.Criteria) > 0 && s.Budget == record.Budget{}:
		return s, fault(criteria, "criteria need a budget, with max_iterations, max_minutes and max_streak")
	case s.Pause != "" && s.Step.Ended():
		return s, fault(valueOf(root, "pause"), "a lever cannot pause at step %s", s.Step)
	}
	for i, c := range s.Criteria {
		if slices.ContainsFunc(s.Criteria[:i], func(earlier Criterion) bool { return earlier.ID == c.ID }) {
			return s, fault(criteria.Content[i], "duplicate id %s: give each criterion its own", c.ID)
		}
	}
	return s, nil
}

func parseTree(text string) (*yaml.Node, error) {
	if len(text) > maxState {
		return nil, fmt.Errorf("1: larger than the limit of %d MB", maxState>>20)
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, syntaxFault(text, err)
	}
	if len(document.Content) == 0 {
		return nil, fmt.Errorf("1: the file is empty")
	}
	return document.Content[0], nil
}

// syntaxFault finds the line of a syntax error, which the library gives as
// that of the enclosing block or not at all: it is the first line at which the
// start of the text fails as the whole does.
func syntaxFault(text string, whole error) error {
	lines := strings.SplitAfter(text, "\n")
	low, high := 1, len(lines)
	for low < high {
		middle := (low + high) / 2
		if err := yaml.Unmarshal([]byte(strings.Join(lines[:middle], "")), new(yaml.Node)); err != nil && err.Error() == whole.Error() {
			high = middle
		} else {
			low = middle + 1
		}
	}
	cause := strings.TrimPrefix(whole.Error(), "yaml: ")
	if strings.HasPrefix(cause, "line ") {
		_, cause, _ = strings.Cut(cause, ": ")
	}
	switch line := lines[low-1]; {
	case strings.HasPrefix(line, "<<<<<<<") || strings.Contains(text, "\n<<<<<<< "):
		cause += " (the file has a merge conflict)"
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		cause += " (indent with spaces, not tabs)"
	case !utf8.ValidString(line):
		cause += " (save the file as UTF-8)"
	case strings.Count(line, ": ") > 1:
		cause += ` (quote a value that holds ": ")`
	}
	return fmt.Errorf("%d: not valid YAML: %s", low, cause)
}

func fault(at *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%d: %w", at.Line, fmt.Errorf(format, args...))
}

// A shape checks the value of the key called name.
type shape func(name string, value *yaml.Node) error

// A key is one that a mapping may have.
type key struct {
	name     string
	shape    shape
	required bool
}

const required, optional = true, false

var stateShape = sync.OnceValue(func() shape {
	anything := scalar("text", func(*yaml.Node) bool { return true })
	text := scalar("text that is not empty", func(n *yaml.Node) bool { return n.Tag != "!!null" && strings.TrimSpace(n.Value) != "" })
	boolean := scalar("true or false", func(n *yaml.Node) bool { return n.Tag == "!!bool" })
	positive := scalar("a whole number from 1 up", func(n *yaml.Node) bool { return n.Tag == "!!int" && isPositive(n.Value) })
	id := scalar("C1, C2 and so on", func(n *yaml.Node) bool { return strings.HasPrefix(n.Value, "C") && isPositive(n.Value[1:]) })
	slug := scalar("at most 40 of a-z, 0-9 and _", func(n *yaml.Node) bool {
		return n.Value != "" && len(n.Value) <= maxSlug && strings.Trim(n.Value, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
	})
	moment := scalar("a time such as 2026-01-31T09:00:00Z", func(n *yaml.Node) bool {
		_, err := time.Parse(time.RFC3339, n.Value)
		return err == nil || n.Tag == "!!timestamp"
	})

	kind := key{"type", oneOf(record.Shell, record.Visual, record.Manual), required}
	shell := mapping(kind, key{"cmd", text, required})
	visual := mapping(kind, key{"screenshot", text, required}, key{"expects", text, required})
	manual := mapping(kind, key{"instructions", text, required})
	verifier := func(name string, n *yaml.Node) error {
		switch record.Kind(cmp.Or(valueOf(n, "type"), n).Value) {
		case record.Visual:
			return visual(name, n)
		case record.Manual:
			return manual(name, n)
		}
		return shell(name, n)
	}
	event := mapping(
		key{"at", anything, required}, key{"verb", oneOf(Pass, Fail, Fold), required},
		key{"cmd", anything, optional}, key{"output", anything, optional}, key{"note", anything, optional},
	)
	criterion := mapping(
		key{"id", id, required}, key{"description", text, required}, key{"verify", verifier, required},
		key{"seed", anything, optional}, key{"passes", boolean, required}, key{"output", anything, optional},
		key{"events", list("an event", event), optional},
	)
	budget := mapping(key{"max_iterations", positive, required}, key{"max_minutes", positive, required}, key{"max_streak", positive, required})
	return mapping(
		key{"lever_id", positive, required}, key{"slug", slug, required},
		key{"created_at", moment, required}, key{"updated_at", moment, required},
		key{"step", oneOf(record.Plan, record.Do, record.Check, record.Act, record.Done, record.Cancel), required},
		key{"pause", oneOf(record.Ask, record.Blocked), optional},
		key{"budget", budget, optional}, key{"criteria", list("a criterion", criterion), required},
		key{"decisions", list("a decision", text), optional}, key{"hints", list("a hint", text), optional},
	)
})

func isPositive(digits string) bool {
	_, err := strconv.ParseUint(digits, 10, 31)
	return err == nil && digits[0] != '0'
}

func scalar(want string, ok func(*yaml.Node) bool) shape {
	return func(name string, n *yaml.Node) error {
		if n.Kind != yaml.ScalarNode {
			return fault(n, "%s must be %s: quote it if it holds brackets or a colon", name, want)
		}
		if !ok(n) {
			return fault(n, "%s must be %s, not %q", name, want, n.Value)
		}
		return nil
	}
}

func oneOf[T ~string](values ...T) shape {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return scalar("one of "+strings.Join(names, ", "), func(n *yaml.Node) bool { return slices.Contains(names, n.Value) })
}

func list(itemName string, item shape) shape {
	return func(name string, n *yaml.Node) error {
		if n.Kind != yaml.SequenceNode && n.Tag != "!!null" {
			return fault(n, "%s must be a list", name)
		}
		for _, child := range n.Content {
			if err := item(itemName, resolved(child)); err != nil {
				return err
			}
		}
		return nil
	}
}

func mapping(keys ...key) shape {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	return func(name string, n *yaml.Node) error {
		if n.Kind != yaml.MappingNode {
			return fault(n, "%s must be a mapping with the keys %s", name, strings.Join(names, ", "))
		}
		seen := make([]bool, len(keys))
		for pair := range slices.Chunk(n.Content, 2) {
			i := slices.Index(names, pair[0].Value)
			if i < 0 {
				return fault(pair[0], "%w", suggest.Unknown("key", pair[0].Value, names))
			}
			if seen[i] {
				return fault(pair[0], "duplicate key %s", names[i])
			}
			seen[i] = true
			if err := keys[i].shape(names[i], resolved(pair[1])); err != nil {
				return err
			}
		}
		for i, k := range keys {
			if k.required && !seen[i] {
				return fault(n, "%s is missing the key %s", name, k.name)
			}
		}
		return nil
	}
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
