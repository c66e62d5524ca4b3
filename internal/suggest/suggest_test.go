package suggest

import "testing"

func TestFind(t *testing.T) {
	hosts := []string{"claude", "codex", "copilot", "opencode"}
	for typed, want := range map[string]string{
		"CLAUDE": "claude",
		"pil":    "copilot",
		"code":   `"code" fits more than one host: codex, opencode`,
		"cluade": `unknown host "cluade": did you mean "claude"?`,
		"cplt":   `unknown host "cplt": did you mean "copilot"?`,
		"zed":    `unknown host "zed": choose from claude, codex, copilot, opencode`,
	} {
		i, err := Find("host", typed, hosts)
		got := hosts[i]
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("Find(%q) = %s, want %s", typed, got, want)
		}
	}
}
