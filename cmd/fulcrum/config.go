package main

import (
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/install"
)

func configCommand() *cli.Command {
	project := switchFlag("project", "use this project's "+config.ProjectFile+", and not your own settings")
	return &cli.Command{
		Name:        "config",
		Usage:       "show the settings in force and where each comes from",
		Description: examples("fulcrum config", "fulcrum config init", "fulcrum config set replies.main full"),
		Flags:       []cli.Flag{jsonFlag()},
		Action:      showConfig,
		Subcommands: []*cli.Command{{
			Name:        "init",
			Usage:       "write a starter file with every setting commented out",
			Description: examples("fulcrum config init --project"),
			Flags:       []cli.Flag{project},
			Action:      initConfig,
		}, {
			Name:         "set",
			Usage:        "change one setting, and keep the rest of the file as it is",
			ArgsUsage:    "KEY VALUE",
			Description:  examples("fulcrum config set routing.follow enforce", `fulcrum config set --project verify.commands '["go vet ./...", "go test ./..."]'`),
			Flags:        []cli.Flag{project},
			BashComplete: offer(configKeys),
			Action:       setConfig,
		}},
	}
}

func showConfig(c *cli.Context) error {
	if c.Args().Present() {
		return showHelp(c)
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	cfg, settings := config.Explain(dir)
	if err := report(c, settings); err != nil {
		return err
	}
	return cfg.Err()
}

// configFile returns the file that a command edits, and the project's root if it is the project's.
func configFile(c *cli.Context) (path, project string, err error) {
	if !c.Bool("project") {
		return config.UserFile(), "", nil
	}
	dir, err := os.Getwd()
	project = config.Root(dir)
	return filepath.Join(project, config.ProjectFile), project, err
}

func initConfig(c *cli.Context) error {
	if err := wantArgs(c, 0, 0); err != nil {
		return err
	}
	path, _, err := configFile(c)
	if err == nil {
		err = config.Init(path)
	}
	if err == nil {
		note("Wrote %s.", files.Short(path))
	}
	return err
}

func configKeys(c *cli.Context) (keys []string) {
	if c.Args().Present() {
		return nil
	}
	_, settings := config.Explain(".")
	for _, setting := range settings {
		keys = append(keys, setting.Key)
	}
	return keys
}

func setConfig(c *cli.Context) error {
	if err := wantArgs(c, 2, 2); err != nil {
		return err
	}
	path, project, err := configFile(c)
	if err != nil {
		return err
	}
	key := c.Args().Get(0)
	value := config.AsLiteral(key, c.Args().Get(1))
	if err := config.Set(path, key, value); err != nil {
		return err
	}
	note("Set %s = %s in %s.", key, value, files.Short(path))
	_, err = install.Refresh(project)
	return err
}
