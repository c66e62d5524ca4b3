package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves a command's flags before its arguments, because the library
// takes a flag that follows an argument for another argument.
func flagsFirst(commands []*cli.Command, args []string) []string {
	var command *cli.Command
	at := 1
	for ; at < len(args); at++ {
		i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(args[at]) })
		if i < 0 {
			break
		}
		command, commands = commands[i], commands[i].Subcommands
	}
	if command == nil || args[len(args)-1] == "--generate-bash-completion" {
		return args
	}
	sorted := slices.Clone(args[:at])
	var plain []string
	for ; at < len(args); at++ {
		arg := args[at]
		name, _, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case arg == "--":
			plain, at = append(plain, args[at+1:]...), len(args)
		case arg == "--help", arg == "-h":
			return append(sorted, arg)
		case !strings.HasPrefix(arg, "-") || name == "" || strings.ContainsAny(name, " \n"):
			plain = append(plain, arg)
		case joined || !takesValue(command, name):
			sorted = append(sorted, arg)
		case at+1 == len(args):
			return append(sorted, arg) // the library says that the value is missing
		default:
			sorted, at = append(sorted, arg, args[at+1]), at+1
		}
	}
	if len(plain) == 0 {
		return sorted
	}
	return slices.Concat(sorted, []string{"--"}, plain)
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		described, ok := flag.(cli.DocGenerationFlag)
		return ok && described.TakesValue() && slices.Contains(flag.Names(), name)
	})
}

// many is the most arguments of a command that takes any number.
const many = 1 << 30

// wantArgs refuses a command line with too few or too many arguments.
func wantArgs(c *cli.Context, least, most int) error {
	switch n := c.NArg(); {
	case n < least:
		return fmt.Errorf("missing argument: usage is `%s %s`", c.Command.HelpName, c.Command.ArgsUsage)
	case n > most:
		return fmt.Errorf("unexpected argument %q: see `%s --help`", c.Args().Get(most), c.Command.HelpName)
	}
	return nil
}
