package main

import "github.com/urfave/cli/v2"

func loopCommand() *cli.Command {
	return &cli.Command{Name: "loop", Hidden: true}
}
