//go:build hosts

package hosttest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Claude is Claude Code, which speaks Anthropic's Messages API.
var Claude = &Host{
	Name:    "claude",
	program: "@anthropic-ai/claude-code-*/claude",
	env: []string{
		"ANTHROPIC_BASE_URL=$URL", "ANTHROPIC_API_KEY=dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
	},
	files: map[string]string{
		".claude.json": `{"hasCompletedOnboarding": true, "customApiKeyResponses": {"approved": ["dummy"]},
			"projects": {"$PROJECT": {"hasTrustDialogAccepted": true}}}`,
		".claude/settings.json": "{\n  \"showClearContextOnPlanAccept\": true\n}\n",
	},
	// The default mode, auto, consults a classifier that the model does not play.
	permit: []string{"--permission-mode=manual", "--allowedTools=Bash,Edit,Write"},

	start:  []string{"-p"},
	resume: []string{"--continue", "-p"},
	terminal: terminal{
		ready: `❯`, busy: `esc to interrupt`,
		planning: `plan mode on`, approve: `Yes, manually approve edits`,
		compact: "/compact", compacted: `Compacted`,
	},

	endpoint: "POST /v1/messages",
	decode:   decodeMessages,
	encode:   encodeMessages,

	shell: func(command string) reply { return reply{tool: "Bash", args: Args{"command": command}} },
	write: claudeWrite,
	delegate: func(agent, brief string) []reply {
		return []reply{{tool: "Agent", args: Args{
			"subagent_type": agent, "prompt": brief, "description": "A job", "run_in_background": false,
		}}}
	},
	propose: func(r *Request, plan string) []reply {
		return []reply{claudeWrite(r.Find(`/\S+/plans/[\w-]+\.md`), plan), {tool: "ExitPlanMode", args: Args{}}}
	},
}

func claudeWrite(path, content string) reply {
	return reply{tool: "Write", args: Args{"file_path": path, "content": content}}
}

func decodeMessages(_ *http.Request, r *Request) error {
	var body struct {
		Model    string
		Stream   bool
		System   prose
		Tools    []struct{ Name string }
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	r.Model, r.streams = body.Model, body.Stream
	r.Subagent = strings.Contains(string(body.System), "cc_is_subagent=true")
	for _, tool := range body.Tools {
		r.Tools = append(r.Tools, tool.Name)
	}
	r.add(roleSystem, body.System)
	for _, message := range body.Messages {
		var blocks []struct {
			Type          string
			Text, Content prose
		}
		var text prose
		switch {
		case message.Role == "assistant":
			r.add(roleModel, "")
		case json.Unmarshal(message.Content, &blocks) == nil:
			for _, block := range blocks {
				if block.Type == "tool_result" {
					r.add(roleTool, block.Content)
				} else {
					r.add(roleUser, block.Text)
				}
			}
		case json.Unmarshal(message.Content, &text) == nil:
			r.add(roleUser, text)
		}
	}
	return nil
}

func encodeMessages(w http.ResponseWriter, r *Request, a reply) {
	message := Args{
		"id": "msg_" + a.id, "type": "message", "role": "assistant", "model": r.Model, "content": []Args{},
		"usage": Args{"input_tokens": inputTokens - cachedTokens, "cache_read_input_tokens": cachedTokens, "output_tokens": outputTokens},
	}
	if !r.streams {
		message["content"], message["stop_reason"] = []Args{{"type": "text", "text": a.text}}, "end_turn"
		respond(w, message)
		return
	}
	block, delta, stop := Args{"type": "text", "text": ""}, Args{"type": "text_delta", "text": a.text}, "end_turn"
	if a.tool != "" {
		block = Args{"type": "tool_use", "id": "toolu_" + a.id, "name": a.tool, "input": Args{}}
		delta, stop = Args{"type": "input_json_delta", "partial_json": toJSON(a.args)}, "tool_use"
	}
	stream(w,
		Args{"type": "message_start", "message": message},
		Args{"type": "content_block_start", "index": 0, "content_block": block},
		Args{"type": "content_block_delta", "index": 0, "delta": delta},
		Args{"type": "content_block_stop", "index": 0},
		Args{"type": "message_delta", "delta": Args{"stop_reason": stop}, "usage": Args{"output_tokens": outputTokens}},
		Args{"type": "message_stop"},
	)
}
