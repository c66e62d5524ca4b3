//go:build hosts

package hosttest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// Gemini is Gemini CLI, which speaks Google's generateContent API.
var Gemini = &Host{
	Name:    "gemini",
	program: ".bin/gemini",
	env: []string{
		"GOOGLE_GEMINI_BASE_URL=$URL", "GEMINI_API_KEY=dummy",
		"GEMINI_MODEL=pro", // With no model named, the host asks a model to choose one.
		"GEMINI_CLI_NO_RELAUNCH=true", "GEMINI_FORCE_FILE_STORAGE=true",
	},
	files: map[string]string{
		".gemini/trustedFolders.json": `{"$PROJECT": "TRUST_FOLDER"}`,
		".gemini/settings.json": `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "ui": {"hideTips": true, "hideBanner": true}
}
`,
	},
	permit: []string{"--yolo"},

	start:  []string{"-p"},
	resume: []string{"--resume=latest", "-p"},
	terminal: terminal{
		ready: `Type your message`, busy: `esc to cancel`,
		planning: `Switched to Plan Mode`, approve: `Yes, automatically accept edits`,
		compact: "/compress", compacted: `history compressed`,
	},

	endpoint: "POST /v1beta/models/{call}",
	decode:   decodeContents,
	encode:   encodeContents,

	shell: func(command string) reply { return reply{tool: "run_shell_command", args: Args{"command": command}} },
	write: geminiWrite,
	delegate: func(agent, brief string) []reply {
		return []reply{{tool: "invoke_agent", args: Args{"agent_name": agent, "prompt": brief}}}
	},
	propose: func(_ *Request, plan string) []reply {
		return []reply{geminiWrite("plan.md", plan), {tool: "exit_plan_mode", args: Args{"plan_filename": "plan.md"}}}
	},
}

func geminiWrite(path, content string) reply {
	return reply{tool: "write_file", args: Args{"file_path": path, "content": content}}
}

func decodeContents(in *http.Request, r *Request) error {
	var body struct {
		SystemInstruction struct{ Parts prose }
		Tools             []struct{ FunctionDeclarations []struct{ Name string } }
		Contents          []struct {
			Role  string
			Parts []struct{ Text, FunctionResponse prose }
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	model, method, _ := strings.Cut(in.PathValue("call"), ":")
	r.Model, r.streams = model, method == "streamGenerateContent"
	for _, group := range body.Tools {
		for _, tool := range group.FunctionDeclarations {
			r.Tools = append(r.Tools, tool.Name)
		}
	}
	r.Subagent = slices.Contains(r.Tools, "complete_task")
	r.add(roleSystem, body.SystemInstruction.Parts)
	for _, content := range body.Contents {
		for _, part := range content.Parts {
			switch {
			case content.Role == "model":
				r.add(roleModel, "")
			case part.FunctionResponse != "":
				r.add(roleTool, part.FunctionResponse)
			default:
				r.add(roleUser, part.Text)
			}
		}
	}
	return nil
}

func encodeContents(w http.ResponseWriter, r *Request, a reply) {
	if a.tool == "" && r.Subagent { // A sub-agent can only end by a call.
		a.tool, a.args = "complete_task", Args{"result": a.text}
	}
	part := Args{"text": a.text}
	if a.tool != "" {
		part = Args{"functionCall": Args{"name": a.tool, "args": a.args}}
	}
	response := Args{
		"candidates": []Args{{"content": Args{"role": "model", "parts": []Args{part}}, "finishReason": "STOP"}},
		"usageMetadata": Args{
			"promptTokenCount": inputTokens, "cachedContentTokenCount": cachedTokens,
			"candidatesTokenCount": outputTokens, "totalTokenCount": inputTokens + outputTokens,
		},
	}
	if r.streams {
		stream(w, response)
	} else {
		respond(w, response)
	}
}
