// Package worker finds and runs headless agents.
package worker

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"fulcrum"
	"fulcrum/internal/config"
	"fulcrum/internal/suggest"
	"fulcrum/rules/antipattern"
)

// A Worker is an agent CLI that reads its prompt on stdin.
type Worker struct {
	Name string
	config.Worker
	// Preset means that it is as Fulcrum ships it: the user has not asked for it.
	Preset bool
}

// MarshalText is the worker's name: its command may hold a secret.
func (w Worker) MarshalText() ([]byte, error) { return []byte(w.Name), nil }

// Target describes the worker to the catalogue of anti-patterns.
func (w Worker) Target() antipattern.Target {
	return antipattern.Target{Model: w.Model, Worker: w.Name, Tier: w.Tier}
}

// A Pool is workers, cheapest first.
type Pool []Worker

// All returns every worker in the settings, whether or not it can run here.
func All(cfg *config.Config) Pool {
	var shipped struct{ Workers map[string]config.Worker }
	_, _ = toml.Decode(fulcrum.Defaults, &shipped) // it is embedded, and tested
	var all Pool
	for name, settings := range cfg.Workers {
		preset := shipped.Workers[name]
		w := Worker{Name: name, Worker: settings, Preset: reflect.DeepEqual(settings, preset)}
		if slices.Equal(w.ReadOnly, preset.ReadOnly) && program(w.Command) != program(preset.Command) {
			w.ReadOnly = nil // another program has taken the preset's name
		}
		w.Tier = max(w.Tier, 1)
		w.Command, w.ReadOnly = w.expand(w.Command, cfg.Root), w.expand(w.ReadOnly, cfg.Root)
		all = append(all, w)
	}
	slices.SortFunc(all, func(a, b Worker) int { return cmp.Or(cmp.Compare(a.Tier, b.Tier), cmp.Compare(a.Name, b.Name)) })
	return all
}

// Available returns the workers that may run without being named: the user's
// own if they have any, and otherwise the presets. A worker whose program is
// missing is left out, and none at all is an error.
func Available(cfg *config.Config) (Pool, error) {
	pool := All(cfg)
	own := slices.ContainsFunc(pool, func(w Worker) bool { return !w.Preset })
	var missing []error
	pool = slices.DeleteFunc(pool, func(w Worker) bool {
		if own && w.Preset {
			return true
		}
		err := w.check()
		missing = append(missing, err)
		return err != nil
	})
	switch {
	case len(pool) > 0:
		return pool, nil
	case own:
		return nil, errors.Join(missing...)
	}
	return nil, fmt.Errorf("no worker can run here: install claude, gemini, codex or copilot, or add a [workers.NAME] table to %s", cmp.Or(config.UserFile(), "your config"))
}

// Named returns the worker that the user asked for, if it can run here.
func Named(cfg *config.Config, name string) (Worker, error) {
	w, err := All(cfg).Find(name)
	if err != nil {
		return w, err
	}
	return w, w.check()
}

// Find returns the worker of that name, in any letter case.
func (p Pool) Find(name string) (Worker, error) {
	names := make([]string, len(p))
	for i, w := range p {
		names[i] = w.Name
	}
	i, err := suggest.Exact("worker", name, names)
	if err != nil {
		return Worker{}, err
	}
	return p[i], nil
}

func (w Worker) check() error {
	if program(w.Command) == "" {
		return fmt.Errorf("worker %s has no command: set workers.%[1]s.command", w.Name)
	}
	if _, err := exec.LookPath(w.Command[0]); err != nil {
		return fmt.Errorf("worker %s cannot run %s: %w", w.Name, w.Command[0], errors.Unwrap(err))
	}
	return nil
}

// expand fills in the model and the home folder, and anchors a program given by
// a relative path to the project, so that it is the same program in every worktree.
func (w Worker) expand(command []string, root string) []string {
	command = fill(command, "{model}", w.Model)
	for i, arg := range command {
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(arg, "~/") {
			command[i] = filepath.Join(home, arg[1:])
		}
	}
	if path := program(command); strings.ContainsAny(path, `/\`) && !filepath.IsAbs(path) {
		command[0] = filepath.Join(root, path)
	}
	return command
}

func fill(command []string, placeholder, value string) []string {
	command = slices.Clone(command)
	for i, arg := range command {
		command[i] = strings.ReplaceAll(arg, placeholder, value)
	}
	return command
}

func program(command []string) string {
	if len(command) == 0 {
		return ""
	}
	return command[0]
}
