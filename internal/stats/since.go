package stats

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// ParseSince reads the start of a period: a length such as 12h, 7d or 2w, a
// local date with or without a time, an RFC 3339 time, "today" or "yesterday".
func ParseSince(text string, now time.Time) (time.Time, error) {
	since, ok := parseTime(strings.TrimSpace(text), now)
	switch {
	case !ok:
		return since, fmt.Errorf("--since %q is not a length such as 12h, 7d or 2w, or a date such as %s", text, now.Format(time.DateOnly))
	case since.Year() < 1970:
		return time.Time{}, nil
	}
	return since.Truncate(time.Second), nil
}

func parseTime(text string, now time.Time) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02 15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return t, true
		}
	}
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	for daysAgo, word := range []string{"today", "yesterday"} {
		if text == word {
			return time.Date(now.Year(), now.Month(), now.Day()-daysAgo, 0, 0, 0, 0, now.Location()), true
		}
	}
	for unit, days := range map[string]int{"d": 1, "day": 1, "days": 1, "w": 7, "week": 7, "weeks": 7} {
		number, found := strings.CutSuffix(text, unit)
		if n, err := strconv.ParseUint(number, 10, 20); found && err == nil {
			return now.AddDate(0, 0, -int(n)*days), true
		}
	}
	length, err := time.ParseDuration(text)
	return now.Add(-length), err == nil && length > 0
}
