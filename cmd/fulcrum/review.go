package main

import "github.com/urfave/cli/v2"

func reviewCommand() *cli.Command {
	return &cli.Command{Name: "review", Hidden: true}
}
