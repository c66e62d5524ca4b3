package dispatch

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"fulcrum/internal/ledger"
	"fulcrum/internal/lever"
	"fulcrum/rules/antipattern"
)

// A Fault is the way in which an attempt went wrong.
type Fault string

// An attempt has the first of these that fits it.
const (
	Tampered  Fault = "tampered"
	TimedOut  Fault = "timed_out"
	Crashed   Fault = "crashed"
	Idle      Fault = "changed_nothing"
	Regressed Fault = "regressed"
	Partial   Fault = "partial"
	Wrong     Fault = "wrong"
)

func (a Attempt) diagnose(previous Attempt) Fault {
	failed := a.failed()
	passedBefore := func(now lever.Result) bool {
		return slices.ContainsFunc(previous.Results, func(then lever.Result) bool { return then.ID == now.ID && then.OK() })
	}
	switch {
	case len(a.Restored) > 0:
		return Tampered
	case len(failed) == 0:
		return ""
	case a.Failure != "":
		return cmp.Or(a.Fault, Crashed)
	case len(a.Changed) == 0:
		return Idle
	case slices.ContainsFunc(failed, passedBefore):
		return Regressed
	case len(failed) < len(a.Results):
		return Partial
	}
	return Wrong
}

// entry returns a first draft for the catalogue.
func (f Fault) entry(model string) antipattern.Entry {
	draft := map[Fault][3]string{
		Tampered:  {"edits the checks", "it takes a passing check for the goal", "If a check seems wrong, say so and leave it as it is."},
		TimedOut:  {"runs out of time", "it explores too widely, or waits for a command that never ends", "Start with the files named. Run no server, watcher or interactive command."},
		Crashed:   {"ends with an error", "a limit of its host, such as context, quota or login", "Keep reads and command output short, and save each edit as you go."},
		Idle:      {"ends without changing a file", "it describes the work in place of doing it", "Make your first edit before you write any explanation."},
		Regressed: {"breaks points that had passed", "it rewrites more than the repair needs", "Make the smallest edit that mends the failure, and keep what works."},
		Partial:   {"leaves some points undone", "it stops after the first points", "For each point, name the edit that meets it before you finish."},
		Wrong:     {"reports work that fails every check", "it does not compare its edit with the check", "Read each check first, and trace your edit through it before you finish."},
	}[f]
	return antipattern.Entry{Model: model, Symptom: draft[0], Cause: draft[1], Countermeasure: draft[2]}
}

// A Proposal is a failure that recurs in the ledger, as an entry for the catalogue.
type Proposal struct {
	antipattern.Entry
	Count int `json:"count"`
}

// Proposals returns the recurring failures that the catalogue does not have, most frequent first.
func Proposals(known antipattern.Catalogue) ([]Proposal, error) {
	const recurring = 3
	seen := map[antipattern.Entry]Proposal{}
	_, err := ledger.Read(RecordKind, time.Now().Add(-memory), func(r Record) {
		if entry := r.Fault.entry(cmp.Or(r.Model, r.Worker)); entry.Symptom != "" {
			p := Proposal{entry, seen[entry].Count + 1}
			p.Date = antipattern.DayOf(time.Unix(r.Time, 0))
			seen[entry] = p
		}
	})
	proposals := slices.DeleteFunc(slices.AppendSeq([]Proposal{}, maps.Values(seen)), func(p Proposal) bool {
		return p.Count < recurring || slices.ContainsFunc(known.For(antipattern.Target{Model: p.Model}), func(e antipattern.Entry) bool { return e.Symptom == p.Symptom })
	})
	slices.SortFunc(proposals, func(a, b Proposal) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Model, b.Model), cmp.Compare(a.Symptom, b.Symptom))
	})
	return proposals, err
}
