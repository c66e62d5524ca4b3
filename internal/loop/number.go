package loop

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"fulcrum/internal/term"
)

// A reading is one value of the metric.
type reading struct {
	value float64
	unit  string // as printed, such as "ms" or "ns/op"; empty for a bare number
	text  string // what it was read from
}

var errNoNumber = errors.New("printed no number")

// numeral matches digits with whatever may be written between and after them,
// and the words that stand where a number failed.
var numeral = sync.OnceValue(func() *regexp.Regexp {
	const digits = `(?:\d+(?:[.,_:'’\x{a0}\x{202f}]\d+)*|\.\d+)(?:[eE][-+]?\d+)?`
	return regexp.MustCompile(`([-−]?)((?:\d+[hm] ?)*)(` + digits + `)(?:[ \t\x{a0}]*(\pL+(?:/\pL+)?|%))?|\b(?:NaN|nan|Inf|inf|Infinity)\b`)
})

// lastNumber reads the last number in a command's output. Digits inside a word
// or a version, as in "p99" and "1.2.3", are not a number.
func lastNumber(output string) (reading, error) {
	const searched = 64 << 10
	output = term.Clean(strings.ReplaceAll(output[max(len(output)-searched, 0):], "\r", "\n"))
	for _, at := range slices.Backward(numeral().FindAllStringSubmatchIndex(output, -1)) {
		if at[2] < 0 {
			return reading{}, fmt.Errorf("printed %s for a number", output[at[0]:at[1]])
		}
		group := func(i int) string { return output[max(at[2*i], 0):max(at[2*i+1], 0)] }
		sign, larger, digits, unit := group(1), group(2), group(3), group(4)
		before, _ := utf8.DecodeLastRuneInString(output[:at[0]])
		joined := unicode.IsLetter(before) || unicode.IsDigit(before) || before == '_'
		if before == ',' { // a row of values, whose commas are no part of any
			digits = digits[strings.LastIndexByte(digits, ',')+1:]
		}
		value, ok := parseDigits(digits)
		switch {
		case !ok, joined && sign == "":
			continue
		case value > 1e100:
			return reading{}, fmt.Errorf("printed %s, which is too large", term.Line(digits, 20))
		}
		if _, known := sizeOf(unit); !known {
			unit = ""
		}
		if strings.Contains(digits, ":") {
			unit = "s"
		}
		if size, _ := sizeOf(unit); size.isTime {
			value += largerUnits(larger) / size.factor
		}
		if sign != "" && !joined { // in "10-20" it is a dash
			value = -value
		}
		return reading{value, unit, lineAround(output, at[0])}, nil
	}
	return reading{}, errNoNumber
}

// parseDigits reads "1,234.5", "1.234,5", "1_000", "12,5" and the clock time
// "1:02.5". One comma before exactly three digits parts thousands.
func parseDigits(digits string) (float64, bool) {
	if at := strings.LastIndexByte(digits, ':'); at >= 0 {
		minutes, _ := parseDigits(digits[:at])
		seconds, ok := parseDigits(digits[at+1:])
		return 60*minutes + seconds, ok
	}
	digits = strings.NewReplacer("_", "", "'", "", "’", "", "\u00a0", "", "\u202f", "").Replace(digits)
	switch {
	case grouped(digits, ",", "."):
		digits = strings.ReplaceAll(digits, ",", "")
	case grouped(digits, ".", ",") && strings.Count(digits, ".")+strings.Count(digits, ",") > 1:
		digits = strings.NewReplacer(".", "", ",", ".").Replace(digits)
	case strings.Count(digits, ",") == 1 && !strings.Contains(digits, "."):
		digits = strings.Replace(digits, ",", ".", 1)
	default: // any commas part a list
		digits = digits[strings.LastIndexByte(digits, ',')+1:]
	}
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

// grouped reports whether separator parts the whole digits into thousands.
func grouped(digits, separator, point string) bool {
	whole, fraction, _ := strings.Cut(digits, point)
	groups := strings.Split(whole, separator)
	last := len(groups) - 1
	return last > 0 && len(groups[0]) <= 3 && len(groups[last]) == 3 && !strings.HasPrefix(whole, "0") && !strings.ContainsAny(fraction, ".,") &&
		!slices.ContainsFunc(groups[1:last], func(group string) bool { return len(group) != 2 && len(group) != 3 }) // two in India
}

// largerUnits returns the seconds in the "1h2m" that starts "1h2m3.5s".
func largerUnits(text string) float64 {
	duration, _ := time.ParseDuration(strings.ReplaceAll(text, " ", "")) // none is zero
	return duration.Seconds()
}

func lineAround(text string, at int) string {
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:at], '\n')+1:], "\n")
	return term.Line(line, 80)
}

// A size is a unit in seconds, or else in ones.
type size struct {
	factor float64
	isTime bool
}

// sizeOf knows the units between which a tool may switch as its number grows.
func sizeOf(unit string) (s size, known bool) {
	unit, _, _ = strings.Cut(unit, "/")
	switch unit {
	case "ns":
		return size{1e-9, true}, true
	case "µs", "μs", "us":
		return size{1e-6, true}, true
	case "ms":
		return size{1e-3, true}, true
	case "s", "sec", "secs", "second", "seconds":
		return size{1, true}, true
	case "m", "min", "mins", "minute", "minutes":
		return size{60, true}, true
	case "h", "hour", "hours":
		return size{3600, true}, true
	case "B", "bytes", "%":
		return size{factor: 1}, true
	}
	prefix, binary := strings.CutSuffix(strings.TrimRight(unit, "Bb"), "i")
	power := float64(slices.Index([]string{"K", "M", "G", "T"}, strings.ToUpper(prefix)) + 1)
	if binary {
		return size{factor: math.Pow(1024, power)}, power > 0
	}
	return size{factor: math.Pow(1000, power)}, power > 0
}

// in converts the reading, so that "1.2s" is more than "900ms".
func (r reading) in(unit string) (float64, error) {
	from, _ := sizeOf(r.unit)
	to, _ := sizeOf(unit)
	if from.isTime != to.isTime {
		return 0, fmt.Errorf("printed %q, which does not convert to %s", r.text, cmp.Or(unit, "a plain number"))
	}
	return r.value * (from.factor / to.factor), nil
}
