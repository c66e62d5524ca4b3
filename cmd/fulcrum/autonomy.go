package main

import (
	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
)

func judge() hooks.Judge { return nil }

func autonomyCommand() *cli.Command {
	return &cli.Command{Name: "autonomy", Hidden: true}
}
