package main

import "github.com/urfave/cli/v2"

func routeCommand() *cli.Command {
	return &cli.Command{Name: "route", Hidden: true}
}
