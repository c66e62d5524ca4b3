package main

import (
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// version is set by the linker in a release.
var version string

func newApp() *cli.App {
	cli.AppHelpTemplate, cli.CommandHelpTemplate, cli.SubcommandHelpTemplate = appHelp, commandHelp, commandHelp
	app := &cli.App{
		Name:    "fulcrum",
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
		if command.Action == nil {
			command.Action = showHelp
		}
		conform(command.Subcommands)
	}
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
