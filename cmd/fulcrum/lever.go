package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
	"fulcrum/internal/lever"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

func leverCommand() *cli.Command {
	return &cli.Command{
		Name:        "lever",
		Usage:       "take a task through plan, do, check and act",
		Description: "An ID is a lever's number or a fragment of its slug.\n\n" + examples(`fulcrum lever new "Add rate limiting"`, "fulcrum lever advance rate"),
		Subcommands: []*cli.Command{
			{
				Name: "init", Usage: "prepare this repository for levers",
				Description: examples("fulcrum lever init"),
				Action:      initLevers,
			},
			{
				Name: "new", Usage: "start a lever", ArgsUsage: "TITLE",
				Description: examples(`fulcrum lever new "Add rate limiting" --brief "At most five logins a minute."`),
				Flags:       []cli.Flag{&cli.StringFlag{Name: "brief", Usage: "the `TEXT` of the Brief"}, jsonFlag()},
				Action:      newLever,
			},
			{
				Name: "status", Usage: "list the levers, or show one", ArgsUsage: "[ID]",
				Description: examples("fulcrum lever status", "fulcrum lever status 3 --json"),
				Flags:       []cli.Flag{jsonFlag()},
				Action:      leverStatus,
			},
			{
				Name: "advance", Usage: "do the mechanical part of a step, and say what comes next", ArgsUsage: "ID",
				Description: examples("fulcrum lever advance 3", "fulcrum lever advance 3 --resume"),
				Flags:       []cli.Flag{switchFlag("resume", "lift a pause and open a new window of the budget"), jsonFlag()},
				Action:      advanceLever,
			},
			leverVerb("confirm", "ID CRITERION [REMARK]", "pass a visual or manual criterion; for the user", "3 C2", judgeCriterion(true)),
			leverVerb("reject", "ID CRITERION [REASON]", "fail a visual or manual criterion; for the user", `3 C2 "the button is cut off"`, judgeCriterion(false)),
			leverVerb("ask", "ID QUESTION", "pause until the user answers", `3 "Per address, or per account?"`, askUser,
				switchFlag("blocked", "it is an obstacle that the user must remove")),
			leverVerb("decide", "ID DECISION", "record a choice and its reason", `3 "Counted in memory: there is one server"`, withText((*lever.Lever).Decide)),
			leverVerb("hint", "ID HINT", "record a lesson for the act step", `3 "New routes need the limiter attached"`, withText((*lever.Lever).Hint)),
			leverVerb("replan", "ID [REASON]", "send a lever back to plan, where its criteria can change", `3 "C2 tests the wrong route"`, withText((*lever.Lever).Replan)),
			leverVerb("cancel", "ID [REASON]", "end a lever and keep its folder", `3 "the proxy does this now"`, withText((*lever.Lever).Cancel)),
			steerCommand(),
		},
	}
}

func initLevers(c *cli.Context) error {
	if err := wantArgs(c, 0, 0); err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	written, err := lever.Init(c.Context, dir)
	for _, name := range written {
		fmt.Println("wrote", name)
	}
	if err == nil {
		fmt.Println("Ready. Start a lever with /lever-new in your agent, or `fulcrum lever new TITLE`.")
	}
	return err
}

func newLever(c *cli.Context) error {
	if err := wantArgs(c, 1, many); err != nil {
		return err
	}
	l, err := lever.Create(".", lever.Draft{Title: wordsFrom(c, 0), Brief: c.String("brief")})
	if err != nil {
		return err
	}
	return report(c, l.Report("", nil))
}

func leverStatus(c *cli.Context) error {
	if err := wantArgs(c, 0, 1); err != nil {
		return err
	}
	if c.Args().Present() {
		l, err := lever.Find(".", c.Args().First())
		if err != nil {
			return err
		}
		return report(c, l.Status())
	}
	debug.SetGCPercent(400) // parsing makes much garbage and keeps almost none
	rows, err := lever.List(".")
	if err != nil {
		return err
	}
	return errors.Join(report(c, rows), rows.Err())
}

func advanceLever(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	cfg, err := settings()
	if err != nil {
		return err
	}
	l, err := lever.Find(".", c.Args().First())
	if err == nil && c.Bool("resume") {
		err = l.Resume()
	}
	if err != nil {
		return err
	}
	from, progress := l.Step, term.StartProgress("advancing "+l.Name())
	results, err := l.Advance(c.Context, lever.Runner{
		Timeout:  cfg.Verify.Timeout.Duration,
		Starting: func(point record.Point) { progress.Set(point.ID + " " + point.Description) },
	})
	progress.Stop()
	if err != nil {
		return err
	}
	if err := report(c, l.Report(from, results)); err != nil || !lever.Failed(results) && l.Pause != record.Blocked {
		return err
	}
	return errFailed
}

// A leverChange is what a leverVerb does.
type leverChange func(*cli.Context, *lever.Lever) error

// leverVerb is a command that changes the lever named by its first argument.
// Its last argument is text, which needs no quotes.
func leverVerb(name, args, usage, example string, change leverChange, flags ...cli.Flag) *cli.Command {
	return &cli.Command{
		Name: name, Usage: usage, ArgsUsage: args,
		Description: examples("fulcrum lever " + name + " " + example),
		Flags:       append(flags, jsonFlag()),
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, len(strings.Fields(args))-strings.Count(args, "["), many); err != nil {
				return err
			}
			l, err := lever.Find(".", c.Args().First())
			if err != nil {
				return err
			}
			from := l.Step
			if err := change(c, l); err != nil {
				return err
			}
			return report(c, l.Report(from, nil))
		},
	}
}

func withText(change func(*lever.Lever, string) error) leverChange {
	return func(c *cli.Context, l *lever.Lever) error { return change(l, wordsFrom(c, 1)) }
}

func judgeCriterion(confirmed bool) leverChange {
	return func(c *cli.Context, l *lever.Lever) error {
		if os.Getenv(hooks.WorkerVariable) != "" {
			return errors.New("only the user can confirm or reject a criterion, and this is a worker")
		}
		return l.Judge(c.Args().Get(1), confirmed, wordsFrom(c, 2))
	}
}

func askUser(c *cli.Context, l *lever.Lever) error {
	if c.Bool("blocked") {
		return l.Ask(record.Blocked, wordsFrom(c, 1))
	}
	return l.Ask(record.Ask, wordsFrom(c, 1))
}

func wordsFrom(c *cli.Context, first int) string { return strings.Join(c.Args().Slice()[first:], " ") }
