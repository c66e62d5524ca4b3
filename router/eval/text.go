package eval

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/term"
	"fulcrum/router"
)

// Text lays the report out for a terminal, with the totals first and the misses last.
func (r Report) Text(colors term.Colors) string {
	sections := []string{fmt.Sprintf("accuracy %s (%d of %d)\n", colors.Paint(term.Bold, percent(r.Right, r.Rows)), r.Right, r.Rows)}
	for _, table := range []term.Table{r.byLanguage(), r.byRoute(), r.confusion(), r.calibration(), r.misses()} {
		if heading, rows, _ := strings.Cut(table.String(), "\n"); rows != "" {
			sections = append(sections, colors.Paint(term.Dim, heading)+"\n"+rows)
		}
	}
	return strings.Join(sections, "\n")
}

// summaries returns the summary of all rows, then of each language, with their names.
func (r Report) summaries() (names []string, summaries []Summary) {
	names, summaries = []string{"all"}, []Summary{r.Summary}
	for _, language := range slices.Sorted(maps.Keys(r.Languages)) {
		names, summaries = append(names, term.Line(language, 12)), append(summaries, r.Languages[language])
	}
	return names, summaries
}

func (r Report) byLanguage() term.Table {
	table := term.Table{{"language", "rows", "accuracy", "delegated", "precision", "recall"}}
	names, summaries := r.summaries()
	for i, s := range summaries {
		d := s.Delegation
		table.Add(names[i], strconv.Itoa(s.Rows), percent(s.Right, s.Rows), strconv.Itoa(d.Answers), percent(d.Right, d.Answers), percent(d.Right, d.Rows))
	}
	return table
}

func (r Report) byRoute() term.Table {
	table := term.Table{{"route", "rows", "precision", "recall"}}
	names, summaries := r.summaries()
	for _, language := range names[1:] {
		table[0] = append(table[0], language+" precision", language+" recall")
	}
	for _, route := range r.routes {
		cells := []string{string(route), strconv.Itoa(r.Routes[route].Rows)}
		for _, summary := range summaries {
			s := summary.Routes[route]
			cells = append(cells, percent(s.Right, s.Answers), percent(s.Right, s.Rows))
		}
		table.Add(cells...)
	}
	return table
}

func (r Report) confusion() term.Table {
	table := term.Table{append([]string{`confusion: label \ answer`}, router.Names(r.routes)...)}
	for _, label := range r.routes {
		cells := []string{string(label)}
		for _, got := range r.routes {
			cells = append(cells, strconv.Itoa(r.Confusion[label][got]))
		}
		table.Add(cells...)
	}
	return table
}

func (r Report) calibration() term.Table {
	table := term.Table{{"confidence", "rows", "mean", "accuracy"}}
	for _, band := range r.Calibration {
		table.Add(fmt.Sprintf("from %.2f", band.From), strconv.Itoa(band.Rows), fmt.Sprintf("%.2f", band.Confidence), fmt.Sprintf("%.1f%%", 100*band.Accuracy))
	}
	return table
}

func (r Report) misses() term.Table {
	table := term.Table{{"misses: line", "label", "answer", "confidence", "prompt"}}
	for _, m := range r.Misses {
		table.Add(strconv.Itoa(m.Line), string(m.Route), string(m.Got), fmt.Sprintf("%.2f", m.Confidence), term.Line(m.Prompt, 70))
	}
	return table
}

func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*ratio(part, whole))
}
