package main

import (
	"github.com/urfave/cli/v2"

	"fulcrum/internal/install"
)

func packCommand() *cli.Command {
	return &cli.Command{
		Name:        "pack",
		Usage:       "write the plugins, marketplaces and extension that hosts install by themselves",
		ArgsUsage:   "DIR",
		Description: examples("fulcrum pack ~/fulcrum-plugins"),
		Flags:       []cli.Flag{jsonFlag()},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 1, 1); err != nil {
				return err
			}
			changes, err := install.Pack(c.Args().First(), c.App.Version)
			if err != nil {
				return err
			}
			return report(c, changes)
		},
	}
}
