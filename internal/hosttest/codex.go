//go:build hosts

package hosttest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Codex is Codex CLI, which speaks OpenAI's Responses API.
var Codex = &Host{
	Name:    "codex",
	program: "@openai/codex-*/vendor/*/bin/codex",
	env:     []string{"MOCK_API_KEY=dummy"},
	files: map[string]string{".codex/config.toml": `model_provider = "mock"
check_for_update_on_startup = false

# The sandbox can leave an empty .git in each writable root, which would make /tmp a project.
[sandbox_workspace_write]
exclude_slash_tmp = true

[model_providers.mock]
name = "mock"
base_url = "$URL/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"

[analytics]
enabled = false

[projects."$PROJECT"]
trust_level = "trusted"
`},
	permit: []string{"--dangerously-bypass-hook-trust", "--sandbox=workspace-write"},

	headless: []string{"exec"},
	resume:   []string{"resume", "--last"},
	// A daemon would outlive the test.
	terminal: terminal{
		flags: []string{"--no-daemon"},
		ready: `(?i)gpt-\S+ \w+ ·`, busy: `esc to interrupt`,
		planning: `Plan mode \(`, approve: `Yes, implement this plan`,
		compact: "/compact", compacted: `Context compacted`,
	},

	endpoint: "POST /v1/responses",
	decode:   decodeResponses,
	encode:   encodeResponses,

	shell: func(command string) reply { return codexExec("exec_command", Args{"cmd": command}) },
	write: func(path, content string) reply {
		lines := "+" + strings.ReplaceAll(strings.TrimSuffix(content, "\n"), "\n", "\n+")
		return codexExec("apply_patch", "*** Begin Patch\n*** Add File: "+path+"\n"+lines+"\n*** End Patch\n")
	},
	delegate: func(agent, brief string) []reply {
		return []reply{
			{tool: "collaboration.spawn_agent", args: Args{
				"agent_type": agent, "message": brief, "task_name": strings.ReplaceAll(agent, "-", "_"), "fork_turns": "none",
			}},
			{tool: "collaboration.wait_agent", args: Args{}},
		}
	},
	propose: func(_ *Request, plan string) []reply {
		return []reply{{text: "<proposed_plan>\n" + plan + "\n</proposed_plan>"}}
	},
}

// codexExec calls a tool from JavaScript, the only way that the default model has.
func codexExec(tool string, input any) reply {
	return reply{tool: "functions.exec", args: "text(await tools." + tool + "(" + toJSON(input) + "))"}
}

// codexTool is a tool, or a namespace of them.
type codexTool struct {
	Name  string
	Tools []codexTool
}

func codexToolNames(namespace string, tools []codexTool) (names []string) {
	for _, tool := range tools {
		if tool.Tools == nil {
			names = append(names, namespace+tool.Name)
		}
		names = append(names, codexToolNames(tool.Name+".", tool.Tools)...)
	}
	return names
}

func decodeResponses(_ *http.Request, r *Request) error {
	var body struct {
		Model string
		Tools []codexTool
		Input []struct {
			Type, Role      string
			Content, Output prose
			Tools           []codexTool
		}
		Text     struct{ Format *struct{} }
		Metadata struct {
			Parent string `json:"x-codex-parent-thread-id"`
		} `json:"client_metadata"`
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	if body.Text.Format != nil {
		return nil // A chore, such as a title, though it comes with tools.
	}
	r.Model, r.Subagent, r.Tools = body.Model, body.Metadata.Parent != "", codexToolNames("", body.Tools)
	for _, item := range body.Input {
		switch {
		case item.Type == "additional_tools":
			r.Tools = append(r.Tools, codexToolNames("", item.Tools)...)
		case item.Role == "assistant" || strings.HasSuffix(item.Type, "_call"):
			r.add(roleModel, "")
		case strings.HasSuffix(item.Type, "_output"):
			r.add(roleTool, item.Output)
		default:
			r.add(roleUser, item.Content)
		}
	}
	return nil
}

func encodeResponses(w http.ResponseWriter, _ *Request, a reply) {
	item := Args{"type": "message", "id": "msg_" + a.id, "role": "assistant", "content": []Args{{"type": "output_text", "text": a.text}}}
	if a.tool != "" {
		item = Args{"call_id": "call_" + a.id, "name": a.tool}
		if namespace, name, ok := strings.Cut(a.tool, "."); ok {
			item["namespace"], item["name"] = namespace, name
		}
		if input, ok := a.args.(string); ok {
			item["type"], item["input"] = "custom_tool_call", input
		} else {
			item["type"], item["arguments"] = "function_call", toJSON(a.args)
		}
	}
	usage := Args{
		"input_tokens": inputTokens, "input_tokens_details": Args{"cached_tokens": cachedTokens},
		"output_tokens": outputTokens, "total_tokens": inputTokens + outputTokens,
	}
	stream(w,
		Args{"type": "response.created", "response": Args{"id": "resp_" + a.id}},
		Args{"type": "response.output_item.done", "item": item},
		Args{"type": "response.completed", "response": Args{"id": "resp_" + a.id, "usage": usage}},
	)
}
