// Package statusline draws the line under a host's prompt.
package statusline

import (
	"io"
	"os"
)

// Run takes the arguments after "statusline" and the host's status payload, and prints the line.
func Run(_ []string, _ *os.File, _ io.Writer) {}
