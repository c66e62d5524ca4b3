package hooks

import (
	"path/filepath"

	json "github.com/goccy/go-json"
	"github.com/tailscale/hujson"

	"fulcrum/internal/files"
)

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

// disabledBySetting looks for a switch that turns all of a host's hooks off.
func disabledBySetting(l Layout) (why, mend string) {
	var settings struct {
		DisableAllHooks bool
		HooksConfig     struct{ Enabled *bool }
	}
	path := filepath.Join(l.Home, "settings.json")
	text, _ := files.ReadText(path)
	data, _ := hujson.Standardize([]byte(text))
	_ = json.Unmarshal(data, &settings) // doctor reports a broken file by itself
	switch enabled := settings.HooksConfig.Enabled; {
	case settings.DisableAllHooks:
		return "hooks are disabled", "remove disableAllHooks from " + path
	case enabled != nil && !*enabled:
		return "hooks are disabled", "remove hooksConfig.enabled from " + path
	}
	return "", ""
}
