package loop

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"fulcrum/internal/loop/card"
	"fulcrum/internal/term"
)

// Text shows the card and whether its bar can be measured.
func (b *Baseline) Text(colors term.Colors) string {
	const width = 100
	metric := "wall time"
	if b.Metric == card.Output {
		metric = fmt.Sprintf("the last number printed, as in %q", b.ReadFrom)
	}
	var table term.Table
	table.Add("card", b.File)
	table.Add("metric", fmt.Sprintf("%s; %s is better", metric, b.Better))
	table.Add("baseline", quantity(b.Baseline, b.Unit))
	table.Add("noise", b.Noise.String())
	table.Add("bar", b.Bar.String())
	table.Add("guard", cmp.Or(term.Line(b.Guard, width), "none: an arm that breaks the work can still win"))
	if len(b.Protect) > 0 {
		table.Add("protect", term.Line(strings.Join(b.Protect, ", "), width))
	}
	table.Add("runs", fmt.Sprintf("%d of each arm", b.Runs))
	table.Add("verifier", b.Verifier)
	if !b.InsideNoise {
		return table.String()
	}
	warning := fmt.Sprintf("The bar of %s is inside the noise of %s: one run proves nothing, and %d runs of each arm are needed.", b.Bar, b.Noise, b.Runs)
	if b.Runs > maxUnasked {
		warning += "\nRaise the bar, quieten the machine, or measure something steadier, such as a count."
	}
	return table.String() + "\n" + colors.Paint(term.Yellow, warning) + "\n"
}

// Text shows a row for each arm with a plot of its interval, and then the reasons.
func (r *Report) Text(colors term.Colors) string {
	const nameWidth = 28
	var table term.Table
	var reasons strings.Builder
	axis := r.axis()
	table.Add("arm", "median", "gain", "interval", axis.labels(), "verdict")
	if r.Control.Median != nil {
		table.Add("control ("+term.Line(r.Control.Ref, nameWidth)+")", quantity(*r.Control.Median, r.Unit))
	}
	for _, arm := range r.Arms {
		color := map[Verdict]term.Color{Keep: term.Green, Drop: term.Red, Inconclusive: term.Yellow}[arm.Verdict]
		name, verdict := term.Line(arm.name(), nameWidth), colors.Paint(color, string(arm.Verdict))
		if g := arm.Gain; g != nil {
			table.Add(name, quantity(*arm.Median, r.Unit), signed(g.Median), g.interval(), colors.Paint(color, axis.plot(*g)), verdict)
		} else {
			table.Add(name, "-", "-", "-", "", verdict)
		}
		reasons.WriteString(arm.explain())
	}
	text := table.String() + "\n" + reasons.String()
	if r.Control.Median != nil {
		text += colors.Paint(term.Dim, fmt.Sprintf("%d runs each, %s intervals; │ is no gain and ┊ is the bar.", r.Runs, r.Confidence)) + "\n"
	}
	if r.Combined != nil {
		text += "\nThe winners together:\n\n" + r.Combined.Text(colors)
	}
	return text
}

func (a *Arm) explain() string {
	line := a.name() + ": " + a.Reason
	if a.Commit != "" && a.name() != a.Ref {
		line += " (" + a.Ref + ")"
	}
	line = term.Line(line, 400) + "\n"
	for output := range strings.Lines(term.Clean(a.Output)) {
		line += "    " + strings.TrimRight(output, "\n") + "\n"
	}
	return line
}

// An axis places gains in the columns of a plot.
type axis struct{ low, high, bar card.Percent }

const plotWidth = 21

// axis spans zero, the bar and every interval.
func (r *Report) axis() axis {
	a := axis{high: r.Bar, bar: r.Bar}
	for _, arm := range r.Arms {
		if arm.Gain != nil {
			a.low, a.high = min(a.low, arm.Gain.Low), max(a.high, arm.Gain.High)
		}
	}
	return a
}

func (a axis) column(gain card.Percent) int {
	return int(math.Round(float64((gain - a.low) / (a.high - a.low) * (plotWidth - 1))))
}

func (a axis) labels() string {
	return fmt.Sprintf("%-*s%s", plotWidth-len("better"), "worse", "better")
}

func (a axis) plot(g Gain) string {
	cells := []rune(strings.Repeat(" ", plotWidth))
	cells[a.column(a.bar)], cells[a.column(0)] = '┊', '│'
	for i := a.column(g.Low); i <= a.column(g.High); i++ {
		if cells[i] == '│' {
			cells[i] = '┼'
		} else {
			cells[i] = '─'
		}
	}
	cells[a.column(g.Median)] = '●'
	return string(cells)
}

func (g Gain) interval() string { return signed(g.Low) + " to " + signed(g.High) }

// signed has one decimal, or as many as show a small gain's sign to be earned.
func signed(gain card.Percent) string {
	switch size := math.Abs(float64(gain)); {
	case size == 0:
		return "0%"
	case size < 0.1:
		return fmt.Sprintf("%+.1g%%", float64(gain))
	}
	return fmt.Sprintf("%+.1f%%", float64(gain))
}

func quantity(value float64, unit string) string {
	value = card.Round(value, 4)
	if unit == "s" && math.Abs(value) < 1e9 {
		return time.Duration(math.Round(value * float64(time.Second))).String()
	}
	return strings.TrimSpace(strconv.FormatFloat(value, 'f', -1, 64) + " " + unit)
}
