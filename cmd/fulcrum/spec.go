package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/dispatch"
	"fulcrum/internal/lever"
	"fulcrum/internal/spec"
)

func specCommand() *cli.Command {
	return &cli.Command{
		Name:        "spec",
		Usage:       "compile a lever into the prompt that a worker would get",
		ArgsUsage:   "ID",
		Description: examples("fulcrum spec 3", "fulcrum spec rate_limit --worker claude-cheap"),
		Flags:       []cli.Flag{&cli.StringFlag{Name: "worker", Usage: "write it for the worker `NAME`"}, jsonFlag()},
		Action:      printSpec,
	}
}

func printSpec(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	d, err := newDispatcher(dispatch.Options{Worker: c.String("worker")})
	if err != nil {
		return err
	}
	l, err := lever.Find(".", c.Args().First())
	if err != nil {
		return err
	}
	plan, err := d.Plan(c.Context, l)
	if err == nil {
		err = plan.Spec.Err()
	}
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(struct {
			dispatch.Plan
			Files  []spec.File `json:"files,omitempty"`
			Prompt string      `json:"prompt"`
		}{plan, plan.Spec.Files, d.Prompt(plan)})
	}
	_, err = fmt.Print(d.Prompt(plan))
	if plan.Split != nil {
		note("%s", plan.Split)
	}
	return err
}
