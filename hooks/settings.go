package hooks

import (
	"path/filepath"
	"slices"

	json "github.com/goccy/go-json"
	"github.com/tailscale/hujson"

	"fulcrum/internal/files"
	"fulcrum/internal/self"
)

// hostSettings is what Fulcrum reads of a host's main JSON file.
type hostSettings struct {
	DisableAllHooks bool
	HooksConfig     struct {
		Enabled  *bool
		Disabled []string
	}
	EnabledPlugins map[string]bool
}

// readHostJSON leaves value empty if the file is absent or broken, which doctor reports by itself.
func readHostJSON(path string, value any) {
	text, _ := files.ReadText(path)
	data, _ := hujson.Standardize([]byte(text))
	_ = json.Unmarshal(data, value)
}

// disabledBySetting looks for a switch that turns the hooks off.
func disabledBySetting(l Layout) (why, mend string) {
	for _, path := range []string{l.Settings, filepath.Join(l.Home, "settings.local.json")} {
		var settings hostSettings
		switch readHostJSON(path, &settings); {
		case settings.DisableAllHooks:
			return "hooks are disabled by disableAllHooks", self.Edit(path)
		case settings.HooksConfig.Enabled != nil && !*settings.HooksConfig.Enabled:
			return "hooks are disabled by hooksConfig.enabled", self.Edit(path)
		case slices.Contains(settings.HooksConfig.Disabled, self.Name):
			return "hooks are disabled by hooksConfig.disabled", self.Edit(path)
		}
	}
	return "", ""
}

func enabledPlugins(l Layout) (names []string) {
	var settings hostSettings
	readHostJSON(l.Settings, &settings)
	for name, enabled := range settings.EnabledPlugins {
		if enabled {
			names = append(names, name)
		}
	}
	return names
}
