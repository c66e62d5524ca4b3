package automate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// shortestGap is the least that GitHub allows between scheduled runs.
const shortestGap = 5 * time.Minute

// parseSchedule returns the cron expression for a schedule's name, or checks one.
func parseSchedule(text string) (string, error) {
	// The named ones avoid the top of the hour, when GitHub delays and drops runs.
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "hourly":
		return "17 * * * *", nil
	case "daily":
		return "17 6 * * *", nil
	case "weekly":
		return "17 6 * * 1", nil
	case "monthly":
		return "17 6 1 * *", nil
	}
	fields := strings.Fields(strings.ToUpper(text))
	expression := strings.Join(fields, " ")
	malformed := fmt.Errorf(`%q is not a schedule: give hourly, daily, weekly, monthly or five cron fields in UTC, such as "30 5 * * 1-5"`, text)
	// The library also takes forms that GitHub does not.
	if len(fields) != 5 || strings.Trim(expression, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ*,-/ ") != "" {
		return "", malformed
	}
	schedule, err := cron.ParseStandard(expression)
	if err != nil {
		return "", fmt.Errorf("%w (%w)", malformed, err)
	}
	at := schedule.Next(time.Unix(0, 0).UTC())
	if at.IsZero() {
		return "", fmt.Errorf("the schedule %q names a day that never comes", expression)
	}
	for range 24 * 60 * time.Minute / shortestGap {
		next := schedule.Next(at)
		if !next.IsZero() && next.Sub(at) < shortestGap {
			return "", fmt.Errorf("the schedule %q is too frequent: GitHub wants 5 minutes between runs", expression)
		}
		at = next
	}
	return expression, nil
}

// reschedule returns a workflow's lines with the given schedule, or with none.
// It edits lines rather than a syntax tree so that all else stays as it was.
func reschedule(lines []string, expression string) ([]string, bool) {
	on := slices.IndexFunc(lines, func(line string) bool { return opens(line, "on") && indentOf(line) == "" })
	if on < 0 {
		return nil, false
	}
	indent := "  "
	for at, end := on+1, blockEnd(lines, on); at < end; at++ {
		if line := lines[at]; !isBlank(line) {
			if indent = indentOf(line); opens(line, "schedule") {
				lines = slices.Delete(slices.Clone(lines), at, blockEnd(lines, at))
				break
			}
			at = blockEnd(lines, at) - 1
		}
	}
	if expression == "" {
		return lines, true
	}
	end := blockEnd(lines, on)
	return slices.Concat(lines[:end], []string{indent + "schedule:", indent + indent + `- cron: "` + expression + `"`}, lines[end:]), true
}

// opens reports whether line is a key whose value is on the lines below.
func opens(line, key string) bool {
	name, rest, found := strings.Cut(line, ":")
	return found && strings.Trim(name, ` "'`) == key && isBlank(rest)
}

// blockEnd returns the index after the last line that belongs to the key at start.
func blockEnd(lines []string, start int) int {
	indent, end := indentOf(lines[start]), start+1
	for at := end; at < len(lines); at++ {
		switch line := lines[at]; {
		case isBlank(line):
		case strings.HasPrefix(line, indent+" "), strings.HasPrefix(line, indent+"- "):
			end = at + 1
		default:
			return end
		}
	}
	return end
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

func isBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}
