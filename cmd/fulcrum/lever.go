package main

import (
	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
)

func levers() hooks.Levers { return nil }

func leverCommand() *cli.Command {
	return &cli.Command{Name: "lever", Hidden: true}
}
