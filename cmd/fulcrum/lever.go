package main

import "github.com/urfave/cli/v2"

func leverCommand() *cli.Command {
	return &cli.Command{Name: "lever", Hidden: true}
}
