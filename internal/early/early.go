// Package early answers hooks and draws the statusline before the rest of the
// program has started.
//
// Hosts run these two commands on every event, and they take less time than
// the command-line library and the shell parser take to initialise. Go
// initialises a package as soon as its imports are ready, in the order of
// their paths, so this one goes before those as long as nothing below it
// imports regexp, or any package with an init whose name sorts after it. A
// test holds that line.
package early

import (
	"os"
	"slices"

	"fulcrum/hooks"
	_ "fulcrum/internal/early/stack" // starts before everything else
	"fulcrum/internal/statusline"
)

// Pending is a hook call that needs a slow library, left for main to answer.
var Pending *hooks.Call

func init() {
	if len(os.Args) < 2 || slices.Contains(os.Args, "--help") || slices.Contains(os.Args, "-h") || slices.Contains(os.Args, "--generate-bash-completion") {
		return
	}
	switch args := os.Args[2:]; os.Args[1] {
	case "hook":
		if Pending = hooks.Read(args, os.Stdin); !Pending.NeedsParsers() {
			Pending.Answer(os.Stdout, hooks.Parsers{})
			os.Exit(0)
		}
	case "statusline":
		statusline.Run(args, os.Stdin, os.Stdout)
		os.Exit(0)
	}
}
