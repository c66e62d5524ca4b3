package main

import "github.com/urfave/cli/v2"

func packCommand() *cli.Command {
	return &cli.Command{Name: "pack", Hidden: true}
}
