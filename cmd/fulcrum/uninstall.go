package main

import (
	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
	"fulcrum/internal/install"
)

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name:         "uninstall",
		Usage:        "take Fulcrum out of agent CLIs, and keep your own edits",
		ArgsUsage:    "[HOST...]",
		Description:  "With no HOST, all of them.\n\n" + examples("fulcrum uninstall", "fulcrum uninstall gemini --project"),
		Flags:        installFlags(),
		BashComplete: offer(installWords),
		Action: func(c *cli.Context) error {
			hosts, options, err := installTargets(c, hooks.Hosts)
			if err != nil {
				return err
			}
			changes, err := install.Uninstall(hosts, options)
			if err != nil {
				return err
			}
			return report(c, changes)
		},
	}
}
