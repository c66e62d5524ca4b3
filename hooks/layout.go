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

// hostSettings is what Fulcrum reads of a host's main JSON file.
type hostSettings struct {
	DisableAllHooks bool
	HooksConfig     struct{ Enabled *bool }
	EnabledPlugins  map[string]bool
}

func readSettings(l Layout) (settings hostSettings) {
	text, _ := files.ReadText(l.Settings)
	data, _ := hujson.Standardize([]byte(text))
	_ = json.Unmarshal(data, &settings) // doctor reports a broken file by itself
	return settings
}

// disabledBySetting looks for a switch that turns all of a host's hooks off.
func disabledBySetting(l Layout) (why, mend string) {
	switch settings := readSettings(l); {
	case settings.DisableAllHooks:
		return "hooks are disabled", "remove disableAllHooks from " + l.Settings
	case settings.HooksConfig.Enabled != nil && !*settings.HooksConfig.Enabled:
		return "hooks are disabled", "remove hooksConfig.enabled from " + l.Settings
	}
	return "", ""
}

func enabledPlugins(l Layout) (names []string) {
	for name, enabled := range readSettings(l).EnabledPlugins {
		if enabled {
			names = append(names, name)
		}
	}
	return names
}
