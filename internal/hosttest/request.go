//go:build hosts

package hosttest

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Request is what a host sent to the model.
type Request struct {
	Host     *Host
	Model    string
	Tools    []string
	Subagent bool
	Body     []byte

	t       *testing.T
	project string
	turns   []turn
	streams bool
	answer  reply
}

type role string

const (
	roleSystem role = "system"
	roleUser   role = "user" // Also what the host or a hook adds to the conversation.
	roleModel  role = "model"
	roleTool   role = "tool"
)

type turn struct {
	role role
	text string
}

func (r *Request) add(role role, text prose) { r.turns = append(r.turns, turn{role, string(text)}) }

// Text is everything that the model saw: instructions, tool descriptions and conversation.
func (r *Request) Text() string {
	var all prose
	_ = json.Unmarshal(r.Body, &all) // The body has been decoded once already.
	return string(all)
}

// Want fails the test unless the model saw text exactly n times.
func (r *Request) Want(text string, n int) *Request {
	r.t.Helper()
	if got := strings.Count(r.Text(), text); got != n {
		r.t.Errorf("request %s: the model saw %q %d times, want %d", r.answer.id, text, got, n)
	}
	return r
}

// Saw fails the test unless the model saw each text, however often.
func (r *Request) Saw(texts ...string) *Request {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Text(), text) {
			r.t.Errorf("request %s: the model never saw %q", r.answer.id, text)
		}
	}
	return r
}

// Find returns the last match of a regular expression in what the model saw.
func (r *Request) Find(pattern string) string {
	matches := regexp.MustCompile(pattern).FindAllString(r.Text(), -1)
	if len(matches) == 0 {
		return ""
	}
	return matches[len(matches)-1]
}

// Requests are in the order of their arrival.
type Requests []*Request

// Main keeps the main agent's requests.
func (rs Requests) Main() Requests {
	return slices.DeleteFunc(slices.Clone(rs), func(r *Request) bool { return r.Subagent })
}

// Subagents keeps the sub-agents' requests.
func (rs Requests) Subagents() Requests {
	return slices.DeleteFunc(slices.Clone(rs), func(r *Request) bool { return !r.Subagent })
}

// String shows what each request added to its conversation, for the log of a failed test.
func (rs Requests) String() string {
	var out strings.Builder
	seen := map[turn]bool{}
	for _, r := range rs {
		fmt.Fprintf(&out, "request %s to %s, sub-agent: %t\n", r.answer.id, r.Model, r.Subagent)
		for _, t := range r.turns {
			if text := t.text; !seen[t] && t.role != roleModel {
				if len(text) > 900 {
					text = text[:200] + " … " + text[len(text)-700:]
				}
				fmt.Fprintf(&out, "  %s: %q\n", t.role, text)
			}
			seen[t] = true
		}
		fmt.Fprintf(&out, "  reply: %s%s %s\n", r.answer.text, r.answer.tool, toJSON(r.answer.args))
	}
	return out.String()
}

// prose is the strings in any JSON value, a line each. It spares the decoders the many shapes
// that content takes.
type prose string

func (p *prose) UnmarshalJSON(data []byte) error {
	var value any
	err := json.Unmarshal(data, &value)
	*p = prose(strings.Join(stringsIn(value), "\n"))
	return err
}

func stringsIn(value any) (found []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			found = append(found, stringsIn(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if key != "type" {
				found = append(found, stringsIn(value[key])...)
			}
		}
	}
	return found
}
