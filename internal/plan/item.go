package plan

import (
	"cmp"
	"strconv"
	"strings"
)

// An item is a line, read as a task. One with neither a number nor a box is none.
type item struct {
	title     string
	depth     int // the indent; for a heading, below zero
	number    int // one more than is written, since a list may start at 0
	box, done bool
}

func readItem(line string) (it item) {
	text := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(text)]
	it.depth = len(indent) + 3*strings.Count(indent, "\t")
	if title := strings.TrimLeft(text, "#"); title != text {
		it.depth, text = len(text)-len(title)-10, title
	}
	// The box may come before the number or after it.
	it.title = it.cutBox(strings.TrimLeft(strings.TrimSpace(text), "-*+"))
	if rest, named := it.cutNumber(strings.TrimLeft(it.title, "* ")); it.number > 0 {
		if rest = it.cutBox(rest); !named {
			it.title = rest
		}
	}
	it.title = strings.TrimSpace(strings.ReplaceAll(it.title, "**", ""))
	return it
}

func (it *item) cutBox(text string) string {
	for _, box := range []string{"[ ]", "[]", "[x]", "[X]"} {
		rest, ok := strings.CutPrefix(strings.TrimLeft(text, " \t*"), box)
		// "[x](…)" and "[x]: …" are links, and "[]string" is code.
		if ok && (box == "[ ]" || strings.ContainsAny(cmp.Or(rest, " ")[:1], " \t*")) {
			it.box, it.done = true, strings.EqualFold(box, "[x]")
			return rest
		}
	}
	return text
}

// cutNumber reads "1. " or "2) ", or a number that is named, as in "Step 3:".
func (it *item) cutNumber(text string) (rest string, named bool) {
	word, after, _ := strings.Cut(text, " ")
	switch strings.ToLower(word) {
	case "task", "step", "phase", "tarefa", "passo", "etapa", "fase":
		text, named = after, true
	}
	rest = strings.TrimLeft(text, "0123456789")
	number, err := strconv.ParseUint(text[:len(text)-len(rest)], 10, 16)
	mark, rest, _ := strings.Cut(strings.TrimSpace(rest), " ")
	mark = strings.Trim(mark, "*")
	// Outside a heading, "Step 2 needs…" is prose.
	if err == nil && (mark == "." || mark == ")" || named && (it.depth < 0 || mark != "" && strings.Trim(mark, ":-–—") == "")) {
		it.number = int(number) + 1
	}
	return rest, named
}
