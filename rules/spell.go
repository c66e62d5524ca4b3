package rules

import (
	"strings"

	"fulcrum/internal/prose"
)

// spellOut turns into plain words what prose would take for code or a path, or
// would split: a branch after "to", a flag, a link to a pull request.
func spellOut(prompt string) string {
	var out strings.Builder
	previous, running := "", false // running is inside "run `git …`"
	for prompt = strings.TrimPrefix(prompt, "\ufeff"); prompt != ""; {
		end := strings.IndexAny(prompt, " \n\r\t")
		if end < 0 {
			end = len(prompt)
		}
		next := min(end+1, len(prompt))
		field := strings.TrimRight(prompt[:end], ".,;:!?)")
		spelt, gap := field, prompt[len(field):next]
		switch {
		case running:
			spelt, running = spellField(strings.TrimSuffix(field, "`"), previous), !strings.HasSuffix(field, "`")
		case (field == "`git" || field == "`gh") && prose.Among(prose.Fold(previous), "run rode roda execute executa"):
			spelt, running = field[1:], true
		case gap == ", " && isNumber(field) && strings.IndexAny(prompt[next:], "#123456789") == 0:
			gap = " and "
		case strings.ContainsAny(field, "`\"'-/_:.$&+0123456789"):
			spelt = spellField(field, previous)
		}
		out.WriteString(spelt)
		out.WriteString(gap)
		previous, prompt = prompt[:end], prompt[next:]
	}
	return out.String()
}

func spellField(field, previous string) string {
	bare := field
	if last := len(field) - 1; last > 1 && strings.IndexByte("`\"'", field[0]) >= 0 && field[0] == field[last] {
		bare = field[1:last]
	}
	lower := prose.Fold(bare)
	_, pull, isLink := strings.Cut(bare, "/pull/")
	switch {
	case field == "/lever", field == "$lever", field == "/fulcrum:lever", field == "-u":
		return "please"
	case prose.Among(field, "& + && ->") && previous != "":
		return "and"
	case prose.Among(lower, "commit/push commit+push commit&push commit->push") && bare == field:
		return "commit and push"
	case strings.HasPrefix(lower, "pr") && isNumber(strings.TrimPrefix(lower[2:], "-")):
		return "pr " + strings.TrimPrefix(lower[2:], "-")
	case lower == ProjectFile:
		return "fulcrum toml"
	case strings.HasSuffix(lower, "fulcrum/config.toml"):
		return "fulcrum config"
	case lower == "-f", lower == "--force", lower == "--force-with-lease":
		return "force"
	case prose.Among(lower, "--admin --tags --squash --rebase --auto"):
		return lower[2:]
	case isLink && strings.HasPrefix(bare, "http"):
		number, _, _ := strings.Cut(pull, "/")
		return "#" + number
	case !prose.Among(prose.Fold(previous), prepositions+" origin branch push merge"), strings.HasSuffix(lower, "push"), strings.HasSuffix(lower, "merge"),
		strings.ContainsAny(bare, "`\"'“”‘’("), strings.Contains(bare, "://"), strings.HasPrefix(bare, "-"):
		return field
	case isNumber(bare), isVersion(lower):
		return bare
	case bare != field || strings.ContainsAny(bare, "-/_:"):
		return "branch " + squash(strings.TrimPrefix(lower[strings.LastIndex(lower, ":")+1:], "origin/"))
	}
	return field
}
