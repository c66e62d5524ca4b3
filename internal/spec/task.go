// Package spec compiles a task into a prompt that a headless agent can carry
// out in one go.
package spec

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"fulcrum/internal/lever"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/prose"
)

// A Task is work to be done and the points by which it is judged. Its paths
// are relative to the project's top, with slashes.
type Task struct {
	Title, Brief, Plan string
	Decisions          []string
	Points             []record.Point
	// Page is a file that holds the brief, for a repair to look up.
	Page string
	// Protect is files that a worker must leave as they are.
	Protect []string
}

// FromLever returns the task that a lever describes.
func FromLever(l *lever.Lever) Task {
	page, dir := l.Page(), path.Join(lever.Folder, l.Name())
	// A page written by hand may say what is wanted under any heading, or none.
	brief := strings.TrimSpace(page.Section("Brief") + "\n\n" + page.Without("Brief", "Plan", "Do", "Check", "Act"))
	return Task{
		Title: l.Title(), Brief: brief, Plan: page.Section("Plan"),
		Decisions: l.Decisions, Points: l.Points(), Page: path.Join(dir, record.PageFile),
		Protect: []string{path.Join(dir, record.StateFile), path.Join(dir, record.PageFile), path.Join(dir, record.File)},
	}
}

// Types returns the types of task that Type tells apart.
func Types() []string { return []string{"feature", "fix", "refactor", "test", "docs"} }

// Type goes by the first word of the title that gives it away.
func (t Task) Type() string {
	for word := range strings.FieldsFuncSeq(prose.Fold(t.Title), func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch {
		case prose.Among(word, "fix fixes bug bugfix crash crashes broken repair regression corrigir corrige corrija consertar erro"):
			return "fix"
		case prose.Among(word, "refactor rename extract simplify cleanup restructure deduplicate refatorar refatora refatore renomear extrair"):
			return "refactor"
		case prose.Among(word, "test tests coverage teste testes testar"):
			return "test"
		case prose.Among(word, "docs document documentation readme changelog documentar documentacao"):
			return "docs"
		}
	}
	return "feature"
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
