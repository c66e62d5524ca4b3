// Package plan reads how far a Markdown plan has come.
package plan

import (
	"cmp"
	"iter"
	"strings"

	"fulcrum/internal/files"
)

// Progress counts a plan's tasks.
type Progress struct {
	Total, Done int
	Next        string // the first open task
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
	var boxed item // the last item among the boxes that has a number
	for line := range outsideCode(markdown) {
		it := readItem(line)
		switch {
		// Numbered steps get their boxes one at a time, as each is done.
		case it.box || boxed.number > 0 && it.number == boxed.number+1 && it.depth == boxed.depth:
			if boxes.add(it); it.number > 0 && it.depth == boxes.depth {
				boxed = it
			}
		case it.number == 0:
		case it.depth < 0:
			headings.add(it)
		default:
			if steps.add(it); it.depth == boxed.depth {
				boxed = item{} // another list has begun
			}
		}
	}
	return cmp.Or(boxes.Progress, headings.Progress, steps.Progress)
}

// outsideCode yields the lines that are in no fenced block.
func outsideCode(markdown string) iter.Seq[string] {
	return func(yield func(string) bool) {
		fence := ""
		for line := range strings.Lines(strings.ReplaceAll(markdown, "\r", "\n")) {
			switch text := strings.TrimSpace(line); {
			case fence != "":
				if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
					fence = ""
				}
			case strings.HasPrefix(text, "~~~"), strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`"):
				fence = text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
			case !yield(line):
				return
			}
		}
	}
}

// A tally counts the tasks of one form, at the least depth that it has seen.
type tally struct {
	Progress
	depth int
}

func (t *tally) add(it item) {
	const slack = 1 // a stray space does not nest a list item
	if t.Total == 0 || it.depth < t.depth-slack || it.depth < min(t.depth, 0) {
		*t = tally{depth: it.depth}
	} else if it.depth > t.depth+slack || t.depth < min(it.depth, 0) {
		return
	}
	t.Total++
	if it.done {
		t.Done++
	} else if t.Next == "" {
		t.Next = it.title
	}
}
