package main

import (
	"fmt"
	"os"
	"strings"

	json "github.com/goccy/go-json"
	"github.com/urfave/cli/v2"

	"fulcrum/internal/config"
	"fulcrum/internal/term"
)

// examples ends a command's help.
func examples(lines ...string) string {
	return "Example:\n  " + strings.Join(lines, "\n  ")
}

func jsonFlag() cli.Flag { return switchFlag("json", "print JSON") }

// switchFlag is a flag that takes no value.
func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

// A result is what a command reports: as JSON with --json, and otherwise as its Text.
type result interface {
	Text(term.Colors) string
}

func report(c *cli.Context, r result) error {
	if c.Bool("json") {
		return printJSON(r)
	}
	_, err := fmt.Print(r.Text(term.ColorsFor(os.Stdout)))
	return err
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// note prints a message that is not the command's result.
func note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, term.Clean(fmt.Sprintf(format, args...)))
}

// settings returns the config in force in the current folder. A hook makes do
// with a broken one; a command says what is wrong.
func settings() (*config.Config, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return config.LoadWithWorkers(dir)
}
