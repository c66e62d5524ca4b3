// Fulcrum routes an agent's requests to sub-agents, keeps its replies short,
// carries its plans through and checks its work.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"fulcrum/internal/early"
	"fulcrum/internal/term"
)

// errFailed ends a command with exit code 1 when its output has already said why.
var errFailed = errors.New("failed")

func main() {
	if early.Pending != nil {
		answerHook(early.Pending)
		return
	}
	os.Exit(run(os.Args))
}

// run is the one place that chooses the exit code. It is never 2, which hosts read as "block".
func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt does not wait for the clean-up

	// Inside a git hook these would point every temporary checkout at the user's own.
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"} {
		_ = os.Unsetenv(name) // it fails only on a malformed name
	}

	app := newApp()
	err := app.RunContext(ctx, flagsFirst(app.Commands, args))
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "fulcrum: interrupted")
	case !errors.Is(err, errFailed):
		for line := range strings.SplitSeq(term.Clean(err.Error()), "\n") {
			fmt.Fprintln(os.Stderr, "fulcrum:", line)
		}
	}
	return 1
}
