package hooks

import (
	"path/filepath"

	"fulcrum/internal/files"
)

// These hosts accept none of the hook formats, so they get a context block
// with the personas in it, and the skills. Neither has been tested.

var antigravity = Host{
	Name:    "antigravity",
	Title:   "Antigravity CLI",
	Program: "agy",
	Setup: Setup{Layout: func(project string) Layout {
		if project != "" {
			return Layout{Context: filepath.Join(project, "AGENTS.md"), Skills: filepath.Join(project, ".agents", "skills")}
		}
		shared := files.UserDir("", ".gemini")
		home := filepath.Join(shared, "antigravity-cli")
		return Layout{Home: home, Context: filepath.Join(shared, "GEMINI.md"), Skills: filepath.Join(home, "skills")}
	}},
}

var opencode = Host{
	Name:    "opencode",
	Title:   "OpenCode",
	Program: "opencode",
	Setup: Setup{Layout: func(project string) Layout {
		if project != "" {
			return Layout{Context: filepath.Join(project, "AGENTS.md"), Skills: filepath.Join(project, ".opencode", "skills")}
		}
		home := filepath.Join(files.UserDir("XDG_CONFIG_HOME", ".config"), "opencode")
		return Layout{Home: home, Context: filepath.Join(home, "AGENTS.md"), Skills: filepath.Join(home, "skills")}
	}},
}
