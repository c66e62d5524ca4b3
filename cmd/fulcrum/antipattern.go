package main

import "github.com/urfave/cli/v2"

func antipatternCommand() *cli.Command {
	return &cli.Command{Name: "antipattern", Hidden: true}
}
