package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/suggest"
)

// The library's own templates sort the groups by name, which would put the hook first.
const (
	appHelp = `Fulcrum routes an agent's work to sub-agents, keeps it short, and verifies it.

Start here:
  fulcrum route "why is this test failing?"	see a route
  fulcrum install	set up the agent CLIs that you have
  fulcrum doctor	check that it is firing
{{$group := ""}}{{range .VisibleCommands}}{{if .Category}}{{if ne .Category $group}}{{$group = .Category}}
{{$group}}:
{{end}}  {{printf "%-11s" .Name}}  {{.Usage}}
{{end}}{{end}}
Each command has --help; fulcrum --version prints the version.
`
	commandHelp = `{{.HelpName}}: {{.Usage}}

Usage:
  {{.HelpName}}{{with .ArgsUsage}} {{.}}{{else}}{{if .VisibleCommands}} COMMAND{{end}}{{end}}{{if gt (len .VisibleFlags) 1}} [options]{{end}}

{{.Description}}
{{with .VisibleCommands}}
Commands:
{{range .}}  {{.Name}}	{{.Usage}}
{{end}}{{end}}
Options:
{{range .VisibleFlags}}  {{.}}
{{end}}`
)

// showHelp is the action of a command that only has subcommands.
func showHelp(c *cli.Context) error {
	switch {
	case c.Args().Present():
		var names []string
		for _, command := range c.Command.VisibleCommands() {
			names = append(names, command.Name)
		}
		return suggest.Unknown("command", c.Args().First(), names)
	case c.Command.Name == c.App.Name:
		return cli.ShowAppHelp(c)
	}
	return cli.ShowSubcommandHelp(c)
}

func usageError(c *cli.Context, err error, _ bool) error {
	if typed, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
		var names []string
		for _, flag := range c.Command.VisibleFlags() {
			names = append(names, "--"+flag.Names()[0])
		}
		return suggest.Unknown("flag", "--"+typed, names)
	}
	return fmt.Errorf("%w: see `%s --help`", err, c.Command.HelpName)
}
