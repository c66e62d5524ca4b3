package main

import "github.com/urfave/cli/v2"

func dispatchCommand() *cli.Command {
	return &cli.Command{Name: "dispatch", Hidden: true}
}
