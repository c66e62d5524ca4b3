package main

import "github.com/urfave/cli/v2"

func automateCommand() *cli.Command {
	return &cli.Command{Name: "automate", Hidden: true}
}
