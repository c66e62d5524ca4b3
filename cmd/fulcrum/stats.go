package main

import (
	"runtime/debug"
	"time"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/stats"
	"fulcrum/internal/term"
)

func statsCommand() *cli.Command {
	return &cli.Command{
		Name:        "stats",
		Usage:       "show prompts by route, how often routes were followed, and tokens by agent",
		Description: examples("fulcrum stats --since 7d"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "since", Usage: "start at `WHEN`: 12h, 7d, 2w, today, or a date", DefaultText: "all time"},
			jsonFlag(),
		},
		Action: func(c *cli.Context) error {
			var since time.Time
			err := wantArgs(c, 0, 0)
			if err == nil && c.IsSet("since") {
				since, err = stats.ParseSince(c.String("since"), time.Now())
			}
			if err != nil {
				return err
			}
			debug.SetMemoryLimit(80 << 20) // or the collector lets the heap double
			progress := term.StartProgress("reading the ledger and the transcripts")
			measured, err := stats.Gather(c.Context, since)
			progress.Stop()
			if err != nil {
				return err
			}
			return report(c, measured)
		},
	}
}
