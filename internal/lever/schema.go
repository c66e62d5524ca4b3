package lever

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/suggest"
)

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
	moment := scalar("a time such as 2026-01-31T09:00:00Z", func(n *yaml.Node) bool { return timestamp(n.Value) != "" })

	kind := key{"type", oneOf(record.Shell, record.Visual, record.Manual), required}
	shell := mapping(kind, key{"cmd", text, required})
	visual := mapping(kind, key{"screenshot", text, required}, key{"expects", text, required})
	manual := mapping(kind, key{"instructions", text, required})
	verifier := func(name string, n *yaml.Node) error {
		given := valueOf(n, "type")
		if given == nil {
			return shell(name, n)
		} else if err := kind.shape(kind.name, given); err != nil {
			return err
		}
		switch record.Kind(given.Value) {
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
		key{"step", oneOf(record.Steps()...), required},
		key{"pause", oneOf(record.Ask, record.Blocked), optional},
		key{"budget", budget, optional}, key{"criteria", list("a criterion", criterion), required},
		key{"decisions", list("a decision", text), optional}, key{"hints", list("a hint", text), optional},
	)
})

// timestamp returns a time as the schema wants it, or "" for text that is no time.
func timestamp(text string) string {
	if _, err := time.Parse(time.RFC3339, text); err == nil {
		return text
	}
	text = strings.Replace(strings.ToUpper(text), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Format(time.RFC3339)
		}
	}
	return ""
}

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
