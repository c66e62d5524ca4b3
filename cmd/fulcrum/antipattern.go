package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/config"
	"fulcrum/internal/dispatch"
	"fulcrum/internal/self"
	"fulcrum/internal/term"
	"fulcrum/internal/worker"
	"fulcrum/rules/antipattern"
)

func antipatternCommand() *cli.Command {
	const add = `fulcrum antipattern add haiku --symptom "invents flags" --cause "it guesses from similar tools" --countermeasure "Look a flag up before you use it."`
	model := &cli.StringFlag{Name: "model", Usage: "the `MODEL`, in place of the argument"}
	return &cli.Command{
		Name:        "antipattern",
		Usage:       "keep a catalogue of how each model fails, and what to tell it",
		Description: "A MODEL is a worker, a model's name or part of it, or one of small, mid, headless and all.\n\n" + examples("fulcrum antipattern list", add),
		Subcommands: []*cli.Command{
			{
				Name: "list", Usage: "show the entries, and propose new ones from the ledger", ArgsUsage: "[MODEL]",
				Description: examples("fulcrum antipattern list", "fulcrum antipattern list haiku --json"),
				Flags:       []cli.Flag{model, jsonFlag()},
				Action:      listAntipatterns,
			},
			{
				Name: "add", Usage: "add an entry", ArgsUsage: "MODEL",
				Description: examples(add),
				Flags: []cli.Flag{
					model,
					&cli.StringFlag{Name: "symptom", Usage: "what goes wrong, as `TEXT`"},
					&cli.StringFlag{Name: "cause", Usage: "why it does, as `TEXT`"},
					&cli.StringFlag{Name: "countermeasure", Usage: "the `TEXT` that the model is given"},
					&cli.StringFlag{Name: "date", Usage: "the `DAY` it was seen", DefaultText: "today"},
				},
				Action: addAntipattern,
			},
		},
	}
}

func addAntipattern(c *cli.Context) error {
	if err := wantArgs(c, 0, 1); err != nil {
		return err
	}
	added, err := antipattern.Add(config.Dir(), antipattern.Entry{
		Model: cmp.Or(c.String("model"), c.Args().First()), Date: antipattern.Day(c.String("date")),
		Symptom: c.String("symptom"), Cause: c.String("cause"), Countermeasure: c.String("countermeasure"),
	})
	switch {
	case err != nil:
		return err
	case added:
		fmt.Println("Added to", antipattern.Path(config.Dir()))
	default:
		fmt.Println("The catalogue has that entry already.")
	}
	return nil
}

type catalogue struct {
	Entries  antipattern.Catalogue `json:"entries"`
	Proposed []dispatch.Proposal   `json:"proposed"`
}

func listAntipatterns(c *cli.Context) error {
	if err := wantArgs(c, 0, 1); err != nil {
		return err
	}
	entries, err := antipattern.Load(config.Dir())
	if err != nil {
		return err
	}
	proposed, err := dispatch.Proposals(entries)
	if err != nil {
		return err
	}
	if name := cmp.Or(c.String("model"), c.Args().First()); name != "" {
		target := antipattern.Target{Model: name}
		if w, err := worker.All(config.User()).Find(name); err == nil {
			target = w.Target()
		}
		entries = entries.For(target)
		proposed = slices.DeleteFunc(proposed, func(p dispatch.Proposal) bool { return !target.Is(p.Model) })
	}
	return report(c, catalogue{entries, proposed})
}

func (c catalogue) Text(colors term.Colors) string {
	var paragraphs []string
	for _, e := range c.Entries {
		paragraphs = append(paragraphs, fmt.Sprintf("%s: %s (%s)\n  Cause: %s\n  Countermeasure: %s\n",
			colors.Paint(term.Bold, e.Model), e.Symptom, e.Date, e.Cause, e.Countermeasure))
	}
	for _, p := range c.Proposed {
		model := term.Clean(p.Model)
		paragraphs = append(paragraphs, fmt.Sprintf("%s for %s: %s (%d times, last on %s)\n  fulcrum antipattern add %s --symptom %s --cause %s --countermeasure %s\n",
			colors.Paint(term.Yellow, "Proposed"), model, p.Symptom, p.Count, p.Date,
			self.Quote(model), self.Quote(p.Symptom), self.Quote(p.Cause), self.Quote(p.Countermeasure)))
	}
	return cmp.Or(strings.Join(paragraphs, "\n"), "No entry applies to that model.\n")
}
