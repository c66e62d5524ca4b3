package automate

import "fulcrum/internal/suggest"

// An agent is a host as a runner gets and starts it. Both commands read the
// prompt on stdin. Nobody is there to permit a tool, so the guard and the job's
// permissions are what hold the agent to its level.
type agent struct {
	Name, Package, Secret string
	Prepare               []string
	command, readOnly     string
}

// The versions are those that the guard is tested with.
func agents() []agent {
	return []agent{
		{
			Name: "claude", Package: "@anthropic-ai/claude-code@2.1.328", Secret: "ANTHROPIC_API_KEY",
			command:  "claude -p --permission-mode=acceptEdits --allowedTools=Bash",
			readOnly: "claude -p --permission-mode=dontAsk",
		},
		{
			Name: "gemini", Package: "@google/gemini-cli@0.61.0", Secret: "GEMINI_API_KEY",
			// On a runner it hides from hooks every variable that is not listed.
			Prepare: []string{
				`mkdir -p ~/.gemini`,
				`echo '{"security": {"auth": {"selectedType": "gemini-api-key"}, "environmentVariableRedaction": {"allowed": ["FULCRUM_WORKER"]}}}' > ~/.gemini/settings.json`,
			},
			command:  "GEMINI_CLI_TRUST_WORKSPACE=true gemini -p '' --approval-mode=yolo",
			readOnly: "GEMINI_CLI_TRUST_WORKSPACE=true gemini -p '' --approval-mode=default",
		},
		{
			Name: "codex", Package: "@openai/codex@0.169.0", Secret: "CODEX_API_KEY",
			// It skips hooks that nobody has approved, and its sandbox allows no commit.
			command:  "codex exec --dangerously-bypass-hook-trust --sandbox=danger-full-access",
			readOnly: "codex exec --dangerously-bypass-hook-trust --sandbox=read-only",
		},
		{
			Name: "copilot", Package: "@github/copilot@1.0.102", Secret: "COPILOT_GITHUB_TOKEN",
			command:  "copilot --silent --no-ask-user --allow-tool=write --allow-tool=shell",
			readOnly: "copilot --silent --no-ask-user --deny-tool=write",
		},
	}
}

func findAgent(name string) (*agent, error) {
	all := agents()
	names := make([]string, len(all))
	for i, a := range all {
		names[i] = a.Name
	}
	i, err := suggest.Exact("host", name, names)
	return &all[i], err
}
