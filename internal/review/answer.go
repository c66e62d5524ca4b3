package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"fulcrum/internal/prose"
	"fulcrum/internal/term"
)

// maxFindings is the most that one answer may hold.
const maxFindings = 500

// A Severity is how much a finding matters.
type Severity string

// The severities.
const (
	Critical Severity = "critical"
	Major    Severity = "major"
	Minor    Severity = "minor"
)

// rank is lowest for the most severe.
func (s Severity) rank() int { return slices.Index([]Severity{Critical, Major, Minor}, s) }

// A Remark is one reviewer's finding.
type Remark struct {
	Worker   string   `json:"worker"`
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	Line     int      `json:"line"` // 0 is the file as a whole
	Kind     string   `json:"kind,omitempty"`
	Problem  string   `json:"problem"`
	Fix      string   `json:"fix,omitempty"`

	keywords string
	code     string // the lines around the place
}

var errNoFindings = errors.New("gave no list of findings")

// listStart matches up to the list that was asked for, or one that stands alone.
var listStart = pattern("(?im)\"(?:findings|issues)\"\\s*:\\s*\\[|(?:^|```(?:json)?)\\s*\\[")

// parseAnswer reads the findings in an answer, whatever prose or fences are
// around them. A review is clean only if it says so: anything else is an error.
func parseAnswer(answer string) ([]Remark, error) {
	remarks, err := parseList(answer)
	if err != nil && !errors.Is(err, errNoFindings) {
		return nil, err
	}
	if len(remarks) == 0 {
		remarks = parseLines(answer)
	}
	switch {
	case len(remarks) == 0 && (err == nil || cleanVerdict().MatchString(answer) && !numberedPlace().MatchString(answer)):
		return nil, nil
	case len(remarks) == 0:
		return nil, err
	case len(remarks) > maxFindings:
		return nil, fmt.Errorf("gave %d findings, and the limit is %d", len(remarks), maxFindings)
	}
	const longest = 600
	for i := range remarks {
		r := &remarks[i]
		r.Problem, r.Fix, r.keywords = term.Line(r.Problem, longest), term.Line(r.Fix, longest), term.Line(r.keywords, longest)
	}
	if remarks = slices.DeleteFunc(remarks, func(r Remark) bool { return r.Problem == "" }); len(remarks) == 0 {
		return nil, errors.New("gave findings that name no problem")
	}
	return remarks, nil
}

// parseList reads a JSON list of findings. The last list that says anything
// counts, and a broken one spoils those before it.
func parseList(answer string) (remarks []Remark, err error) {
	const mostLists = 20
	starts := listStart().FindAllStringIndex(answer, -1)
	var entries []map[string]any
	err = errNoFindings
	for _, at := range starts[max(len(starts)-mostLists, 0):] {
		var list []map[string]any
		text, named := answer[at[1]-1:], answer[at[0]] == '"'
		broken := json.NewDecoder(strings.NewReader(text)).Decode(&list) != nil
		switch {
		case broken && named:
			err = errors.New("gave a list of findings that is cut short or malformed")
		case broken:
		case len(list) > 0:
			entries, err = list, nil
		case named || strings.Trim(text, "[]` \r\n") == "":
			err = nil
		}
	}
	for _, entry := range entries {
		remarks = append(remarks, remarkOf(entry))
	}
	return remarks, err
}

// remarkOf also takes the keys and forms that models slip into.
func remarkOf(entry map[string]any) Remark {
	fields := map[string]string{}
	for key, value := range entry {
		switch key = strings.ToLower(key); value := value.(type) {
		case string:
			fields[key] = strings.TrimSpace(value)
		case float64:
			fields[key] = fmt.Sprintf("%.0f", value)
		case []any:
			fields[key] = strings.Trim(fmt.Sprint(value), "[]")
		}
	}
	file, line := cmp.Or(fields["file"], fields["path"], fields["location"]), cmp.Or(fields["line"], fields["start_line"], fields["lines"])
	if name, number, _ := strings.Cut(file, ":"); lineNumber(number) > 0 {
		file, line = name, cmp.Or(line, number)
	}
	var problem []string
	for key := range strings.FieldsSeq("title summary problem issue finding message comment text description detail body") {
		if fields[key] != "" {
			problem = append(problem, fields[key])
		}
	}
	return Remark{
		Severity: cmp.Or(severityOf(fields["severity"]), Major),
		File:     file,
		Line:     lineNumber(line),
		Kind:     term.Line(strings.ToLower(cmp.Or(fields["kind"], fields["category"])), 20),
		Problem:  strings.Join(problem, ": "),
		Fix:      cmp.Or(fields["fix"], fields["suggestion"]),
		keywords: fields["keywords"],
	}
}

// lineNumber reads "12-14" as 12, and no number as the whole file.
func lineNumber(text string) (line int) {
	_, _ = fmt.Sscanf(strings.TrimLeft(text, "L~ "), "%d", &line)
	return line
}

// severityOf returns "" for a word that is no severity.
func severityOf(word string) Severity {
	switch prose.Fold(word) {
	case "critical", "blocker", "blocking", "fatal", "p0", "critico", "critica":
		return Critical
	case "major", "high", "medium", "moderate", "important", "grave", "alta", "alto", "media", "medio":
		return Major
	case "minor", "low", "nit", "info", "trivial", "suggestion", "p3", "menor", "baixa", "baixo":
		return Minor
	}
	return ""
}
