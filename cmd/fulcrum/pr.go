package main

import "github.com/urfave/cli/v2"

func prCommand() *cli.Command {
	return &cli.Command{Name: "pr", Hidden: true}
}
