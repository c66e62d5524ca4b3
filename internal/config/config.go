// Package config resolves the settings in force: the defaults, then the
// user's file, then the project's.
package config

import (
	"errors"
	"fmt"
	"time"

	"fulcrum/compress"
	"fulcrum/internal/suggest"
	"fulcrum/router"
	"fulcrum/rules"
)

// Config is the settings in force. config.toml documents each key.
type Config struct {
	Enabled    bool                         `toml:"enabled"`
	Routing    Routing                      `toml:"routing"`
	Routes     map[router.Route]router.Rule `toml:"routes" json:"-"`
	Replies    Replies                      `toml:"replies"`
	Plan       Plan                         `toml:"plan"`
	Rules      Rules                        `toml:"rules"`
	Models     map[string]map[string]string `toml:"models"` // by host, then persona
	Statusline Statusline                   `toml:"statusline"`
	Verify     Verify                       `toml:"verify"`
	Autonomy   Autonomy                     `toml:"autonomy"`
	Dispatch   Dispatch                     `toml:"dispatch"`
	Workers    map[string]Worker            `toml:"workers" json:"-"` // not from Load: no hook runs one

	// Root is the project's top folder.
	Root string `toml:"-" json:"-"`
	// Custom is Routes and the user's language tables, compiled.
	Custom router.Custom `toml:"-" json:"-"`
	// Problems says what was left out of the files, and why.
	Problems []string `toml:"-"`
}

// Router returns the router that these settings describe.
func (c *Config) Router() router.Router {
	return router.Router{Threshold: c.Routing.Threshold, Custom: c.Custom}
}

// Err returns the problems as one error, for commands that must not guess.
func (c *Config) Err() error {
	var errs []error
	for _, problem := range c.Problems {
		errs = append(errs, errors.New(problem))
	}
	return errors.Join(errs...)
}

// Routing is the [routing] table.
type Routing struct {
	Threshold float64 `toml:"threshold"`
	Follow    Follow  `toml:"follow"`
}

// Replies is the [replies] table.
type Replies struct {
	Main      compress.Level `toml:"main"`
	Subagents compress.Level `toml:"subagents"`
}

// Plan is the [plan] table.
type Plan struct {
	Commit bool `toml:"commit"`
}

// Rules is the [rules] table.
type Rules struct {
	Extra []string `toml:"extra"`
}

// Statusline is the [statusline] table.
type Statusline struct {
	Segments []string `toml:"segments"`
}

// Verify is the [verify] table.
type Verify struct {
	Commands []string `toml:"commands"`
	Timeout  Duration `toml:"timeout"`
}

// Autonomy is the user's [autonomy] table, within the project's.
type Autonomy struct {
	// Level is the lower of the user's level and Cap.
	Level rules.Level `toml:"level"`
	Paths []string    `toml:"paths"`
	// Cap is the project's level, or L5.
	Cap rules.Level `toml:"-"`
	// CapPaths is the project's paths. With any, a granted path must be among them too.
	CapPaths []string `toml:"-"`
}

// Dispatch is the [dispatch] table.
type Dispatch struct {
	Lanes   int      `toml:"lanes"`
	Timeout Duration `toml:"timeout"`
}

// Worker is a [workers.NAME] table: a headless agent that reads its prompt on stdin.
type Worker struct {
	Command  []string `toml:"command"`
	ReadOnly []string `toml:"read_only"` // the command for reviews
	Tier     int      `toml:"tier"`
	Model    string   `toml:"model"`
}

// Follow is what happens when the main agent does a routed job itself.
type Follow string

// The values of routing.follow.
const (
	Advise  Follow = "advise"
	Enforce Follow = "enforce"
	Observe Follow = "off"
)

// UnmarshalText accepts a value in any letter case.
func (f *Follow) UnmarshalText(text []byte) error {
	names := []string{string(Advise), string(Enforce), string(Observe)}
	i, err := suggest.Exact("value", string(text), names)
	*f = Follow(names[i])
	return err
}

// A Duration is written with its unit, so that 600 is never taken for nanoseconds.
type Duration struct{ time.Duration }

// UnmarshalText accepts a positive duration such as "90s".
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(text)); err != nil || d.Duration <= 0 {
		return fmt.Errorf(`%q is not a duration such as "90s" or "10m"`, text)
	}
	return nil
}
