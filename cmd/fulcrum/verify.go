package main

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/config"
	"fulcrum/internal/term"
	"fulcrum/internal/verify"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:  "verify",
		Usage: "run the project's checks and record the verdict for this tree",
		Description: "Runs each of [verify] commands in " + config.ProjectFile + ", or proposes some if there are none.\n\n" +
			examples("fulcrum verify", "fulcrum verify --json"),
		Flags:  []cli.Flag{jsonFlag()},
		Action: runVerify,
	}
}

func runVerify(c *cli.Context) error {
	cfg, err := settings()
	if err := cmp.Or(wantArgs(c, 0, 0), err); err != nil {
		return err
	}
	if len(cfg.Verify.Commands) == 0 {
		return proposeChecks(c, cfg.Root)
	}
	progress := term.StartProgress("reading the working tree")
	found, err := verify.Suite{Root: cfg.Root, Commands: cfg.Verify.Commands, Timeout: cfg.Verify.Timeout.Duration, Starting: progress.Set}.Run(c.Context)
	progress.Stop()
	if found.Checks == nil {
		return err
	}
	if len(found.Rewritten) > 0 {
		note("The checks rewrite %s, so they ran twice. Have git ignore what they generate.", term.Line(strings.Join(found.Rewritten, ", "), 200))
	}
	if err := cmp.Or(report(c, found), err); err != nil || found.Passed {
		return err
	}
	return errFailed
}

func proposeChecks(c *cli.Context, root string) error {
	proposal, file := verify.Proposal{Commands: append([]string{}, verify.Propose(root)...)}, filepath.Join(root, config.ProjectFile)
	if len(proposal.Commands) == 0 {
		note("Not verified: no checks are configured, and no manifest suggests any. List them in %s:\n[verify]\ncommands = [\"./run-tests\"]", file)
	} else {
		note("Not verified: no checks are configured. The project's manifests suggest adding this to %s:", file)
	}
	return cmp.Or(report(c, proposal), errFailed)
}
