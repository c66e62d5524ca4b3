package eval

import (
	"fulcrum/internal/prose"
	"fulcrum/router"
)

// A Report is how well a router did on labelled prompts.
type Report struct {
	Summary
	Threshold float64            `json:"threshold"`
	Languages map[string]Summary `json:"languages"`
	// Confusion counts rows by their label, then by the answer.
	Confusion   map[router.Route]map[router.Route]int `json:"confusion"`
	Calibration []Band                                `json:"calibration"`
	Misses      []Answer                              `json:"misses"`

	routes []router.Route
}

// A Summary scores a set of rows.
type Summary struct {
	Rows     int     `json:"rows"`
	Right    int     `json:"right"`
	Accuracy float64 `json:"accuracy"`
	// Delegation scores the answers that name a sub-agent, against the rows that belong to one.
	Delegation Score                  `json:"delegation"`
	Routes     map[router.Route]Score `json:"routes"`
}

// A Score is the precision and recall of one kind of answer. Either is 0 when it is of no rows.
type Score struct {
	Rows      int     `json:"rows"`    // that called for the answer
	Answers   int     `json:"answers"` // that were given
	Right     int     `json:"right"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
}

// A Band is the answers whose confidence is at least From, and below the next band's.
type Band struct {
	From       float64 `json:"from"`
	Rows       int     `json:"rows"`
	Confidence float64 `json:"confidence"` // their mean
	Accuracy   float64 `json:"accuracy"`
}

// An Answer is a row and what the router made of it.
type Answer struct {
	Row
	Got        router.Route `json:"got"`
	Delegate   bool         `json:"delegate"`
	Confidence float64      `json:"confidence"`
}

func (a Answer) right() bool { return a.Accepts(a.Got) }

// label is the route that the row counts under: its second one, if that was the answer.
func (a Answer) label() router.Route {
	if a.right() {
		return a.Got
	}
	return a.Route
}

// Run routes each row as the first prompt of a conversation.
func Run(r router.Router, rows []Row) Report {
	report := Report{
		Threshold: r.Threshold, routes: r.Custom.Routes(), Misses: []Answer{},
		Languages: map[string]Summary{}, Confusion: map[router.Route]map[router.Route]int{},
	}
	answers, byLanguage := make([]Answer, len(rows)), map[string][]Answer{}
	for i, row := range rows {
		d := r.Route(prose.Parse(row.Prompt), "")
		a := Answer{row, d.Route, d.Delegate, d.Confidence}
		answers[i] = a
		if a.Lang != "" {
			byLanguage[a.Lang] = append(byLanguage[a.Lang], a)
		}
		if report.Confusion[a.label()] == nil {
			report.Confusion[a.label()] = map[router.Route]int{}
		}
		report.Confusion[a.label()][a.Got]++
		if !a.right() {
			report.Misses = append(report.Misses, a)
		}
	}
	report.Summary, report.Calibration = summarise(r, answers), calibrate(answers)
	for language, answers := range byLanguage {
		report.Languages[language] = summarise(r, answers)
	}
	return report
}

func summarise(r router.Router, answers []Answer) Summary {
	s := Summary{Rows: len(answers), Routes: map[router.Route]Score{}}
	for _, route := range r.Custom.Routes() {
		s.Routes[route] = score(answers, func(a Answer) (called, given bool) { return a.label() == route, a.Got == route })
		s.Right += s.Routes[route].Right
	}
	s.Accuracy = ratio(s.Right, s.Rows)
	s.Delegation = score(answers, func(a Answer) (called, given bool) {
		return r.HasAgent(a.Route) || a.Delegate && a.right(), a.Delegate
	})
	return s
}

func score(answers []Answer, judge func(Answer) (called, given bool)) Score {
	var s Score
	for _, a := range answers {
		called, given := judge(a)
		s.Rows += count(called)
		s.Answers += count(given)
		s.Right += count(given && a.right())
	}
	s.Precision, s.Recall = ratio(s.Right, s.Answers), ratio(s.Right, s.Rows)
	return s
}

func calibrate(answers []Answer) []Band {
	var bands []Band
	below := 2.0
	for _, from := range []float64{0.9, 0.75, 0.6, 0.45, 0} {
		band, right := Band{From: from}, 0
		for _, a := range answers {
			if from <= a.Confidence && a.Confidence < below {
				band.Rows++
				band.Confidence += a.Confidence
				right += count(a.right())
			}
		}
		if below = from; band.Rows > 0 {
			band.Confidence, band.Accuracy = band.Confidence/float64(band.Rows), ratio(right, band.Rows)
			bands = append(bands, band)
		}
	}
	return bands
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
