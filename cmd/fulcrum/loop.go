package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/files"
	"fulcrum/internal/loop"
	"fulcrum/internal/loop/card"
	"fulcrum/internal/term"
	"fulcrum/internal/worker"
)

func loopCommand() *cli.Command {
	return &cli.Command{
		Name:  "loop",
		Usage: "measure changes against a control, and keep only real gains",
		Description: examples(
			`fulcrum loop card build --cmd "make" --bar 5% --guard "make test"`,
			"fulcrum loop arms build cache-headers fewer-includes"),
		Subcommands: []*cli.Command{{
			Name:      "card",
			Usage:     "measure the baseline's noise and write a Loop Card",
			ArgsUsage: "NAME",
			Description: examples(
				`fulcrum loop card build --cmd "make" --bar 5% --guard "make test"`,
				`fulcrum loop card size --cmd "wc -c < app.js" --metric output --bar 2%`,
				"fulcrum loop card build    # measure an existing card again"),
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "cmd", Usage: "the shell `COMMAND` to measure"},
				&cli.StringFlag{Name: "bar", Usage: "the least `GAIN` worth keeping, such as 5%"},
				&cli.StringFlag{Name: "metric", Usage: "`KIND` is time, or output for the last number printed", DefaultText: card.Time},
				&cli.StringFlag{Name: "better", Usage: "`WAY` is lower or higher", DefaultText: card.Lower},
				&cli.StringFlag{Name: "guard", Usage: "a `COMMAND` that must keep passing"},
				&cli.StringFlag{Name: "setup", Usage: "a `COMMAND` that prepares each worktree, unmeasured"},
				&cli.StringSliceFlag{Name: "protect", Usage: "a `PATH` that no arm may change, or '' for none", DefaultText: "the scripts that measure and check"},
				&cli.StringFlag{Name: "timeout", Usage: "the `TIME` that each command may take", DefaultText: "30m"},
				&cli.IntFlag{Name: "runs", Usage: "measure the noise in `N` rounds", Value: loop.BaselineRuns, Action: checkRuns},
				jsonFlag(),
			},
			Action: loopCard,
		}, {
			Name:      "arms",
			Usage:     "compare git refs, or ideas that workers build, with a control",
			ArgsUsage: "NAME REF...",
			Description: examples(
				"fulcrum loop arms build cache-headers fewer-includes --combine",
				`fulcrum loop arms build --idea "precompile the headers" --idea "link with mold"`),
			Flags: append(experimentFlags("HEAD"),
				&cli.StringSliceFlag{Name: "idea", Usage: "have a worker build `TEXT` as an arm", KeepSpace: true},
				&cli.StringFlag{Name: "worker", Usage: "the `NAME` of the worker for ideas", DefaultText: "the cheapest"},
				switchFlag("combine", "merge the winners and measure them together"),
				switchFlag("again", "measure arms that are recorded as tried")),
			Action: loopArms,
		}, {
			Name:        "check",
			Usage:       "pass only if the working tree clears the card's bar: a lever's verifier",
			ArgsUsage:   "NAME",
			Description: examples("fulcrum loop check build --pin 3fa94c01d2e7"),
			Flags: append(experimentFlags("the card's commit"),
				&cli.StringFlag{Name: "pin", Usage: "fail if the card has changed since it printed this `DIGEST`"}),
			Action: loopCheck,
		}},
	}
}

func experimentFlags(control string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "control", Usage: "the `REF` to compare with", DefaultText: control},
		&cli.IntFlag{Name: "runs", Usage: "run each arm `N` times", DefaultText: "the card's", Action: checkRuns},
		jsonFlag(),
	}
}

func checkRuns(_ *cli.Context, runs int) error {
	if runs < 1 || runs > card.MaxRuns {
		return fmt.Errorf("--runs must be from 1 to %d", card.MaxRuns)
	}
	return nil
}

func loopCard(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	draft, err := draftCard(c)
	if err != nil {
		return err
	}
	progress := term.StartProgress("measuring the baseline")
	baseline, err := loop.WriteCard(c.Context, draft, c.Int("runs"), progress.Set)
	progress.Stop()
	if err != nil {
		return cmp.Or(c.Err(), err)
	}
	return reportAndNote(c, baseline, baseline.Notes)
}

