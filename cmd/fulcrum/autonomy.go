package main

import "github.com/urfave/cli/v2"

func autonomyCommand() *cli.Command {
	return &cli.Command{Name: "autonomy", Hidden: true}
}
