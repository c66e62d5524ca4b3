package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/suggest"
)

// version is set by the linker in a release.
var version string

func newApp() *cli.App {
	app := &cli.App{
		Name:      "fulcrum",
		Usage:     "route an agent's work to sub-agents, keep it short, and verify it",
		UsageText: "fulcrum COMMAND [options]",
		Description: `Start here:

  fulcrum route "why is this test failing?"   see a route
  fulcrum install                             set up the agent CLIs that you have
  fulcrum doctor                              check that it is firing`,
		Version: currentVersion(),
		Commands: slices.Concat(
			group("Set up", installCommand(), uninstallCommand(), packCommand(), configCommand(), autonomyCommand(), doctorCommand(), completionCommand()),
			group("Routing", routeCommand(), evalCommand(), statsCommand()),
			group("Verified work", verifyCommand(), leverCommand(), loopCommand(), reviewCommand()),
			group("Workers", specCommand(), dispatchCommand(), antipatternCommand(), benchCommand()),
			group("GitHub", prCommand(), automateCommand()),
			group("Called by hosts", hookCommand(), statuslineCommand()),
		),
		Action:                    showHelp,
		OnUsageError:              usageError,
		EnableBashCompletion:      true,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	conform(app.Commands)
	return app
}

func group(category string, commands ...*cli.Command) []*cli.Command {
	for _, command := range commands {
		command.Category = category
	}
	return commands
}

// conform gives every command the same manners.
func conform(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError, command.HideHelpCommand = usageError, true
		command.Args = command.ArgsUsage != ""
		if command.Action == nil {
			command.Action = showHelp
		}
		conform(command.Subcommands)
	}
}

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

func currentVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version[1:]
	}
	return "0.0.0-dev"
}
