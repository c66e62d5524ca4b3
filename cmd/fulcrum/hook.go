package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
)

// hookCommand is here for its help: package early reads the event.
func hookCommand() *cli.Command {
	return &cli.Command{
		Name:        "hook",
		Usage:       "answer one host event from stdin",
		Description: examples(`echo '{"hook_event_name":"UserPromptSubmit","session_id":"demo","prompt":"review my diff"}' | fulcrum hook`),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "host", Usage: "`HOST` is claude, gemini, codex or copilot", DefaultText: "told from the payload"},
			&cli.StringFlag{Name: "event", Usage: "the event's `NAME`, if the payload has none"},
			&cli.StringFlag{Name: "via", Usage: "the `REGISTRATION` that ran the hook: user, project or plugin"},
		},
	}
}

func answerHook(call *hooks.Call) {
	call.Answer(os.Stdout, hooks.Parsers{Judge: judge(), Levers: levers()})
}
