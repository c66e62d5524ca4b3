// Package eval scores the router on labelled prompts.
package eval

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"fulcrum/internal/files"
	"fulcrum/internal/suggest"
	"fulcrum/router"
)

var errNoPrompt = errors.New(`no "prompt"`)

// A Row is a labelled prompt.
type Row struct {
	Prompt string       `json:"prompt"`
	Route  router.Route `json:"route"`
	Also   router.Route `json:"also,omitempty"` // a second route that is just as right
	Lang   string       `json:"lang,omitempty"`
	Line   int          `json:"line"`
}

// Accepts reports whether route is a right answer.
func (r Row) Accepts(route router.Route) bool { return route == r.Route || route == r.Also }

// Parse reads a file of JSON lines, or of the corpus's lines of ROUTE[/ALSO],
// a tab and the prompt. Those take their language from a name such as pt-games.tsv.
func Parse(name, text string, routes []router.Route) ([]Row, error) {
	var rows []Row
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		row, err := parseRow(name, line)
		if err == nil {
			err = row.Check(routes)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		row.Line = number
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no rows", name)
	}
	return rows, nil
}

func parseRow(name, line string) (row Row, err error) {
	if strings.HasPrefix(line, "{") {
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			return row, fmt.Errorf("bad JSON: %w", err)
		}
		return row, nil
	}
	labels, prompt, ok := strings.Cut(line, "\t")
	if !ok {
		return row, errors.New(`want {"prompt": ..., "route": ...}, or a route, a tab and a prompt`)
	}
	route, also, _ := strings.Cut(labels, "/")
	row = Row{Prompt: unescape(prompt), Route: router.Route(route), Also: router.Route(also)}
	if lang, _, ok := strings.Cut(filepath.Base(name), "-"); ok && len(lang) == 2 {
		row.Lang = lang
	}
	return row, nil
}

func unescape(prompt string) string {
	parts := strings.Split(prompt, `\\`)
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(part, `\n`, "\n")
	}
	return strings.Join(parts, `\`)
}

// Check folds the case of the labels and reports what is missing or unknown.
func (r *Row) Check(routes []router.Route) error {
	if r.Prompt == "" {
		return errNoPrompt
	}
	if r.Route == "" {
		return errors.New(`no "route"`)
	}
	r.Route, r.Also, r.Lang = fold(r.Route), fold(r.Also), fold(r.Lang)
	for _, route := range []router.Route{r.Route, cmp.Or(r.Also, r.Route)} {
		if !slices.Contains(routes, route) {
			return suggest.Unknown("route", string(route), router.Names(routes))
		}
	}
	return nil
}

func fold[S ~string](s S) S { return S(strings.ToLower(strings.TrimSpace(string(s)))) }

// EachPrompt visits the prompt of each JSON line as soon as that line is read.
func EachPrompt(r io.Reader, visit func(prompt string) error) error {
	lines := bufio.NewScanner(files.NewTextReader(r))
	lines.Buffer(nil, files.MaxSize)
	number := 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		var row struct {
			Prompt *string `json:"prompt"`
		}
		if err := json.Unmarshal(line, &row); err != nil || row.Prompt == nil {
			return fmt.Errorf(`line %d: want {"prompt": "..."}: %w`, number, cmp.Or(err, errNoPrompt))
		}
		if err := visit(*row.Prompt); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: longer than the limit of %d MB", number, files.MaxSize>>20)
	}
	return lines.Err()
}
