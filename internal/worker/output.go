package worker

import (
	"strings"

	json "github.com/goccy/go-json"
)

// Tokens is what a conversation used, or zero if the worker does not say.
// Input includes what came from a cache.
type Tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// Total is input and output together.
func (t Tokens) Total() int { return t.Input + t.Output }

// Add counts more tokens.
func (t *Tokens) Add(more Tokens) { t.Input, t.Output = t.Input+more.Input, t.Output+more.Output }

// A transcript is what a worker's stdout says about its run.
type transcript struct {
	answer, failure string
	tokens          Tokens
}

// An event is the union of the JSON that the hosts print. The shape tells them
// apart, so a user's wrapper around a host is understood too.
type event struct {
	Type  string
	Error struct{ Message string }
	Usage struct {
		Input      int `json:"input_tokens"`
		CacheRead  int `json:"cache_read_input_tokens"`
		CacheWrite int `json:"cache_creation_input_tokens"`
		Output     int `json:"output_tokens"`
	}

	// Claude Code
	Result  *string
	IsError bool `json:"is_error"`
	// Gemini CLI
	Response string
	Stats    struct {
		Models map[string]struct {
			Tokens struct{ Prompt, Candidates, Thoughts int }
		}
	}
	// Codex
	Item struct{ Type, Text string }
	// Copilot CLI, in its usage file
	ModelMetrics map[string]struct {
		Usage struct{ InputTokens, OutputTokens int }
	}
}

// read understands one JSON value or a value on each line. Any other output is itself the answer.
func read(stdout, usage string) transcript {
	var t transcript
	t.take(usage)
	known := t.take(stdout)
	if !known {
		for line := range strings.Lines(stdout) {
			known = t.take(line) || known
		}
	}
	if !known {
		t.answer = stdout
	}
	t.answer = strings.TrimSpace(t.answer)
	return t
}

// take reports whether text is an event of one of the hosts, and notes what it says.
func (t *transcript) take(text string) bool {
	var e event
	if !strings.HasPrefix(text, "{") || json.Unmarshal([]byte(text), &e) != nil {
		return false
	}
	switch {
	case e.Type == "result" && e.Result != nil:
		if t.answer = *e.Result; e.IsError {
			t.failure = t.answer
		}
	case e.Stats.Models != nil:
		t.answer, t.failure = e.Response, e.Error.Message
		for _, model := range e.Stats.Models {
			t.tokens.Add(Tokens{model.Tokens.Prompt, model.Tokens.Candidates + model.Tokens.Thoughts})
		}
	case e.Item.Type == "agent_message":
		t.answer = e.Item.Text
	case e.Type == "turn.failed":
		t.failure = e.Error.Message
	case e.ModelMetrics != nil:
		for _, model := range e.ModelMetrics {
			t.tokens.Add(Tokens{model.Usage.InputTokens, model.Usage.OutputTokens})
		}
	case e.Type != "turn.completed":
		return false
	}
	t.tokens.Add(Tokens{e.Usage.Input + e.Usage.CacheRead + e.Usage.CacheWrite, e.Usage.Output})
	return true
}
