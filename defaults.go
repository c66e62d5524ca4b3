// Package fulcrum holds the default settings. It exists because a file can be
// embedded only from its own folder, and config.toml belongs at the top.
package fulcrum

import _ "embed"

// Defaults is config.toml: every setting, with its default and a comment.
//
//go:embed config.toml
var Defaults string
