package main

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/pr"
	"fulcrum/internal/suggest"
	"fulcrum/internal/term"
	"fulcrum/rules"
)

func prCommand() *cli.Command {
	return &cli.Command{
		Name:        "pr",
		Usage:       "get pull requests green, and land them within the autonomy level",
		Description: examples("fulcrum pr shepherd --watch", "fulcrum pr land"),
		Subcommands: []*cli.Command{
			{
				Name:      "shepherd",
				Usage:     "say what keeps a pull request from landing; rerun and merge it as the level allows",
				ArgsUsage: "[PR...]",
				Description: examples(
					"fulcrum pr shepherd                 the current branch's, and the stack under it",
					"fulcrum pr shepherd 12 14 --watch",
					"fulcrum pr shepherd --all --dry-run",
				),
				Flags: prFlags(
					switchFlag("watch", "wait until it lands or something changes"),
					switchFlag("all", "take every open pull request"),
					switchFlag("dry-run", "only report: rerun and merge nothing"),
				),
				Action: shepherdPulls,
			},
			{
				Name:      "land",
				Usage:     "print the order in which pull requests can merge; with --merge, carry it out",
				ArgsUsage: "[PR...]",
				Description: examples(
					"fulcrum pr land                 a plan for all that are open",
					"fulcrum pr land 12 14 --merge",
				),
				Flags:  prFlags(switchFlag("merge", "carry the plan out, and stop on red")),
				Action: landPulls,
			},
		},
	}
}

func prFlags(own ...cli.Flag) []cli.Flag {
	return append(own,
		&cli.StringFlag{Name: "method", Usage: "merge by `METHOD`: merge, squash or rebase", DefaultText: "the one that GitHub offers you"},
		switchFlag("no-checks", "count a pull request without checks as green (needs L4)"),
		&cli.DurationFlag{Name: "timeout", Usage: "stop waiting after `DURATION`", Value: 30 * time.Minute, DefaultText: "30m"},
		&cli.DurationFlag{Name: "interval", Usage: "pause for `DURATION` at first, and up to 12 times as long", Value: 10 * time.Second},
		jsonFlag(),
	)
}

func shepherdPulls(c *cli.Context) error {
	all, watch := c.Bool("all"), c.Bool("watch")
	if all && c.Args().Present() {
		return errors.New("name pull requests or pass --all, not both")
	}
	var reports pr.Reports
	err := withShepherd(c, all, watch, func(s *pr.Shepherd) (err error) {
		if watch {
			reports, err = s.Watch(c.Context)
		} else {
			reports, err = s.Tend(c.Context)
		}
		return err
	})
	if err == nil || len(reports) > 0 {
		err = cmp.Or(report(c, reports), err)
	}
	if err == nil && !all && !reports.OK() {
		return errFailed
	}
	return err
}

func landPulls(c *cli.Context) error {
	var plan *pr.Plan
	merge := c.Bool("merge")
	err := withShepherd(c, !c.Args().Present(), merge, func(s *pr.Shepherd) (err error) {
		if plan, err = s.Plan(c.Context); err != nil || !merge {
			return err
		}
		return s.Land(c.Context, plan)
	})
	if plan == nil {
		return err
	}
	switch err := cmp.Or(report(c, plan), err); {
	case err != nil:
		return err
	case len(plan.Cycles) > 0:
		return errFailed
	case !merge && len(plan.Waves) > 0 && !c.Bool("json"):
		note("Nothing was merged: --merge carries this plan out.")
	}
	return nil
}

func withShepherd(c *cli.Context, all, wait bool, work func(*pr.Shepherd) error) error {
	cfg, err := settings()
	if err != nil {
		return err
	}
	options := pr.Options{
		Dir: cfg.Root, Autonomy: rules.Autonomy(cfg.Autonomy), Names: c.Args().Slice(), All: all,
		DryRun: c.Bool("dry-run"), Method: strings.ToUpper(c.String("method")), NoChecks: c.Bool("no-checks"), Interval: c.Duration("interval"),
	}
	if _, err := suggest.Exact("method", c.String("method"), []string{"merge", "squash", "rebase"}); c.IsSet("method") && err != nil {
		return err
	}
	if options.Interval <= 0 || c.Duration("timeout") <= 0 {
		return errors.New("--interval and --timeout must be above zero")
	}
	if wait {
		options.Wait = c.Duration("timeout")
	}
	progress := term.StartProgress("asking GitHub")
	defer progress.Stop()
	options.Progress = progress.Set
	shepherd, err := pr.New(c.Context, options)
	if err != nil {
		return err
	}
	return work(shepherd)
}
