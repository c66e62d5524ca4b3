package review

import (
	"cmp"
	"slices"
	"sync"
)

const (
	// reach is how many lines apart two reviewers may place one fault.
	reach = 5
	// Two remarks match from this likeness up, less perLine for each line between them.
	threshold, perLine = 0.2, 0.03
)

// A Finding is one fault, in the words of the reviewer who rated it highest.
type Finding struct {
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Problem  string   `json:"problem"`
	Fix      string   `json:"fix,omitempty"`
	Workers  []string `json:"workers"`
	Agreed   bool     `json:"agreed"`
	Remarks  []Remark `json:"remarks"` // what each of them said
}

// agree groups the remarks that are about one fault, most severe first. The
// closest pairs join first and a group takes one remark from a worker, so that
// nobody agrees with themselves and neighbouring faults stay apart.
func agree(remarks []Remark) []Finding {
	groups, groupOf := make([][]Remark, len(remarks)), make([]int, len(remarks))
	for i, remark := range remarks {
		groups[i], groupOf[i] = []Remark{remark}, i
	}
	for _, p := range matches(remarks) {
		into, from := groupOf[p.first], groupOf[p.second]
		if !joinable(groups[into], groups[from]) {
			continue
		}
		groups[into], groups[from] = append(groups[into], groups[from]...), nil
		for i := range groupOf {
			if groupOf[i] == from {
				groupOf[i] = into
			}
		}
	}
	var findings []Finding
	for _, group := range groups {
		if group != nil {
			findings = append(findings, findingOf(group))
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.Severity.rank()-b.Severity.rank(), len(b.Workers)-len(a.Workers), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return findings
}

type pair struct {
	first, second int
	score         float64
}

// matches returns the pairs of remarks that are alike, the closest first.
func matches(remarks []Remark) []pair {
	var pairs []pair
	meanings, byFile := make([]func() meaning, len(remarks)), map[string][]int{}
	for i, remark := range remarks {
		meanings[i] = sync.OnceValue(func() meaning { return meaningOf(remark) }) // most have no neighbour to compare with
		for _, j := range byFile[remark.File] {
			if !compatible(remark, remarks[j]) {
				continue
			}
			if score := meanings[i]().likeness(meanings[j]()) - perLine*float64(distance(remark, remarks[j])); score >= threshold {
				pairs = append(pairs, pair{j, i, score})
			}
		}
		byFile[remark.File] = append(byFile[remark.File], i)
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	return pairs
}

// distance puts a remark on a whole file at the edge of every line's reach.
func distance(a, b Remark) int {
	if (a.Line == 0) != (b.Line == 0) {
		return reach
	}
	return max(a.Line-b.Line, b.Line-a.Line)
}

func compatible(a, b Remark) bool { return a.Worker != b.Worker && distance(a, b) <= reach }

func joinable(first, second []Remark) bool {
	return !slices.ContainsFunc(first, func(a Remark) bool {
		return slices.ContainsFunc(second, func(b Remark) bool { return !compatible(a, b) })
	})
}

func findingOf(group []Remark) Finding {
	slices.SortFunc(group, func(a, b Remark) int { return cmp.Compare(a.Worker, b.Worker) })
	lead := slices.MinFunc(group, func(a, b Remark) int { return a.Severity.rank() - b.Severity.rank() })
	f := Finding{Severity: lead.Severity, File: lead.File, Line: lead.Line, Problem: lead.Problem, Fix: lead.Fix, Agreed: len(group) > 1, Remarks: group}
	for _, remark := range group {
		f.Workers = append(f.Workers, remark.Worker)
	}
	return f
}
