package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/doctor"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:        "doctor",
		Usage:       "check that each host is running Fulcrum, and say how to mend it",
		Description: examples("fulcrum doctor"),
		Flags:       []cli.Flag{jsonFlag()},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			dir, err := os.Getwd()
			if err != nil {
				return err
			}
			findings := doctor.Examine(dir)
			if err := report(c, findings); err != nil || findings.OK {
				return err
			}
			return errFailed
		},
	}
}
