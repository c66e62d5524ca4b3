package main

import (
	"errors"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
	"fulcrum/internal/config"
	"fulcrum/internal/install"
)

func installCommand() *cli.Command {
	statusline := install.Keep
	return &cli.Command{
		Name:      "install",
		Usage:     "add the hooks, personas, skills and standing rules to agent CLIs",
		ArgsUsage: "[HOST...]",
		Description: "HOST is claude, gemini, codex, copilot, antigravity or opencode; with none, those found.\nRun it again after an upgrade.\n\n" +
			examples("fulcrum install", "fulcrum install claude --project --dry-run"),
		Flags: append(installFlags(),
			&cli.GenericFlag{Name: "statusline", Value: &statusline, Usage: "`CHOICE` for a statusline that you already have: keep, replace or chain"}),
		BashComplete: offer(installWords),
		Action: func(c *cli.Context) error {
			hosts, options, err := installTargets(c, install.Found())
			if err != nil {
				return err
			}
			if len(hosts) == 0 {
				return errors.New("found no agent CLI: name one, as in `fulcrum install claude`")
			}
			options.Statusline = statusline
			changes, err := install.Install(hosts, options)
			if err != nil {
				return err
			}
			if err = report(c, changes); len(changes.Changes) > 0 && !options.DryRun {
				note("Start a new conversation; `fulcrum doctor` then shows whether the hooks fire.")
			}
			return err
		},
	}
}

func installWords(*cli.Context) []string {
	if lastTyped() == "--statusline" {
		return install.StatuslineChoices()
	}
	return hooks.Names()
}

func installFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("project", "use this project's files, for the whole team, and not your own"),
		switchFlag("dry-run", "show the changes and make none"),
		jsonFlag(),
	}
}

// installTargets returns the hosts that were named, or else the given ones.
func installTargets(c *cli.Context, hosts []*hooks.Host) ([]*hooks.Host, install.Options, error) {
	options := install.Options{DryRun: c.Bool("dry-run")}
	if c.Args().Present() {
		hosts = nil
	}
	for _, name := range c.Args().Slice() {
		host, err := hooks.Find(name)
		if err != nil {
			return nil, options, err
		}
		if !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	if !c.Bool("project") {
		return hosts, options, nil
	}
	dir, err := os.Getwd()
	options.Project = config.Root(dir)
	return hosts, options, err
}
