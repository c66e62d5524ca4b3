package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/automate"
	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/rules"
)

func automateCommand() *cli.Command {
	schedule := func(fallback string) cli.Flag {
		return &cli.StringFlag{Name: "schedule", Usage: "run `WHEN`: hourly, daily, weekly, monthly or five cron fields in UTC", DefaultText: fallback}
	}
	return &cli.Command{
		Name:      "automate",
		Usage:     "turn a chore, or the shepherd, into a paused GitHub Actions workflow",
		ArgsUsage: "TASK",
		Description: examples(
			`fulcrum automate "update the dependencies" --name deps`,
			"fulcrum automate - --name audit < audit.md",
			"fulcrum automate shepherd",
			"fulcrum automate enable deps --schedule weekly",
		),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "name", Usage: "call it `NAME`", DefaultText: "the task's first words"},
			&cli.StringFlag{Name: "host", Usage: "do the chore with `HOST`: claude, gemini, codex or copilot", Value: "claude"},
			&cli.StringFlag{Name: "level", Usage: "run at a lower autonomy `LEVEL` than the one in force"},
			&cli.StringFlag{Name: "install", Usage: "the shell `COMMAND` that puts fulcrum on a runner", DefaultText: "the repository variable FULCRUM_INSTALL"},
			schedule("once enabled, daily; the shepherd hourly"),
			switchFlag("dry-run", "print the workflow and write nothing"),
			switchFlag("force", "replace an automation of the same name"),
			jsonFlag(),
		},
		Action: createAutomation,
		Subcommands: []*cli.Command{
			{
				Name: "enable", Usage: "add an automation's schedule", ArgsUsage: "[NAME]",
				Description: examples("fulcrum automate enable deps", `fulcrum automate enable deps --schedule "30 5 * * 1-5"`),
				Flags:       []cli.Flag{schedule("the one that it last had"), jsonFlag()},
				Action: func(c *cli.Context) error {
					return editAutomation(c, func(w *automate.Workflow, root string) error { return w.Enable(root, c.String("schedule")) })
				},
			},
			{
				Name: "pause", Aliases: []string{"disable"}, Usage: "take an automation's schedule out", ArgsUsage: "[NAME]",
				Description: examples("fulcrum automate pause deps"),
				Flags:       []cli.Flag{jsonFlag()},
				Action:      func(c *cli.Context) error { return editAutomation(c, (*automate.Workflow).Pause) },
			},
			{
				Name: "list", Usage: "list the project's automations",
				Description: examples("fulcrum automate list"),
				Flags:       []cli.Flag{jsonFlag()},
				Action:      listAutomations,
			},
		},
	}
}

func createAutomation(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return fmt.Errorf("%w; the task is one argument, in quotes", err)
	}
	root, err := workflowRoot()
	if err != nil {
		return err
	}
	spec, err := automationSpec(c)
	if err != nil {
		return err
	}
	w, err := automate.New(spec)
	switch {
	case err != nil:
		return err
	case c.Bool("dry-run") && c.Bool("json"):
		return printJSON(map[string]string{"name": w.Name, "path": w.Path, "source": w.Source})
	case c.Bool("dry-run"):
		_, err = fmt.Print(w.Source)
		return err
	}
	if err := w.Create(root, c.Bool("force")); err != nil {
		return err
	}
	return report(c, w)
}

func automationSpec(c *cli.Context) (spec automate.Spec, err error) {
	cfg, err := settings()
	if err != nil {
		return spec, err
	}
	autonomy := rules.Autonomy(cfg.Autonomy)
	if err := autonomy.Level.UnmarshalText([]byte(cmp.Or(c.String("level"), string(autonomy.Level)))); err != nil {
		return spec, err
	} else if autonomy.Level > cfg.Autonomy.Level {
		return spec, fmt.Errorf("--level can only lower the level in force, which is %s", cfg.Autonomy.Level)
	}
	task := c.Args().First()
	if task == "-" {
		text, err := io.ReadAll(io.LimitReader(os.Stdin, files.MaxSize))
		if err != nil {
			return spec, err
		}
		task = string(text)
	}
	return automate.Spec{
		Task: files.Text([]byte(task)), Name: c.String("name"), Host: c.String("host"),
		Schedule: c.String("schedule"), Install: c.String("install"), Autonomy: autonomy,
	}, nil
}

func editAutomation(c *cli.Context, edit func(*automate.Workflow, string) error) error {
	root, err := workflowRoot()
	if err := cmp.Or(wantArgs(c, 0, 1), err); err != nil {
		return err
	}
	w, err := automate.Find(root, strings.TrimSpace(c.Args().First()))
	if err != nil {
		return err
	}
	if err := edit(w, root); err != nil {
		return err
	}
	defer note("GitHub follows the file as it is on the default branch: commit it and get it there.")
	return report(c, w)
}

func listAutomations(c *cli.Context) error {
	root, err := workflowRoot()
	if err := cmp.Or(wantArgs(c, 0, 0), err); err != nil {
		return err
	}
	all, err := automate.List(root)
	return cmp.Or(report(c, all), err)
}

// workflowRoot is the top of the repository, the only place where GitHub looks for workflows.
func workflowRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if repo, ok := git.Find(dir); ok {
		return string(repo), nil
	}
	return "", errors.New("this is not a git repository, and a workflow belongs in one")
}
