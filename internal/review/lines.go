package review

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	json "github.com/goccy/go-json"

	"fulcrum/internal/prose"
)

var (
	// numberedPlace is `a b.go:3`, a.go:3-5, a.go#L3 or a.go, line 3.
	numberedPlace = pattern("\\(?(?:`(?P<file>[^`\\s][^`]*?):L?(?P<line>\\d+)[-–:\\d]*`" +
		"|`?(?P<file>[\\pL\\pN_./\\\\-]*\\pL\\w*)`?(?::L?|#L|(?:,| at| na)? \\(?lin(?:e|ha)s? )(?P<line>\\d+)(?:[-–:]L?\\d+)*`?)\\)?")
	wholeFile    = pattern("^`(?P<file>[^`]+)`")
	firstWord    = pattern("^[^\\pL`]*(\\pL+)[])*_]*")
	fixLabel     = pattern(`(?i)(?:^|\s)(?:suggested )?(?:fix|correção):`)
	cleanVerdict = pattern(`(?im)^\W*verdict\W+ship\W*$|\A\W*no (?:findings|issues|problems)(?: found)?\W*\z`)
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

const (
	// marks is what Markdown and punctuation put between the parts of a line.
	marks = " \t-–—•*#>|:"
	// logLevels are severities in JSON, but at the start of a line they are a log's.
	logLevels = "info fatal"
)

// parseLines reads findings that take a line each: a JSON object, or the
// reviewer persona's form in any Markdown.
//
//	SEVERITY `file:line` the problem. Fix: the change.
//
// The severity may be a heading instead, and the text may follow on later
// lines. Without a severity a line is no finding: a stack trace has places too.
func parseLines(answer string) (remarks []Remark) {
	var section Severity
	for line := range strings.Lines(strings.ReplaceAll(answer, "**", "")) {
		line = strings.TrimSpace(line)
		var object map[string]any
		if strings.HasPrefix(line, "{") && json.Unmarshal([]byte(line), &object) == nil {
			if r := remarkOf(object); r.File != "" {
				remarks = append(remarks, r)
			}
			continue
		}
		switch r := parseLine(line); {
		case r.File != "" && cmp.Or(r.Severity, section) != "":
			r.Severity = cmp.Or(r.Severity, section)
			remarks = append(remarks, r)
		case strings.HasPrefix(line, "#"), r.Severity != "" && len(prose.Words(r.Problem)) < 2:
			section = r.Severity
		case len(remarks) > 0:
			last := &remarks[len(remarks)-1]
			last.Problem, last.Fix = cmp.Or(last.Problem, r.Problem), cmp.Or(last.Fix, r.Fix)
		}
	}
	return remarks
}

func parseLine(text string) (r Remark) {
	r.File, r.Line, text = cutPlace(numberedPlace(), text)
	if first := firstWord().FindStringSubmatch(text); first != nil && severityOf(first[1]) != "" && !prose.Among(strings.ToLower(first[1]), logLevels) {
		r.Severity, text = severityOf(first[1]), strings.TrimLeft(text[len(first[0]):], marks)
		if r.File == "" {
			r.File, r.Line, text = cutPlace(wholeFile(), text)
		}
	}
	parts := append(fixLabel().Split(text, 2), "")
	r.Problem, r.Fix = strings.Trim(parts[0], marks), strings.Trim(parts[1], marks)
	return r
}

// cutPlace takes the first place out of text. Without one, file is empty.
func cutPlace(place *regexp.Regexp, text string) (file string, line int, rest string) {
	at := place.FindStringSubmatchIndex(text)
	if at == nil {
		return "", 0, text
	}
	group := func(name string) string { return string(place.ExpandString(nil, name, text, at)) }
	return group("$file"), lineNumber(group("$line")), text[:at[0]] + text[at[1]:]
}
