package config

import (
	"fulcrum/internal/files"
	"fulcrum/internal/term"
)

// A Setting is one key's value and the file it came from.
type Setting struct {
	Key    string `json:"key"`
	Value  any    `json:"value"`
	Source string `json:"source"`
}

// Default is the Source of a setting that no file changes.
const Default = "default"

// Settings is every setting in force.
type Settings []Setting

// Text has a row for each setting. The source comes first, because a value can be long.
func (s Settings) Text(colors term.Colors) string {
	var table term.Table
	for _, setting := range s {
		color := term.Cyan
		if setting.Source == Default {
			color = term.Dim
		}
		table.Add(colors.Paint(color, term.Clean(files.Short(setting.Source))), term.Clean(setting.Key+" = "+Literal(setting.Value)))
	}
	return table.String()
}
