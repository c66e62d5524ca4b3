package lever

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/prose"
)

const maxSlug = 40

// DefaultBudget suits a task of about an hour.
func DefaultBudget() record.Budget { return record.Budget{Iterations: 20, Minutes: 60, Streak: 5} }

// A Draft is a lever to be made. Only the title is required.
type Draft struct {
	Title, Brief, Plan string
	// Points come with the DefaultBudget.
	Points []record.Point
}

// Create makes the next lever of dir's project, at plan.
func Create(dir string, draft Draft) (*Lever, error) {
	title, err := sentence("title", draft.Title)
	if err != nil {
		return nil, err
	}
	folder := folder(dir)
	unlock, err := lock(folder)
	if err != nil {
		return nil, err
	}
	defer unlock()
	final, err := Next(dir, title)
	if err != nil {
		return nil, err
	}

	// The lever is built aside and renamed, so that a kill leaves all of it or nothing.
	l := &Lever{Dir: filepath.Join(folder, ".new")}
	l.ID, l.Slug = record.Name(final)
	l.State = State{LeverID: l.ID, LeverSlug: l.Slug, Created: now().Format(time.RFC3339), Step: record.Plan}
	for _, point := range draft.Points {
		l.Criteria, l.Budget = append(l.Criteria, Criterion{Point: point}), DefaultBudget()
	}
	if err := os.RemoveAll(l.Dir); err != nil {
		return nil, err
	}
	page := "# " + title + "\n" + section("Brief", cmp.Or(strings.TrimSpace(draft.Brief), title))
	if draft.Plan != "" {
		page += section("Plan", strings.TrimSpace(draft.Plan))
	}
	if err = files.Write(l.path(record.PageFile), []byte(page), 0o644); err == nil {
		err = l.save()
	}
	if err == nil {
		err = os.Rename(l.Dir, final)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(l.Dir))
	}
	return Open(final)
}

// Next returns the folder that the next lever of dir's project would get.
func Next(dir, title string) (string, error) {
	folder, id := folder(dir), 1
	all, err := names(folder)
	if len(all) > 0 {
		id += idOf(all[len(all)-1])
	}
	return filepath.Join(folder, fmt.Sprintf("%d-%s", id, slugOf(title))), err
}

// slugOf cuts a long title at the end of a word.
func slugOf(title string) string {
	slug := snakeCase(title)
	if len(slug) > maxSlug {
		end := strings.LastIndexByte(slug[:maxSlug+1], '_')
		if end < maxSlug/2 {
			end = maxSlug
		}
		slug = slug[:end]
	}
	return cmp.Or(slug, "task")
}

func snakeCase(text string) string {
	spelt := strings.NewReplacer("'", "", "’", "", "ß", "ss", "æ", "ae", "œ", "oe", "þ", "th", "ð", "d").Replace(prose.Fold(text))
	return strings.Join(strings.FieldsFunc(spelt, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "_")
}
