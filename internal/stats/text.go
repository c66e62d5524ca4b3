package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/term"
)

const (
	barWidth  = 12
	nameWidth = 36
	// trendDays is how many days the terminal shows. JSON has them all.
	trendDays = 14
)

// Text draws the report for a terminal.
func (r *Report) Text(c term.Colors) string {
	sections := []string{r.routes(c), r.tokens(c), r.workers(), r.trend(c), r.Skipped.text(c)}
	if !r.Since.IsZero() {
		sections[0] = c.Paint(term.Dim, "Since "+r.Since.Local().Format("2006-01-02 15:04")) + "\n" + sections[0]
	}
	return strings.Join(slices.DeleteFunc(sections, func(s string) bool { return s == "" }), "\n")
}

func (r *Report) routes(c term.Colors) string {
	if r.Prompts == 0 {
		return "No prompts seen. `fulcrum doctor` shows whether the hooks fire.\n"
	}
	table := term.Table{{"ROUTE", "PROMPTS", "", "FOLLOWED"}}
	for _, route := range r.Routes {
		table.Add(term.Line(string(route.Name), nameWidth), strconv.Itoa(route.Prompts), bar(c, route.Prompts, r.Prompts), route.following())
	}
	table.Add(c.Paint(term.Bold, "all"), strconv.Itoa(r.Prompts), "", r.following())
	return table.String() + fmt.Sprintf("Bytes injected: %d in all, %d a prompt.\n", r.Bytes, r.Bytes/r.Prompts)
}

func (r Routing) following() string {
	if r.Delegated == 0 {
		return ""
	}
	// A period can begin between a prompt and the call that follows it.
	followed := min(r.Followed, r.Delegated)
	return fmt.Sprintf("%d of %d (%s)", followed, r.Delegated, share(followed, r.Delegated))
}

func (r *Report) tokens(c term.Colors) string {
	all := r.Main.Total + r.Subagents.Total
	if all == 0 {
		return "No tokens found in the hosts' transcripts.\n"
	}
	table := term.Table{{"HOST", "AGENT", "MODEL", "INPUT", "CACHED", "OUTPUT"}}
	for _, a := range r.Agents {
		table.Add(a.Host, term.Line(a.Name, nameWidth), term.Line(cmp.Or(a.Model, "unknown"), nameWidth),
			short(a.Input), short(a.Cached), short(a.Output), bar(c, a.Total, all))
	}
	return table.String() + fmt.Sprintf("Tokens: main agent %s (%s), sub-agents %s (%s).\n",
		short(r.Main.Total), share(r.Main.Total, all), short(r.Subagents.Total), share(r.Subagents.Total, all))
}

func (r *Report) workers() string {
	if len(r.Workers) == 0 {
		return ""
	}
	return r.Workers.Table().String()
}

func (r *Report) trend(c term.Colors) string {
	days := r.Days[max(len(r.Days)-trendDays, 0):]
	if len(days) == 0 {
		return ""
	}
	var peak Day
	for _, day := range days {
		peak.Prompts, peak.Tokens = max(peak.Prompts, day.Prompts), max(peak.Tokens, day.Tokens)
	}
	table := term.Table{{"DAY", "PROMPTS", "", "TOKENS", "", "FOLLOWED"}}
	for _, day := range days {
		table.Add(day.Date, strconv.Itoa(day.Prompts), bar(c, day.Prompts, peak.Prompts), short(day.Tokens), bar(c, day.Tokens, peak.Tokens), day.following())
	}
	return table.String()
}

func (s Skipped) text(c term.Colors) string {
	if s == (Skipped{}) {
		return ""
	}
	return c.Paint(term.Yellow, fmt.Sprintf("Skipped as torn or unknown: ledger lines %d, transcript lines %d, files %d.",
		s.LedgerLines, s.TranscriptLines, s.TranscriptFiles)) + "\n"
}

func bar[N int | int64](c term.Colors, part, whole N) string {
	return c.Paint(term.Cyan, term.Bar(float64(part)/float64(max(whole, 1)), barWidth))
}

func share[N int | int64](part, whole N) string {
	return fmt.Sprintf("%.0f%%", 100*float64(part)/float64(whole))
}

// short writes a count in at most six characters: 950, 12.4k, 3.0M.
func short(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	scaled, units := float64(n)/1000, "kMBT"
	for scaled >= 999.95 && len(units) > 1 {
		scaled, units = scaled/1000, units[1:]
	}
	return fmt.Sprintf("%.1f%c", scaled, units[0])
}