// draftCard applies the flags to a blank card, or without --cmd to the one that exists.
func draftCard(c *cli.Context) (*card.Card, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	draft, err := card.Draft(dir, c.Args().First(), c.IsSet("cmd"))
	if err != nil {
		return nil, err
	}
	for flag, field := range map[string]*string{
		"cmd": &draft.Command, "metric": &draft.Metric, "better": &draft.Better, "guard": &draft.Guard, "setup": &draft.Setup,
	} {
		if c.IsSet(flag) {
			*field = c.String(flag)
		}
	}
	if err := protect(c, draft, dir); err != nil {
		return nil, err
	}
	if c.IsSet("timeout") {
		if err := draft.Timeout.UnmarshalText([]byte(c.String("timeout"))); err != nil {
			return nil, fmt.Errorf("--timeout: %w", err)
		}
	}
	if c.IsSet("bar") {
		if draft.Bar, err = card.ParsePercent(c.String("bar")); err != nil {
			return nil, fmt.Errorf("--bar: %w", err)
		}
	} else if draft.Bar == 0 {
		return nil, errors.New("say what gain is worth keeping, as in --bar 5%")
	}
	return draft, nil
}

// protect adds the scripts of new commands to the card, and then the flag's paths. An empty one clears the list.
func protect(c *cli.Context, draft *card.Card, dir string) error {
	if c.IsSet("cmd") || c.IsSet("guard") {
		draft.Protect = append(draft.Protect, loop.Judges(c.Context, draft)...)
	}
	for _, path := range c.StringSlice("protect") {
		switch {
		case path == "":
			draft.Protect = nil
		case !files.Exists(path):
			return fmt.Errorf("--protect %s: there is no such file or folder", path)
		default:
			draft.Protect = append(draft.Protect, draft.Relative(dir, path))
		}
	}
	slices.Sort(draft.Protect)
	draft.Protect = slices.Compact(draft.Protect)
	return nil
}

func loopArms(c *cli.Context) error {
	least, ideas := 2, c.StringSlice("idea")
	if len(ideas) > 0 {
		least = 1
	}
	e, err := experiment(c, least, many)
	if err != nil {
		return err
	}
	e.Control, e.Refs, e.Ideas = cmp.Or(e.Control, "HEAD"), c.Args().Tail(), ideas
	e.Again, e.Combine = c.Bool("again"), c.Bool("combine")
	if slices.ContainsFunc(ideas, func(idea string) bool { return strings.TrimSpace(idea) == "" }) {
		return errors.New("an --idea is empty: say what to try")
	}
	if len(ideas) > 0 {
		if e.Builder, err = builder(c.String("worker")); err != nil {
			return err
		}
	}
	progress := term.StartProgress("preparing the arms")
	e.Progress = progress.Set
	outcome, err := e.Run(c.Context)
	progress.Stop()
	if outcome == nil {
		return cmp.Or(c.Err(), err)
	}
	return errors.Join(reportAndNote(c, outcome, outcome.Notes), err) // a long measurement is shown even if it cannot be recorded
}

func builder(name string) (loop.Builder, error) {
	cfg, err := settings()
	if err != nil {
		return loop.Builder{}, err
	}
	pool := make(worker.Pool, 1)
	if name != "" {
		pool[0], err = worker.Named(cfg, name)
	} else {
		pool, err = worker.Available(cfg)
	}
	if err != nil {
		return loop.Builder{}, err
	}
	return loop.Builder{Worker: pool[0], Lanes: cfg.Dispatch.Lanes, Timeout: cfg.Dispatch.Timeout.Duration}, nil
}

func loopCheck(c *cli.Context) error {
	e, err := experiment(c, 1, 1)
	if err != nil {
		return err
	}
	progress := term.StartProgress("preparing the check")
	e.Progress = progress.Set
	outcome, err := e.Check(c.Context, c.String("pin"))
	progress.Stop()
	if err != nil {
		return cmp.Or(c.Err(), err)
	}
	if err := reportAndNote(c, outcome, outcome.Notes); err != nil || outcome.Arms[0].Verdict == loop.Keep {
		return err
	}
	return errFailed
}

// experiment loads the card that the first argument names.
func experiment(c *cli.Context, least, most int) (*loop.Experiment, error) {
	dir, err := os.Getwd()
	if err := cmp.Or(wantArgs(c, least, most), err); err != nil {
		return nil, err
	}
	loaded, err := card.Load(dir, c.Args().First())
	return &loop.Experiment{Card: loaded, Control: c.String("control"), Runs: c.Int("runs")}, err
}

func reportAndNote(c *cli.Context, r result, notes []string) error {
	err := report(c, r)
	for _, text := range notes {
		note("note: %s", text)
	}
	return err
}
