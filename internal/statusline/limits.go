package statusline

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"fulcrum/hooks"
	"fulcrum/internal/term"
)

const (
	barWidth = 5
	// leastForPace is the percentage below which one busy minute would set the pace.
	leastForPace = 10
)

func (v *view) fiveHour() string { return v.limit("5h", v.FiveHour) }

func (v *view) weekly() string { return v.limit("7d", v.Weekly) }

func (v *view) limit(title string, l *hooks.Limit) string {
	if l == nil {
		return ""
	}
	left, used := l.Resets.Sub(v.now), "?"
	// After the reset, the figure is that of a window that has ended.
	if l.Used != nil && (left > 0 || l.Resets.IsZero()) {
		used = v.Paint(heat(*l.Used), term.Bar(*l.Used/100, barWidth)+" "+percent(*l.Used))
	}
	if left <= 0 {
		return v.label(title) + used
	}
	return v.label(title) + used + " " + countdown(left)
}

// pace warns of the limit that will run out first.
func (v *view) pace() string {
	title, left := "5h", v.runsOut(v.FiveHour)
	if weekly := v.runsOut(v.Weekly); weekly > 0 && weekly < cmp.Or(left, math.MaxInt64) {
		title, left = "7d", weekly
	}
	if left == 0 {
		return ""
	}
	return v.Paint(term.Red, "⚠ "+title+" limit in "+countdown(left))
}

// runsOut returns how long a limit lasts at the mean pace of its window so far,
// or 0 if it lasts until the reset.
func (v *view) runsOut(l *hooks.Limit) time.Duration {
	if l == nil || l.Used == nil || *l.Used < leastForPace {
		return 0
	}
	left := l.Resets.Sub(v.now)
	if left <= 0 || left >= l.Window {
		return 0
	}
	lasts := time.Duration(float64(l.Window-left) * (100 - *l.Used) / *l.Used)
	if lasts.Round(time.Minute) >= left.Round(time.Minute) {
		return 0
	}
	return lasts
}

// heat colours a percentage as it is shown, so that 80% is never yellow.
func heat(used float64) term.Color {
	switch shown := math.Round(used); {
	case shown < 50:
		return term.Green
	case shown < 80:
		return term.Yellow
	}
	return term.Red
}

func percent(used float64) string { return strconv.Itoa(int(math.Round(used))) + "%" }

func countdown(left time.Duration) string {
	return term.Span(max(left.Round(time.Minute), time.Minute))
}
