package pr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/term"
)

// A Plan is an order in which to merge pull requests, and how far it has got.
type Plan struct {
	// Waves follow one another. Within one, none needs another or shares a file with it.
	Waves [][]*Entry `json:"waves"`
	// Held are left out, each for its Reason.
	Held []*Entry `json:"held"`
	// Cycles are rings in which each needs the next, and the last the first.
	Cycles [][]int `json:"cycles"`

	Merged []int `json:"merged"`
	// Stopped is the pull request at which landing ended early.
	Stopped *Report `json:"stopped,omitempty"`
}

// An Entry is a pull request in a plan.
type Entry struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	// Status is as it will be once those in After have landed, if nothing else changes.
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
	After  []Link `json:"after,omitempty"`

	held  bool
	files []string
}

// A Link is why one pull request follows another.
type Link struct {
	Number int    `json:"number"`
	Kind   Kind   `json:"kind"` // Stacked, Depends or Shares
	File   string `json:"file,omitempty"`
}

// Shares is the kind of link between pull requests that touch the same file.
const Shares Kind = "shares"

// arrange puts each entry in the first wave that it can join. Shared files only
// keep two apart, in whichever order, so they cannot make a cycle.
func arrange(entries []*Entry) *Plan {
	plan := &Plan{Waves: [][]*Entry{}, Held: []*Entry{}, Cycles: [][]int{}, Merged: []int{}}
	var left []*Entry
	for _, e := range entries {
		if e.held {
			plan.Held = append(plan.Held, e)
		} else {
			left = append(left, e)
		}
	}
	waveOf, lastToTouch := map[int]int{}, map[string]int{}
	for n := 1; ; n++ {
		var wave []*Entry
		left = slices.DeleteFunc(left, func(e *Entry) bool {
			if slices.ContainsFunc(e.After, func(l Link) bool { return waveOf[l.Number] == 0 || waveOf[l.Number] == n }) ||
				slices.ContainsFunc(e.files, func(file string) bool { return waveOf[lastToTouch[file]] == n }) {
				return false
			}
			for _, file := range e.files {
				if other := lastToTouch[file]; other != 0 && other != e.Number && !e.follows(other) {
					e.After = append(e.After, Link{other, Shares, file})
				}
				lastToTouch[file] = e.Number
			}
			wave, waveOf[e.Number] = append(wave, e), n
			return true
		})
		if wave == nil {
			break
		}
		plan.Waves = append(plan.Waves, wave)
	}

	stuck, inCycle := map[int]*Entry{}, map[int]bool{}
	for _, e := range left {
		stuck[e.Number] = e
	}
	for _, e := range left {
		if ring := ringFrom(e.Number, stuck); ring != nil && !inCycle[e.Number] {
			plan.Cycles = append(plan.Cycles, ring)
			for _, n := range ring {
				inCycle[n] = true
			}
		}
		unmet := e.After[slices.IndexFunc(e.After, func(l Link) bool { return waveOf[l.Number] == 0 })]
		e.Status, e.Reason = Blocked, fmt.Sprintf("this plan does not land #%d", unmet.Number)
		plan.Held = append(plan.Held, e)
	}
	slices.SortFunc(plan.Held, func(a, b *Entry) int { return cmp.Compare(a.Number, b.Number) })
	return plan
}

func (e *Entry) follows(number int) bool {
	return slices.ContainsFunc(e.After, func(l Link) bool { return l.Number == number })
}

// ringFrom returns a chain of links that leads from start back to it, or nil.
func ringFrom(start int, entries map[int]*Entry) []int {
	seen := map[int]bool{}
	var walk func(at int) []int
	walk = func(at int) []int {
		if seen[at] || entries[at] == nil {
			return nil
		}
		if seen[at] = true; entries[at].follows(start) {
			return []int{at}
		}
		for _, link := range entries[at].After {
			if rest := walk(link.Number); rest != nil {
				return append([]int{at}, rest...)
			}
		}
		return nil
	}
	return walk(start)
}

// Text draws the plan.
func (p *Plan) Text(colors term.Colors) string {
	var table term.Table
	add := func(heading string, entries []*Entry) {
		for _, e := range entries {
			table.Add(colors.Paint(term.Bold, heading), fmt.Sprint("#", e.Number), colors.Paint(e.Status.color(), string(e.Status)), term.Line(e.Title, 40), e.remarks())
			heading = ""
		}
	}
	for i, wave := range p.Waves {
		add(fmt.Sprint("wave ", i+1), wave)
	}
	add("held", p.Held)
	var out strings.Builder
	out.WriteString(cmp.Or(table.String(), "Nothing to land.\n"))
	for _, ring := range p.Cycles {
		out.WriteString(colors.Paint(term.Red, "cycle: "))
		for _, n := range ring {
			fmt.Fprintf(&out, "#%d -> ", n)
		}
		fmt.Fprintf(&out, "#%d\n", ring[0])
	}
	if p.Stopped != nil {
		out.WriteString("\n" + p.Stopped.Text(colors))
	}
	return out.String()
}

func (e *Entry) remarks() string {
	var remarks []string
	for _, l := range e.After {
		switch l.Kind {
		case Stacked:
			remarks = append(remarks, fmt.Sprintf("stacked on #%d", l.Number))
		case Depends:
			remarks = append(remarks, fmt.Sprintf("depends on #%d", l.Number))
		default:
			remarks = append(remarks, fmt.Sprintf("shares %s with #%d", l.File, l.Number))
		}
	}
	return term.Line(strings.Trim(some(remarks)+"; "+e.Reason, "; "), 2*textWidth)
}
