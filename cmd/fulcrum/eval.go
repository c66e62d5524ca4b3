package main

import (
	"github.com/urfave/cli/v2"

	"fulcrum/internal/files"
	"fulcrum/internal/term"
	"fulcrum/router/eval"
)

func evalCommand() *cli.Command {
	return &cli.Command{
		Name:      "eval",
		Usage:     "score the router on labelled prompts",
		ArgsUsage: "FILE",
		Description: `Each line of FILE is {"prompt": ..., "route": ...}, with an optional "lang", and "also" for a second right answer.` +
			"\n\n" + examples("fulcrum eval prompts.jsonl"),
		Flags:  []cli.Flag{jsonFlag()},
		Action: runEval,
	}
}

func runEval(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	cfg, err := settings()
	if err != nil {
		return err
	}
	text, err := files.ReadText(c.Args().First())
	if err != nil {
		return err
	}
	rows, err := eval.Parse(c.Args().First(), text, cfg.Custom.Routes())
	if err != nil {
		return err
	}
	progress := term.StartProgress("routing")
	scored := eval.Run(cfg.Router(), rows)
	progress.Stop()
	return report(c, scored)
}
