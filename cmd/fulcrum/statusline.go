package main

import "github.com/urfave/cli/v2"

func statuslineCommand() *cli.Command {
	return &cli.Command{Name: "statusline", Hidden: true}
}
