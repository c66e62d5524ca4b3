package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	json "github.com/goccy/go-json"
	"github.com/urfave/cli/v2"

	"fulcrum/internal/files"
	"fulcrum/internal/prose"
	"fulcrum/internal/suggest"
	"fulcrum/internal/term"
	"fulcrum/router"
	"fulcrum/router/eval"
)

func routeCommand() *cli.Command {
	return &cli.Command{
		Name:      "route",
		Usage:     "show the route that a prompt gets",
		ArgsUsage: "PROMPT",
		Description: "A PROMPT of - is read from stdin.\n\n" + examples(
			`fulcrum route --explain "why is this test failing?"`,
			`fulcrum route --after debugger "nope"`,
			`echo '{"prompt": "revisa meu diff"}' | fulcrum route --jsonl`),
		Flags: []cli.Flag{
			switchFlag("explain", "show the words and signals that decided"),
			jsonFlag(),
			switchFlag("jsonl", `read {"prompt"} lines from stdin, and write a decision for each`),
			&cli.StringFlag{Name: "after", Usage: "the `ROUTE` of the conversation's last request"},
		},
		Action: runRoute,
	}
}

func runRoute(c *cli.Context) error {
	cfg, err := settings()
	if err != nil {
		return err
	}
	var previous router.Route
	if routes := cfg.Custom.Routes(); c.IsSet("after") {
		i, err := suggest.Exact("route", c.String("after"), router.Names(routes))
		if err != nil {
			return err
		}
		previous = routes[i]
	}
	r := cfg.Router()
	decide := func(prompt string) router.Explanation {
		if c.Bool("explain") {
			return r.Explain(prose.Parse(prompt), previous)
		}
		return router.Explanation{Decision: r.Route(prose.Parse(prompt), previous)}
	}
	if !cfg.Enabled {
		note("routing is off here (enabled = false): the hook would say nothing")
	}
	if c.Bool("jsonl") {
		return routeLines(c, decide)
	}
	prompt, err := promptArg(c)
	if err != nil {
		return err
	}
	return report(c, routed{decide(prompt), r})
}

func promptArg(c *cli.Context) (string, error) {
	prompt := strings.Join(c.Args().Slice(), " ")
	if err := wantArgs(c, 1, many); err != nil || prompt != "-" {
		return prompt, err
	}
	data, err := io.ReadAll(io.LimitReader(os.Stdin, files.MaxSize+1))
	if len(data) > files.MaxSize {
		return "", fmt.Errorf("the prompt is larger than the limit of %d MB", files.MaxSize>>20)
	}
	return files.Text(data), err
}

func routeLines(c *cli.Context, decide func(string) router.Explanation) error {
	if c.Args().Present() {
		return errors.New("--jsonl reads stdin: use `fulcrum route --jsonl < FILE`")
	}
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	return eval.EachPrompt(os.Stdin, func(prompt string) error { return out.Encode(decide(prompt)) })
}

// routed is a decision, with what it takes to put it in words.
type routed struct {
	router.Explanation
	router router.Router
}

func (r routed) Text(colors term.Colors) string {
	text := fmt.Sprintf("%s  %.2f  %s\n", colors.Paint(term.Bold, string(r.Route)), r.Confidence, r.outcome())
	if r.Rule != "" {
		text += "\ndecided by " + r.Rule + "\n"
	}
	if len(r.Chances) == 0 {
		return text
	}
	best, next := r.Chances[0], r.Chances[1]
	text += fmt.Sprintf("\n%s %.2f against %s %.2f:\n", best.Route, best.Chance, next.Route, next.Chance)
	const slight = 0.1
	var table term.Table
	rest := 0.0
	for _, e := range r.Evidence {
		if math.Abs(e.Weight) < slight {
			rest += e.Weight
			continue
		}
		if e.Concept != "" {
			e.Signals = append([]string{"concept " + e.Concept}, e.Signals...)
		}
		table.Add(fmt.Sprintf("  %+.2f", e.Weight), term.Line(e.Words, 40), colors.Paint(term.Dim, strings.Join(e.Signals, ", ")))
	}
	table.Add(fmt.Sprintf("  %+.2f", rest), "", colors.Paint(term.Dim, "everything else"))
	return text + table.String()
}

// outcome says what the hook does.
func (r routed) outcome() string {
	switch {
	case r.OptOut != "":
		return "not routed: " + r.OptOut
	case r.Route == router.Direct:
		return "the hook says nothing"
	case !r.Confident:
		return fmt.Sprintf("below the threshold of %v: the hook says nothing", r.router.Threshold)
	case r.Delegate:
		return "the hook delegates to " + cmp.Or(r.router.Custom.Agent(r.Route), string(r.Route))
	case r.Route == router.Plan:
		return "the hook suggests plan mode"
	}
	return "the main agent writes it, and the hook asks for a review"
}
