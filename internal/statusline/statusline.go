// Package statusline draws the line under a host's prompt.
//
// Hosts draw it many times a second and blank it on any exit code but 0. So it
// reads only its input and a few small files, and whatever goes wrong costs a
// segment, never the line.
package statusline

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"fulcrum/hooks"
	"fulcrum/internal/config"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
)

const (
	gap            = "  "
	defaultColumns = 80
	// margin is what a host keeps free at the two sides of the line.
	margin = 4
)

// Run takes the arguments after "statusline" and the host's status payload, and prints the line.
func Run(args []string, stdin *os.File, stdout io.Writer) {
	defer func() {
		if failure := recover(); failure != nil {
			state.LogError(fmt.Errorf("statusline: panic: %v", failure))
		}
	}()
	flags := flag.NewFlagSet("statusline", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	chained := flags.String("chain", "", "")
	if err := flags.Parse(args); err != nil {
		state.LogError(fmt.Errorf("statusline: %w", err))
	}

	var payload []byte
	if !term.IsTerminal(stdin) {
		_ = hooks.ReadJSON(stdin, &payload) // the line can do without
	}
	line := newView(hooks.ParseStatus(payload)).line(width())
	if *chained != "" {
		line = chain(*chained, payload) + line
	}
	fmt.Fprintln(stdout, line)
}

func width() int {
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		return columns - margin
	}
	return defaultColumns
}

// A view is all that segments draw from.
type view struct {
	hooks.Status
	term.Colors
	config *config.Config
	talk   state.Conversation
	now    time.Time
}

func newView(status hooks.Status) *view {
	if !filepath.IsAbs(status.Dir) {
		status.Dir, _ = filepath.Abs(status.Dir) // empty if the folder is gone
	}
	return &view{
		Status: status,
		Colors: os.Getenv("NO_COLOR") == "", // the host reads a pipe and draws on a terminal
		config: config.Load(status.Dir),
		talk:   state.Read(status.Host, status.Session),
		now:    time.Now(),
	}
}

// line gives the room to the most urgent segments, and shows them in the user's order.
func (v *view) line(room int) string {
	chosen := v.config.Statusline.Segments
	shown := make([]string, len(chosen))
	room += len(gap)
	for _, s := range segments {
		at := slices.IndexFunc(chosen, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), s.name) })
		if at < 0 {
			continue
		}
		text := s.draw(v)
		if needed := term.Width(text) + len(gap); text != "" && needed <= room {
			shown[at], room = text, room-needed
		}
	}
	return strings.Join(slices.DeleteFunc(shown, func(text string) bool { return text == "" }), gap)
}

func (v *view) enabled() bool { return *cmp.Or(v.talk.Enabled, &v.config.Enabled) }
