// Package card reads and writes Loop Cards: what to measure, how noisy it is,
// what counts as a win and what has been tried. It runs nothing and starts
// quickly, so that the command guard can read a card.
package card

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/config"
	"fulcrum/internal/state"
)

// MaxRuns is the most rounds of one measurement.
const MaxRuns = 10_000

// A Card is one file under Folder.
type Card struct {
	Name    string `toml:"-" json:"name"`
	Root    string `toml:"-" json:"-"` // the project's top folder
	Version int    `toml:"version" json:"version"`
	Terms
	Timeout config.Duration `toml:"timeout" json:"-"`
	Measured
	Tried []Trial `toml:"tried" json:"tried,omitempty"`
}

// Terms are what an arm is judged by.
type Terms struct {
	Command string   `toml:"command" json:"command"`
	Metric  string   `toml:"metric" json:"metric"`
	Better  string   `toml:"better" json:"better"`
	Bar     Percent  `toml:"bar" json:"bar"`
	Guard   string   `toml:"guard" json:"guard"`
	Setup   string   `toml:"setup" json:"setup,omitempty"`
	Dir     string   `toml:"dir" json:"dir,omitempty"` // where the commands run, under Root
	Protect []string `toml:"protect" json:"protect,omitempty"`
}

// The values of Metric and of Better.
const (
	Time   = "time"
	Output = "output"
	Lower  = "lower"
	Higher = "higher"
)

// Measured is what the baseline showed against itself.
type Measured struct {
	Date     string  `toml:"date" json:"date"`
	Commit   string  `toml:"commit" json:"commit"`
	Baseline float64 `toml:"baseline" json:"baseline"`
	Unit     string  `toml:"unit" json:"unit"`
	Noise    Percent `toml:"noise" json:"noise"`
	Runs     int     `toml:"runs" json:"runs"` // suggested for each arm
}

// A Trial is an arm that was not kept, or one that overturns such a record.
type Trial struct {
	Date    string `toml:"date" json:"date"`
	Ref     string `toml:"ref" json:"ref"`
	Idea    string `toml:"idea,omitempty" json:"idea,omitempty"`
	Verdict string `toml:"verdict" json:"verdict"`
	Reason  string `toml:"reason" json:"reason"`
	Runs    int    `toml:"runs" json:"runs"`
	Change  string `toml:"change" json:"change"` // a digest of its difference from the control
	Terms   string `toml:"terms" json:"terms"`   // a digest of the terms that it was judged by
}

// Commands returns every shell command that using the card runs.
func (t Terms) Commands() []string {
	return slices.DeleteFunc([]string{t.Setup, t.Guard, t.Command}, func(command string) bool { return command == "" })
}

// Digest changes when the terms do.
func (t Terms) Digest() string {
	return Digest(append([]string{t.Command, t.Metric, t.Better, t.Bar.exact(), t.Guard, t.Setup, t.Dir}, t.Protect...)...)
}

// Pin changes when the terms or the baseline's commit do.
func (c *Card) Pin() string { return Digest(c.Digest(), c.Commit) }

// Digest is a short stand-in for parts.
func Digest(parts ...string) string { return fmt.Sprintf("%012x", state.Hash(parts...)>>16) }

// Check returns the first thing that is wrong with the terms.
func (t Terms) Check() error {
	switch {
	case strings.TrimSpace(t.Command) == "":
		return errors.New("there is no command to measure")
	case t.Metric != Time && t.Metric != Output:
		return fmt.Errorf("unknown metric %q: choose %s or %s", t.Metric, Time, Output)
	case t.Better != Lower && t.Better != Higher:
		return fmt.Errorf("better is %q: choose %s or %s", t.Better, Lower, Higher)
	case t.Bar <= 0:
		return errors.New("the bar must be a gain above zero, such as 5%")
	case t.Bar >= 100 && t.Metric == Time && t.Better == Lower:
		return fmt.Errorf("no time can fall by %s: twice as fast is a bar of 50%%", t.Bar)
	}
	for _, path := range append([]string{t.Dir}, t.Protect...) {
		if path != "" && !filepath.IsLocal(path) {
			return fmt.Errorf("%q is outside the project", path)
		}
	}
	return nil
}

// A Percent is written with its sign, so that 0.5 is never taken for a half.
// In JSON it is a number.
type Percent float64

// ParsePercent reads text such as "5%" or "2,5 %".
func ParsePercent(text string) (Percent, error) {
	digits, signed := strings.CutSuffix(strings.TrimSpace(text), "%")
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
	if !signed || err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a percentage such as 5%%", text)
	}
	return Percent(value), nil
}

// UnmarshalTOML accepts what ParsePercent does.
func (p *Percent) UnmarshalTOML(value any) (err error) {
	*p, err = ParsePercent(fmt.Sprint(value))
	return err
}

// String rounds to three significant digits.
func (p Percent) String() string { return Percent(Round(float64(p), 3)).exact() }

func (p Percent) exact() string { return strconv.FormatFloat(float64(p), 'f', -1, 64) + "%" }

// Round keeps the given number of significant digits, and every whole one.
func Round(value float64, digits int) float64 {
	if math.Abs(value) >= math.Pow10(digits) {
		return math.Round(value)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return rounded + 0 // adding turns -0 into 0
}
