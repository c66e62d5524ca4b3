package main

import (
	"cmp"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
	"fulcrum/internal/bench"
	"fulcrum/internal/term"
)

func benchCommand() *cli.Command {
	return &cli.Command{
		Name:  "bench",
		Usage: "score workers on a suite of tasks, with and without the harness",
		Description: "Every run costs what its worker costs: --dry-run counts them. The ten built-in tasks need Go and git.\n\n" +
			examples("fulcrum bench --dry-run", "fulcrum bench --worker claude-cheap --worker claude", "fulcrum bench --suite my-tasks --check"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "worker", Usage: "run the worker `NAME`", DefaultText: "all that dispatch may choose"},
			&cli.StringSliceFlag{Name: "task", Usage: "run the task `NAME`", DefaultText: "all"},
			&cli.StringFlag{Name: "suite", Usage: "take the tasks from `DIR`", DefaultText: "built in"},
			switchFlag("dry-run", "state the number of model runs, and stop"),
			switchFlag("check", "prove that each task fails untouched and passes with its solution; runs no model"),
			&cli.StringFlag{Name: "export", Usage: "write the built-in suite into `DIR`, and stop"},
			jsonFlag(),
		},
		Action: runBench,
	}
}

func runBench(c *cli.Context) error {
	switch err := wantArgs(c, 0, 0); {
	case err != nil:
		return err
	case c.IsSet("export"):
		return exportSuite(c.String("export"))
	case c.IsSet("suite") && c.String("suite") == "":
		return errors.New("--suite needs a folder")
	}
	cfg, err := settings()
	if err != nil {
		return err
	}
	suite, err := bench.Load(c.String("suite"))
	if err != nil {
		return err
	}
	if suite, err = suite.Only(listed(c, "task")); err != nil {
		return err
	}
	if c.Bool("check") {
		return proveSuite(c, suite, cfg.Verify.Timeout.Duration)
	}
	b, err := bench.New(cfg, suite, listed(c, "worker"))
	switch {
	case err != nil:
		return err
	case c.Bool("dry-run"):
		if err := suite.Installed(); err != nil {
			note("A real run would stop: %v", err)
		}
		return report(c, b.Plan())
	case os.Getenv(hooks.WorkerVariable) != "":
		return errors.New("a worker cannot start a bench")
	}
	if err := suite.Installed(); err != nil {
		return err
	}
	note("%s", b.Plan().Text(false))
	progress := term.StartProgress("starting")
	result, err := b.Run(c.Context, progress.Set)
	progress.Stop()
	if len(result.Runs) == 0 {
		return err
	}
	return cmp.Or(report(c, result), err)
}

// listed returns the names given by repeating a flag, or with commas.
func listed(c *cli.Context, flag string) (names []string) {
	for _, value := range c.StringSlice(flag) {
		for name := range strings.SplitSeq(value, ",") {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

func exportSuite(dir string) error {
	if dir == "" {
		return errors.New("--export needs a folder")
	}
	err := bench.Export(dir)
	if err == nil {
		note("Wrote the built-in suite to %s. Use it with --suite.", dir)
	}
	return err
}

func proveSuite(c *cli.Context, suite bench.Suite, timeout time.Duration) error {
	if err := suite.Installed(); err != nil {
		return err
	}
	progress := term.StartProgress("checking")
	proofs, err := suite.Prove(c.Context, timeout, progress.Set)
	progress.Stop()
	if err != nil {
		return err
	}
	if err := report(c, proofs); err != nil || proofs.Passed {
		return err
	}
	return errFailed
}
