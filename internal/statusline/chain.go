package statusline

import (
	"bytes"
	"context"
	"io"
	"strings"
	"time"

	"fulcrum/internal/proc"
)

const (
	chainTimeout = 1500 * time.Millisecond
	chainSize    = 16 << 10
)

// chain returns the lines of the user's own statusline command, as it drew them.
func chain(command string, payload []byte) string {
	var out head
	theirs := proc.Command{Args: proc.Shell(command), Stdin: bytes.NewReader(append(payload, '\n')), Stdout: &out, Stderr: io.Discard, Timeout: chainTimeout}
	_, _ = theirs.Run(context.Background()) // however it ends, what it printed stands
	lines := strings.TrimRight(string(out), "\r\n")
	if lines == "" {
		return ""
	}
	if strings.Contains(lines, "\x1b") {
		lines += "\x1b[0m" // a colour left on would run into our line
	}
	return lines + "\n"
}

// A head keeps the first chainSize bytes written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), chainSize-len(*h))]...)
	return len(p), nil
}
