package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/config"
	"fulcrum/internal/install"
	"fulcrum/internal/term"
)

// maxRule is the most bytes of a rule, which every request pays for.
const maxRule = 500

func steerCommand() *cli.Command {
	return &cli.Command{
		Name:        "steer",
		Usage:       "save a correction as a standing rule",
		ArgsUsage:   "RULE",
		Description: examples(`fulcrum lever steer "Ask before adding a dependency."`, `fulcrum lever steer --project "Use pnpm, not npm."`),
		Flags:       []cli.Flag{switchFlag("project", "save it for the team, in "+config.ProjectFile)},
		Action:      steer,
	}
}

func steer(c *cli.Context) error {
	rule := strings.Join(strings.Fields(term.Clean(wordsFrom(c, 0))), " ")
	switch {
	case rule == "":
		return fmt.Errorf("the rule is empty: usage is `%s RULE`", c.Command.HelpName)
	case len(rule) > maxRule:
		return fmt.Errorf("the rule is longer than the limit of %d bytes: say it in a sentence", maxRule)
	}
	cfg, err := settings()
	if err != nil {
		return err
	}
	path, project, saved, installer := config.UserFile(), "", config.User(), "fulcrum install"
	if c.Bool("project") {
		path, project, saved, installer = filepath.Join(cfg.Root, config.ProjectFile), cfg.Root, config.Team(cfg.Root), installer+" --project"
	}
	if rules := saved.Rules.Extra; !slices.Contains(rules, rule) {
		if err := config.Set(path, "rules.extra", config.Literal(append(rules, rule))); err != nil {
			return err
		}
	}
	fmt.Printf("Saved in %s: %s\n", term.Clean(path), rule)
	installed, err := install.Refresh(project)
	if err == nil && !installed {
		note("No context file has it yet: run `%s`, unless Fulcrum is installed as a plugin.", installer)
	}
	return err
}
