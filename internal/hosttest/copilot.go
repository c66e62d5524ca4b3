//go:build hosts

package hosttest

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// Copilot is GitHub Copilot CLI, which speaks OpenAI's Chat Completions API to a custom provider.
var Copilot = &Host{
	Name:    "copilot",
	program: "@github/copilot-*/copilot",
	env: []string{
		"COPILOT_PROVIDER_BASE_URL=$URL/v1", "COPILOT_PROVIDER_API_KEY=dummy",
		"COPILOT_MODEL=claude-sonnet-4.5", // The name picks the set of tools.
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
		"COPILOT_CACHE_HOME=$HOSTS/cache/copilot", // The program unpacks itself here, once for all tests.
	},
	files:  map[string]string{".copilot/config.json": `{"trustedFolders": ["$PROJECT"]}`},
	permit: []string{"--allow-all"},

	start:  []string{"-p"},
	resume: []string{"--continue", "-p"},
	terminal: terminal{
		ready: `/ commands`, busy: `(?i)esc (to )?(cancel|interrupt)|Loading`,
		planning: `Execution mode: Plan`, approve: `Accept plan and continue in Interactive`,
		compact: "/compact", compacted: `Compaction completed`,
	},

	endpoint: "POST /v1/chat/completions",
	decode:   decodeChat,
	encode:   encodeChat,

	shell: func(command string) reply {
		return reply{tool: "bash", args: Args{"command": command, "description": "A command"}}
	},
	write: copilotWrite,
	delegate: func(agent, brief string) []reply {
		return []reply{{tool: "task", args: Args{
			"agent_type": agent, "prompt": brief, "name": "job", "description": "A job", "mode": "sync",
		}}}
	},
	propose: func(r *Request, plan string) []reply {
		return []reply{
			copilotWrite(r.Find(`/[\w/.-]+/session-state/[\w-]+/plan\.md`), plan),
			{tool: "exit_plan_mode", args: Args{
				"summary": "The plan", "actions": []string{"interactive", "exit_only"}, "recommendedAction": "interactive",
			}},
		}
	},
}

func copilotWrite(path, content string) reply {
	return reply{tool: "create", args: Args{"path": path, "file_text": content}}
}

func decodeChat(in *http.Request, r *Request) error {
	var body struct {
		Model    string
		Stream   bool
		Tools    []struct{ Function struct{ Name string } }
		Messages []struct {
			Role    role
			Content prose
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	r.Model, r.streams = body.Model, body.Stream
	r.Subagent = in.Header.Get("X-Interaction-Type") == "conversation-subagent"
	for _, tool := range body.Tools {
		r.Tools = append(r.Tools, tool.Function.Name)
	}
	for _, message := range body.Messages {
		if message.Role == "assistant" {
			message.Role = roleModel
		}
		r.add(message.Role, message.Content)
	}
	return nil
}

func encodeChat(w http.ResponseWriter, r *Request, a reply) {
	message, finish := Args{"role": "assistant", "content": a.text}, "stop"
	if a.tool != "" {
		call := Args{"index": 0, "id": "call_" + a.id, "type": "function", "function": Args{"name": a.tool, "arguments": toJSON(a.args)}}
		message, finish = Args{"role": "assistant", "tool_calls": []Args{call}}, "tool_calls"
	}
	choice := Args{"index": 0, "finish_reason": finish}
	response := Args{"id": a.id, "created": 1, "model": r.Model, "choices": []Args{choice}, "usage": Args{
		"prompt_tokens": inputTokens, "prompt_tokens_details": Args{"cached_tokens": cachedTokens},
		"completion_tokens": outputTokens, "total_tokens": inputTokens + outputTokens,
	}}
	if !r.streams {
		response["object"], choice["message"] = "chat.completion", message
		respond(w, response)
		return
	}
	response["object"], choice["delta"] = "chat.completion.chunk", message
	stream(w, response)
	fmt.Fprint(w, "data: [DONE]\n\n")
}
