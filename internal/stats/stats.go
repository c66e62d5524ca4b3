// Package stats adds up what Fulcrum did, from the ledger, and the tokens that
// agents used, from the hosts' transcripts. It estimates nothing.
package stats

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"fulcrum/internal/dispatch"
	"fulcrum/internal/ledger"
	"fulcrum/router"
)

// A Report is all that was measured in a period.
type Report struct {
	Since time.Time `json:"since,omitzero"`
	Routing
	Bytes  int      `json:"bytes_injected"`
	Routes []*Route `json:"routes"`

	Main      Tokens  `json:"main_tokens"`
	Subagents Tokens  `json:"subagent_tokens"`
	Agents    []Agent `json:"agents"`

	Workers dispatch.Evidence `json:"workers"`
	Days    []*Day            `json:"days"`
	Skipped Skipped           `json:"skipped"`
}

// Routing counts prompts.
type Routing struct {
	Prompts   int `json:"prompts"`
	Delegated int `json:"delegated"` // the hook named a sub-agent
	Followed  int `json:"followed"`  // and the main agent called it
}

// A Route is the prompts that took one route.
type Route struct {
	Name router.Route `json:"route"`
	Routing
}

// A Day is a date on the local calendar on which something happened.
type Day struct {
	Date string `json:"date"`
	Routing
	Bytes  int   `json:"bytes_injected"`
	Tokens int64 `json:"tokens"`
}

// Skipped counts what could not be read.
type Skipped struct {
	LedgerLines     int `json:"ledger_lines"`
	TranscriptLines int `json:"transcript_lines"`
	TranscriptFiles int `json:"transcript_files"`
}

// Gather measures the period from since, which may be zero, until now.
func Gather(ctx context.Context, since time.Time) (*Report, error) {
	workers, err := dispatch.ReadEvidence(since)
	if err != nil {
		return nil, err
	}
	r, days := &Report{Since: since, Workers: workers}, calendar{}
	if err := r.addActivity(days); err != nil {
		return nil, err
	}
	if err := r.addTokens(ctx, days); err != nil {
		return nil, err
	}
	r.Days = sorted(days, func(a, b *Day) int { return cmp.Compare(a.Date, b.Date) })
	return r, nil
}

func (r *Report) addActivity(days calendar) (err error) {
	routes := map[router.Route]*Route{}
	r.Skipped.LedgerLines, err = ledger.Read(ledger.ActivityKind, r.Since, func(a ledger.Activity) {
		day := days.on(dateOf(time.Unix(a.Time, 0)))
		r.Bytes += a.Bytes
		day.Bytes += a.Bytes
		name := cmp.Or(a.Route, a.Followed)
		if name == "" {
			return
		}
		if routes[name] == nil {
			routes[name] = &Route{Name: name}
		}
		r.count(a)
		day.count(a)
		routes[name].count(a)
	})
	r.Routes = sorted(routes, func(a, b *Route) int { return cmp.Or(b.Prompts-a.Prompts, cmp.Compare(a.Name, b.Name)) })
	return err
}

func (r *Routing) count(a ledger.Activity) {
	if a.Route != "" {
		r.Prompts++
	}
	if a.Delegated {
		r.Delegated++
	}
	if a.Followed != "" {
		r.Followed++
	}
}

// A date is a number of days since 1970 on the local calendar.
type date int32

const secondsADay = 24 * 60 * 60

func dateOf(t time.Time) date {
	_, offset := t.Local().Zone()
	return date((t.Unix() + int64(offset)) / secondsADay)
}

type calendar map[date]*Day

func (c calendar) on(d date) *Day {
	if c[d] == nil {
		c[d] = &Day{Date: time.Unix(int64(d)*secondsADay, 0).UTC().Format(time.DateOnly)}
	}
	return c[d]
}

// sorted is never nil, which JSON would write as null.
func sorted[K comparable, V any](m map[K]V, compare func(a, b V) int) []V {
	values := slices.AppendSeq([]V{}, maps.Values(m))
	slices.SortFunc(values, compare)
	return values
}
