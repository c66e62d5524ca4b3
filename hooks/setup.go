package hooks

import (
	"os"
	"path/filepath"

	"fulcrum/agents"
	"fulcrum/internal/files"
)

// Setup is how a host is installed into.
type Setup struct {
	// Layout says where things go: for the user if project is empty.
	Layout func(project string) Layout
	// Persona renders a sub-agent's file.
	Persona func(p agents.Persona, model string) agents.File
	// AgentSuffix ends the name of that file.
	AgentSuffix string
	// Rules joins the standing rules, for what the host hides from hooks.
	Rules []string
	// Handler is the entry for a command, less the command.
	Handler Handler
	// Versioned means that a hooks file must say "version": 1.
	Versioned bool
	// Comments means that the host's JSON files may have them.
	Comments bool
	// Bash means that commands run in a POSIX shell on Windows too.
	Bash bool
	// Trust is what the user must do before the hooks run, if anything.
	Trust string
	// Silenced says what in a layout keeps the hooks from running, and the command that mends it.
	Silenced func(Layout) (why, mend string)
	Plugin   Plugin
}

// A Layout is where a host looks for things. A path is empty if it has no such place.
type Layout struct {
	Home     string // exists if the host has been used
	Hooks    string // JSON with a "hooks" object
	Settings string // the host's main JSON file
	Status   string // JSON that takes a "statusLine"
	Context  string
	Agents   string
	Skills   string
	// Extras is further files of ours, by absolute path.
	Extras []agents.File
}

// hostDir is files.UserDir for a host's own variable, which may be a relative path.
func hostDir(variable, underHome string) string {
	if dir := os.Getenv(variable); dir != "" {
		dir, _ = filepath.Abs(dir) // empty if the current folder is gone
		return dir
	}
	return files.UserDir("", underHome)
}

// layoutUnder is the layout that most hosts have in their own folder.
func layoutUnder(home, hooks, context string) Layout {
	return Layout{
		Home:    home,
		Hooks:   filepath.Join(home, hooks),
		Context: filepath.Join(home, context),
		Agents:  filepath.Join(home, "agents"),
		Skills:  filepath.Join(home, "skills"),
	}
}

// A Handler is one command in a host's hooks file.
type Handler struct {
	Type       string `json:"type"`
	Name       string `json:"name,omitempty"`
	Command    string `json:"command"`
	Timeout    int    `json:"timeout,omitempty"`
	TimeoutSec int    `json:"timeoutSec,omitempty"`
}

// Plugin is how a host's own installer takes Fulcrum.
type Plugin struct {
	// Root is what the host replaces with the plugin's folder in a command.
	Root string
	// Prefix goes before the names of the plugin's agents.
	Prefix string
	// NoAgents means that plugins cannot hold agents, so personas become skills.
	NoAgents bool
	// Context is the plugin's context file. Without one the hook gives the standing rules.
	Context string
	// Manifests have paths from the plugin's folder, and $VERSION and $HOST in them.
	Manifests []agents.File
	// Install is the commands that install from $DIR, which holds every host's plugin.
	Install []string
	// Remove, followed by a name, is the command that removes any plugin.
	Remove string
	// Enabled lists the user's plugins, as NAME or NAME@MARKETPLACE.
	Enabled func(Layout) []string
}

const (
	description = "Routes each request to the right sub-agent, keeps replies short and verifies work."
	manifest    = `{"name": "fulcrum", "version": "$VERSION", "description": "` + description + `", "author": {"name": "The Fulcrum authors"}, "license": "MIT"}`
	marketplace = `{"name": "fulcrum", "owner": {"name": "The Fulcrum authors"}, "metadata": {"description": "Fulcrum, as fulcrum pack wrote it."}, "plugins": [{"name": "fulcrum", "source": "./$HOST", "description": "` + description + `"}]}`
)
