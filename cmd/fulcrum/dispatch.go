package main

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
	"fulcrum/internal/dispatch"
	"fulcrum/internal/lever"
	"fulcrum/internal/spec"
	"fulcrum/internal/suggest"
	"fulcrum/internal/term"
)

func dispatchCommand() *cli.Command {
	return &cli.Command{
		Name:      "dispatch",
		Usage:     "have a headless worker do a lever, then verify and repair its work",
		ArgsUsage: "ID...",
		Description: "One lever runs in the project. Several run in parallel worktrees and are merged.\n\n" +
			examples("fulcrum dispatch 3", "fulcrum dispatch 3 --worker claude-cheap", `fulcrum dispatch 4 5 6 --setup "npm ci"`),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "worker", Usage: "use the worker `NAME`, also for repairs"},
			&cli.StringFlag{Name: "type", Usage: "the `TYPE` of task: " + strings.Join(spec.Types(), ", "), DefaultText: "from the title"},
			&cli.IntFlag{Name: "lanes", Usage: "run at most `N` workers at once", DefaultText: "dispatch.lanes"},
			&cli.StringFlag{Name: "setup", Usage: "run `CMD` in each new worktree first"},
			jsonFlag(),
		},
		Action: dispatchLevers,
	}
}

func dispatchLevers(c *cli.Context) error {
	options, err := dispatchOptions(c)
	if err != nil {
		return err
	}
	d, err := newDispatcher(options)
	if err != nil {
		return err
	}
	var levers []*lever.Lever
	for _, ref := range c.Args().Slice() {
		l, err := lever.Find(".", ref)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(levers, func(other *lever.Lever) bool { return other.Dir == l.Dir }) {
			levers = append(levers, l)
		}
	}
	progress := term.StartProgress("dispatching")
	d.Progress = progress.Set
	result, err := d.Run(c.Context, levers)
	progress.Stop()
	if len(result.Levers) == 0 {
		return err
	}
	if err := cmp.Or(report(c, result), err); err != nil {
		return err
	}
	if result.Faulted() {
		if proposals, _ := dispatch.Proposals(d.Catalogue); len(proposals) > 0 {
			note("A failure recurs: `fulcrum antipattern list` proposes an entry for it.")
		}
	}
	if result.Verdict != dispatch.Accepted {
		return errFailed
	}
	return nil
}

func dispatchOptions(c *cli.Context) (dispatch.Options, error) {
	o := dispatch.Options{Worker: c.String("worker"), Lanes: c.Int("lanes"), Setup: c.String("setup")}
	switch {
	case os.Getenv(hooks.WorkerVariable) != "":
		return o, errors.New("a worker cannot dispatch: do the task yourself")
	case c.IsSet("lanes") && o.Lanes < 1:
		return o, errors.New("--lanes must be at least 1")
	case c.IsSet("type"):
		i, err := suggest.Exact("type", c.String("type"), spec.Types())
		if err != nil {
			return o, err
		}
		o.Type = spec.Types()[i]
	}
	return o, wantArgs(c, 1, many)
}

func newDispatcher(options dispatch.Options) (*dispatch.Dispatcher, error) {
	cfg, err := settings()
	if err != nil {
		return nil, err
	}
	return dispatch.New(cfg, options)
}
