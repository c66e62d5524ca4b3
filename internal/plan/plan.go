// Package plan reads how far a Markdown plan has come.
package plan

import (
	"strings"

	"fulcrum/internal/files"
)

// Progress counts a plan's tasks.
type Progress struct {
	Total, Done int
	Next        string // the first open task
	Checkboxes  bool   // false when the tasks are only numbered
}

// Read is Parse on a file.
func Read(path string) (Progress, error) {
	text, err := files.ReadText(path)
	return Parse(text), err
}

// Parse finds the tasks: the outermost checkboxes, or else numbered headings,
// or else the outermost numbered steps. Code blocks hold none.
func Parse(markdown string) Progress {
	var boxes, headings, steps tally
	fence := ""
	for line := range strings.Lines(markdown) {
		text := strings.TrimLeft(line, " \t")
		indent := len(line) - len(text) + 3*strings.Count(line[:len(line)-len(text)], "\t")
		switch {
		case fence != "":
			if closing := strings.TrimSpace(text); strings.HasPrefix(closing, fence) && strings.Trim(closing, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(text, "~~~"), strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`"):
			fence = text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
		case strings.HasPrefix(text, "#"):
			title := strings.TrimLeft(text, "#")
			rank := len(text) - len(title) - 10 // any heading is outside any list
			if task, done, ok := cutCheckbox(title); ok {
				boxes.add(rank, task, done)
			} else if numberedHeading(title) {
				headings.add(rank, title, false)
			}
		default:
			item, numbered := cutNumber(text)
			if task, done, ok := cutCheckbox(strings.TrimLeft(item, "-*+")); ok {
				boxes.add(indent, task, done)
			} else if numbered {
				steps.add(indent, item, false)
			}
		}
	}
	switch {
	case boxes.Total > 0:
		boxes.Checkboxes = true
		return boxes.Progress
	case headings.Total > 0:
		return headings.Progress
	}
	return steps.Progress
}

// A tally counts the tasks of one form, at the least depth that it has seen.
type tally struct {
	Progress
	depth int
}

func (t *tally) add(depth int, task string, done bool) {
	const slack = 1 // a stray space does not nest a list item
	if t.Total == 0 || depth < t.depth-slack || depth < min(t.depth, 0) {
		*t = tally{depth: depth}
	} else if depth > t.depth+slack || t.depth < min(depth, 0) {
		return
	}
	t.Total++
	if done {
		t.Done++
	} else if t.Next == "" {
		t.Next = strings.TrimSpace(task)
	}
}

func cutCheckbox(item string) (task string, done, ok bool) {
	item = strings.TrimLeft(item, " \t")
	for _, box := range []string{"[ ]", "[]", "[x]", "[X]"} {
		if task, ok := strings.CutPrefix(item, box); ok && !strings.HasPrefix(task, "(") {
			return task, strings.EqualFold(box, "[x]"), true
		}
	}
	return "", false, false
}

// cutNumber removes a list number such as "1. " or "2) ".
func cutNumber(text string) (string, bool) {
	rest := strings.TrimLeft(text, "0123456789")
	if len(rest) < len(text) && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
		return rest[2:], true
	}
	return text, false
}

func numberedHeading(title string) bool {
	title = strings.TrimLeft(title, " *")
	word, rest, _ := strings.Cut(title, " ")
	switch strings.ToLower(word) {
	case "task", "step", "phase", "tarefa", "passo", "etapa", "fase":
		return rest != "" && '0' <= rest[0] && rest[0] <= '9'
	}
	_, numbered := cutNumber(title)
	return numbered
}
