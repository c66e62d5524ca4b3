package install

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/term"
)

// A Part is what a file is for.
type Part string

// The parts of an install.
const (
	Hooks    Part = "hooks"
	Status   Part = "statusline"
	Rules    Part = "rules"
	Personas Part = "personas"
	Skills   Part = "skills"
	Records  Part = "backup"
	Plugin   Part = "plugin"
)

// An Action is what happens to a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
)

// A Change is what happened to one file, or would in a dry run.
type Change struct {
	Host   string `json:"host"`
	Part   Part   `json:"part"`
	Action Action `json:"action"`
	Path   string `json:"path"`
}

// A Report says what a job did.
type Report struct {
	DryRun  bool     `json:"dry_run"`
	Changes []Change `json:"changes"`
	Notes   []string `json:"notes,omitempty"`
}

// Text has a row for each part of each host.
func (r *Report) Text(colors term.Colors) string {
	type row struct {
		Change
		files int
	}
	var rows []row
	for _, change := range r.Changes {
		i := slices.IndexFunc(rows, func(r row) bool { return r.Host == change.Host && r.Part == change.Part && r.Action == change.Action })
		if i < 0 || change.Part == Hooks {
			rows = append(rows, row{change, 1})
			continue
		}
		for rows[i].files++; !strings.HasPrefix(change.Path, rows[i].Path+string(filepath.Separator)) && len(rows[i].Path) > len(`C:\`); {
			rows[i].Path = filepath.Dir(rows[i].Path)
		}
	}
	var table term.Table
	for _, row := range rows {
		verb, path := string(row.Action)+"d", files.Short(row.Path)
		if r.DryRun {
			verb = "would " + string(row.Action)
		}
		if row.files > 1 {
			path += fmt.Sprintf(" (%d files)", row.files)
		}
		table.Add(colors.Paint(term.Bold, row.Host), string(row.Part), colors.Paint(term.Green, verb), term.Clean(path))
	}
	text := table.String()
	if len(rows) == 0 {
		text = "Nothing to change.\n"
	}
	for _, note := range r.Notes {
		text += term.Clean(note) + "\n"
	}
	return text
}
