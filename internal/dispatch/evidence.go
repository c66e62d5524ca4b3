package dispatch

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"fulcrum/internal/ledger"
	"fulcrum/internal/term"
	"fulcrum/internal/worker"
)

// RecordKind is the kind of a Record.
const RecordKind = "attempt"

// memory is how long a record counts, so that a worker once passed over gets another chance.
const memory = 90 * 24 * time.Hour

// A Record is an attempt in the ledger.
type Record struct {
	ledger.Header
	Type    string        `json:"type"`
	Worker  string        `json:"worker"`
	Model   string        `json:"model,omitempty"`
	Verdict Verdict       `json:"verdict"`
	Fault   Fault         `json:"fault,omitempty"`
	Repairs int           `json:"repairs"` // 0 for a first attempt
	Seconds float64       `json:"seconds"`
	Tokens  worker.Tokens `json:"tokens"`
}

// record adds the attempts that were checked to the ledger.
func (as Attempts) record(taskType string) (err error) {
	for i, a := range as {
		if len(a.Results) > 0 {
			err = errors.Join(err, ledger.Append(Record{ledger.Now(RecordKind), taskType, a.Worker.Name, a.Worker.Model, a.Verdict, a.Fault, i, a.Seconds, a.Tokens}))
		}
	}
	return err
}

// A Row is one worker's record on one type of task.
type Row struct {
	Type   string `json:"type"`
	Worker string `json:"worker"`
	Model  string `json:"model,omitempty"`
	// Tasks counts first attempts, and Accepted those that needed no repair.
	Tasks    int `json:"tasks"`
	Accepted int `json:"accepted"`
	// Repairs counts later attempts, and Repaired those that were accepted.
	Repairs  int `json:"repairs"`
	Repaired int `json:"repaired"`
	// Seconds and Tokens are totals.
	Seconds float64 `json:"seconds"`
	Tokens  int     `json:"tokens"`
}

// Evidence is rows in the order of type and worker.
type Evidence []Row

// ReadEvidence sums up the attempts in the ledger since a time.
func ReadEvidence(since time.Time) (Evidence, error) {
	evidence := Evidence{}
	_, err := ledger.Read(RecordKind, since, func(r Record) {
		key := Row{Type: r.Type, Worker: r.Worker, Model: r.Model}
		i, found := slices.BinarySearchFunc(evidence, key, byKey)
		if !found {
			evidence = slices.Insert(evidence, i, key)
		}
		evidence[i].add(r)
	})
	return evidence, err
}

func byKey(a, b Row) int {
	return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Worker, b.Worker), cmp.Compare(a.Model, b.Model))
}

func (row *Row) add(r Record) {
	tried, accepted := &row.Tasks, &row.Accepted
	if r.Repairs > 0 {
		tried, accepted = &row.Repairs, &row.Repaired
	}
	if *tried++; r.Verdict == Accepted {
		*accepted++
	}
	row.Seconds, row.Tokens = math.Round((row.Seconds+r.Seconds)*1000)/1000, row.Tokens+r.Tokens.Total()
}

// of returns a worker's record with the model that it has now.
func (e Evidence) of(taskType string, w worker.Worker) Row {
	if i, found := slices.BinarySearchFunc(e, Row{Type: taskType, Worker: w.Name, Model: w.Model}, byKey); found {
		return e[i]
	}
	return Row{}
}

// Table has a heading and a line for each row, with time and tokens as means for an attempt.
func (e Evidence) Table() term.Table {
	const width = 40
	table := term.Table{{"TYPE", "WORKER", "ACCEPTED", "REPAIRED", "TIME", "TOKENS"}}
	for _, row := range e {
		name, attempts, tokens := row.Worker, row.Tasks+row.Repairs, "-"
		if row.Model != "" {
			name += " (" + row.Model + ")"
		}
		if row.Tokens > 0 {
			tokens = strconv.Itoa(row.Tokens / attempts)
		}
		table.Add(term.Line(row.Type, width), term.Line(name, width), fmt.Sprintf("%d/%d", row.Accepted, row.Tasks),
			fmt.Sprintf("%d/%d", row.Repaired, row.Repairs), fmt.Sprintf("%.1fs", row.Seconds/float64(attempts)), tokens)
	}
	return table
}
