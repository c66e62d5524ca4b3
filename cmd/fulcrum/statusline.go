package main

import "github.com/urfave/cli/v2"

// statuslineCommand is here for its help: package early draws the line.
func statuslineCommand() *cli.Command {
	return &cli.Command{
		Name:        "statusline",
		Usage:       "draw one line from the host's status on stdin",
		Description: examples(`echo '{"model":{"display_name":"Opus"},"context_window":{"used_percentage":12}}' | fulcrum statusline`),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "chain", Usage: "first show what the shell `COMMAND` prints from the same input"},
		},
	}
}
