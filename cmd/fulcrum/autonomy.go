package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"fulcrum/hooks"
	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/lever"
	"fulcrum/internal/loop/card"
	"fulcrum/internal/term"
	"fulcrum/rules"
	"fulcrum/rules/guard"
)

func autonomyCommand() *cli.Command {
	return &cli.Command{
		Name:        "autonomy",
		Usage:       "show or set what the agent may do unasked, from L0 (read) to L5 (release)",
		ArgsUsage:   "[LEVEL]",
		Description: examples("fulcrum autonomy", "fulcrum autonomy L3"),
		Flags:       []cli.Flag{jsonFlag()},
		Action:      runAutonomy,
	}
}

func runAutonomy(c *cli.Context) error {
	if err := wantArgs(c, 0, 1); err != nil {
		return err
	}
	if c.Args().Present() {
		var level rules.Level
		if err := level.UnmarshalText([]byte(c.Args().First())); err != nil {
			return err
		}
		if err := config.Set(config.UserFile(), "autonomy.level", config.Literal(string(level))); err != nil {
			return err
		}
		note("Set your level to %s in %s.", level, files.Short(config.UserFile()))
	}
	cfg, problems := settings()
	if cfg == nil {
		return problems
	}
	a := cfg.Autonomy
	if err := report(c, autonomyReport{a.Level, config.User().Autonomy.Level, a.Cap, append([]string{}, a.Paths...), append([]string{}, a.CapPaths...)}); err != nil {
		return err
	}
	return problems
}

type autonomyReport struct {
	Level    rules.Level `json:"level"`
	User     rules.Level `json:"user"`
	Cap      rules.Level `json:"cap"`
	Paths    []string    `json:"paths"`
	CapPaths []string    `json:"cap_paths"`
}

func (r autonomyReport) Text(colors term.Colors) string {
	heading := "Autonomy is " + colors.Paint(term.Bold, string(r.Level))
	if r.User > r.Level {
		heading += fmt.Sprintf(": your level is %s, and this project's %s caps it", r.User, config.ProjectFile)
	}
	lines := []string{heading + ". The agent may:"}
	for _, level := range rules.Levels() {
		if level <= r.Level {
			lines = append(lines, fmt.Sprintf("  %s  %s", level, level.Meaning()))
		}
	}
	if r.Level == rules.L3 {
		lines = append(lines, term.Clean(r.granted()))
	}
	return strings.Join(lines, "\n") + "\n"
}

func (r autonomyReport) granted() string {
	if len(r.Paths) == 0 {
		return `No paths are granted yet: fulcrum config set autonomy.paths '["docs/**"]'`
	}
	text := "Granted paths: " + strings.Join(r.Paths, ", ")
	if len(r.CapPaths) > 0 {
		text += ", within the project's " + strings.Join(r.CapPaths, ", ")
	}
	return text
}

func judge() hooks.Judge {
	return guard.Judge{
		Protected: hooks.Protected(),
		Level:     sync.OnceValue(func() rules.Level { return config.User().Autonomy.Level }),
		Behind:    commandsBehind,
	}.Acts
}

// commandsBehind returns the shell commands that one of ours would run, and where.
func commandsBehind(command, name, dir string) (root string, scripts []string) {
	switch command {
	case "verify":
		cfg := config.Load(dir)
		return cfg.Root, cfg.Verify.Commands
	case "loop":
		c, err := card.Load(dir, name)
		if err != nil {
			return "", nil // nor can the command run it
		}
		return filepath.Join(c.Root, c.Dir), c.Commands()
	}
	return lever.Commands(dir, name)
}
