package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/review"
	"fulcrum/internal/term"
)

func reviewCommand() *cli.Command {
	return &cli.Command{
		Name:      "review",
		Usage:     "have several workers review a diff, and show what they agree on",
		ArgsUsage: "[REF|PR]",
		Description: examples(
			"fulcrum review         # uncommitted changes, or else this branch",
			"fulcrum review main    # everything since main",
			"fulcrum review 42 --worker claude --worker codex --all"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "worker", Usage: "the `NAME` of a reviewer", DefaultText: "all that are available"},
			switchFlag("all", "also show what only one reviewer found"),
			jsonFlag(),
		},
		Action: runReview,
	}
}

func runReview(c *cli.Context) error {
	cfg, err := settings()
	if err := cmp.Or(wantArgs(c, 0, 1), err); err != nil {
		return err
	}
	panel, err := review.Panel(cfg, listed(c, "worker"))
	if err != nil {
		return err
	}
	progress := term.StartProgress("reading the diff")
	var outcome *review.Report
	change, err := review.Find(c.Context, cfg.Root, c.Args().First())
	if err == nil {
		outcome, err = review.Review{Change: change, Workers: panel, Timeout: cfg.Dispatch.Timeout.Duration, All: c.Bool("all"), Progress: progress.Set}.Run(c.Context)
	}
	progress.Stop()
	if err != nil {
		return cmp.Or(c.Err(), err)
	}
	if err := reportAndNote(c, outcome, outcome.Notes); err != nil || outcome.Complete {
		return err
	}
	return errFailed
}
