package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	json "github.com/goccy/go-json"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestInstall(t *testing.T) { runScripts(t, "install", testscript.Params{}) }

func TestConfig(t *testing.T) { runScripts(t, "config", testscript.Params{}) }

func TestDoctor(t *testing.T) { runScripts(t, "doctor", testscript.Params{}) }

func allHosts() []string { return append(hookHosts(), "antigravity", "opencode") }

// isSubsequence reports whether text can be had from longer by deleting bytes.
func isSubsequence(text, longer string) bool {
	for i := 0; i < len(longer) && text != ""; i++ {
		text = strings.TrimPrefix(text, longer[i:i+1])
	}
	return text == ""
}

func TestUninstallGivesEveryByteBack(t *testing.T) {
	t.Parallel()
	const hook = `"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "a && b <c> \u00e9"}]}], "Other": []}`
	for name, settings := range map[string]string{
		"empty file":      "",
		"empty object":    "{ }",
		"empty hooks":     "{\n  \"hooks\": {}\n}\n",
		"one line":        `{"z":18446744073709551616,"a":1.0,` + hook + `}`,
		"windows":         "\ufeff{\r\n\t\"env\": {\"A\": \"ç\"},\r\n\t" + hook + "\r\n}",
		"a statusline":    "{\n    \"statusLine\": {\"type\": \"command\", \"command\": \"x \\u0026\\u0026 y\", \"padding\": 0}\n}\n\n",
		"a name like our": `{"hooks": {"Stop": [{"hooks": [{"name": "fulcrum", "command": "my-fulcrum hook"}, {"command": "fulcrum hook | tee log"}]}]}}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			for _, path := range []string{"~/.claude/settings.json", "~/.codex/hooks.json", "~/.copilot/settings.json", ".gemini/settings.json"} {
				u.write(path, settings)
			}
			u.write("~/.claude/CLAUDE.md", strings.ReplaceAll(settings, "{", "# Notes"))
			must(t, os.Mkdir(u.path("~/.claude/skills"), 0o700))
			home, project := u.snapshot("~/"), u.snapshot("")

			for _, scope := range [][]string{nil, {"--project"}} {
				args := append(allHosts(), scope...)
				u.run(append([]string{"install"}, args...)...)
				wantText(t, u.run(append([]string{"install"}, args...)...), "Nothing to change")
			}
			if now := u.read("~/.claude/settings.json"); !isSubsequence(strings.Replace(settings, "{ }", "{}", 1), now) {
				t.Errorf("bytes changed:\n%s", now)
			}
			u.run("install", "claude", "copilot", "--statusline", "chain")
			u.run("uninstall")
			u.run("uninstall", "--project")
			u.wantSnapshot("~/", home)
			u.wantSnapshot("", project)
		})
	}
}

func TestSettingsKeepTheirLinkAndMode(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("~/dotfiles/settings.json", "{}\n")
	u.write("~/dotfiles/AGENTS.md", "Mine.\n")
	must(t, os.Chmod(u.path("~/dotfiles/settings.json"), 0o600))
	for link, target := range map[string]string{".claude/settings.json": "settings.json", ".claude/CLAUDE.md": "AGENTS.md", ".codex/AGENTS.md": "AGENTS.md"} {
		must(t, os.MkdirAll(filepath.Dir(u.path("~/"+link)), 0o755))
		must(t, os.Symlink("../dotfiles/"+target, u.path("~/"+link)))
	}
	before := u.snapshot("~/")
	u.run("install", "claude", "codex")
	wantText(t, u.snapshot("~/dotfiles")["/settings.json"], "-rw------- ", "fulcrum hook")
	if rules := u.read("~/dotfiles/AGENTS.md"); strings.Count(rules, "## Fulcrum") != 1 {
		t.Errorf("want one block for both hosts:\n%s", rules)
	}
	u.run("uninstall", "codex")
	wantText(t, u.read("~/.claude/CLAUDE.md"), "## Fulcrum", "!codex")
	u.run("uninstall", "claude")
	u.wantSnapshot("~/", before)
}

func TestHooksSurviveAnOddPathAndADeletedBinary(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	versioned, stable := u.path("~/cellar/1.0/fulcrum"), u.path(`~/Ana Sá's $bin "x"/fulcrum`)
	must(t, os.MkdirAll(filepath.Dir(versioned), 0o755))
	must(t, os.MkdirAll(filepath.Dir(stable), 0o755))
	must(t, u.command("cp", filepath.Join(binDir, "fulcrum"), versioned).Run())
	must(t, os.Symlink(versioned, stable))
	u.env = append(u.env, "PATH=/usr/bin:/bin")
	must(t, u.command(stable, "install", "claude").Run())
	wantText(t, u.read("~/.claude/settings.json"), "!cellar")
	wantText(t, u.read("~/.claude/CLAUDE.md"), "fulcrum is not on PATH")

	fire := func() string {
		cmd := u.command("sh", "-c", registered(t, u.read("~/.claude/settings.json"), "UserPromptSubmit"))
		cmd.Stdin = strings.NewReader(u.chat("claude").payload("UserPromptSubmit", fields{"prompt": reviewIt}))
		out, err := cmd.CombinedOutput()
		must(t, err)
		return string(out)
	}
	wantText(t, fire(), "reviewer")
	must(t, os.Remove(versioned))
	wantSilence(t, fire())
	out, _ := u.try("doctor")
	wantText(t, out, "not running", "which is missing")
	u.run("uninstall")
	wantText(t, u.run("uninstall"), "Nothing to change")
}

// registered returns the last command that settings run on an event.
func registered(t *testing.T, settings, event string) string {
	t.Helper()
	var file struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	must(t, json.Unmarshal([]byte(settings), &file))
	groups := file.Hooks[event]
	return groups[len(groups)-1].Hooks[0].Command
}
