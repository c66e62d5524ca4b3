package lever

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

// A Row is a lever in a Listing.
type Row struct {
	record.Summary
	Updated string `json:"updated_at,omitempty"`
	// Error is why the lever does not open.
	Error string `json:"error,omitempty"`
}

// A Listing is a project's levers in the order of their ids.
type Listing []Row

// List opens every lever of dir's project.
func List(dir string) (Listing, error) {
	folder := folder(dir)
	all, err := names(folder)
	rows := make(Listing, len(all))
	var readers sync.WaitGroup
	for first, stride := 0, runtime.GOMAXPROCS(0); first < stride; first++ {
		readers.Go(func() {
			for i := first; i < len(all); i += stride {
				rows[i] = rowOf(filepath.Join(folder, all[i]))
			}
		})
	}
	readers.Wait()
	return rows, err
}

func rowOf(dir string) (row Row) {
	row.ID, row.Slug = record.Name(dir)
	// Parsing is most of the cost, and a file that is as it was saved needs none.
	if r, _ := record.Read(dir); r != nil && r.Step != record.Plan {
		if text, _ := files.ReadText(filepath.Join(dir, record.StateFile)); sum(text) == r.Sum {
			row.Step, row.Pause, row.Passed, row.Total, row.Updated = r.Step, r.Pause, len(r.Passed), len(r.Points), r.Saved
			return row
		}
	}
	l, err := open(dir, skim)
	if err != nil {
		l, err = Open(dir)
	}
	if err != nil {
		row.Error = err.Error()
		return row
	}
	return Row{Summary: l.Summary(), Updated: l.Updated}
}

// Err returns why some levers do not open.
func (rows Listing) Err() error {
	var errs []error
	for _, row := range rows {
		if row.Error != "" {
			errs = append(errs, errors.New(row.Error))
		}
	}
	return errors.Join(errs...)
}

// Text is a table.
func (rows Listing) Text(colors term.Colors) string {
	if len(rows) == 0 {
		return "No levers yet. Start one with `fulcrum lever new TITLE`.\n"
	}
	table := term.Table{{"ID", "LEVER", "STEP", "PASS", "UPDATED"}}
	for _, row := range rows {
		id, slug := strconv.Itoa(row.ID), term.Line(row.Slug, lineWidth)
		if row.Error != "" {
			table.Add(id, slug, colors.Paint(term.Red, "invalid"))
			continue
		}
		day, _, _ := strings.Cut(row.Updated, "T")
		table.Add(id, slug, stateText(row.Summary, colors), fmt.Sprintf("%d/%d", row.Passed, row.Total), day)
	}
	return table.String()
}

func stateText(s record.Summary, colors term.Colors) string {
	switch {
	case s.Pause == record.Blocked:
		return colors.Paint(term.Red, string(s.Step)+" (blocked)")
	case s.Pause == record.Ask:
		return colors.Paint(term.Yellow, string(s.Step)+" (ask)")
	case s.Step == record.Done:
		return colors.Paint(term.Green, string(s.Step))
	case s.Step == record.Cancel:
		return colors.Paint(term.Dim, string(s.Step))
	}
	return colors.Paint(term.Cyan, string(s.Step))
}
