package agents

import (
	"os"
	"path/filepath"
	"strings"

	"fulcrum/internal/files"
)

// Find returns the file in a host's agents folder that defines an agent, or "".
// Hosts go by the name inside a file, which is usually the file's own.
func Find(dir, name, suffix string) string {
	if path := filepath.Join(dir, name+suffix); files.Exists(path) {
		return path
	}
	entries, _ := os.ReadDir(dir) // no folder, no agents
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		text, _ := files.ReadText(path)
		for line := range strings.Lines(text) {
			if value, ok := strings.CutPrefix(line, "name"); ok && strings.Trim(value, " :=\"'\n") == name && strings.HasSuffix(path, suffix) {
				return path
			}
		}
	}
	return ""
}
