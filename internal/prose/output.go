package prose

import (
	"strings"
	"unicode"
)

// output measures the lines that open text, if a program wrote them. Much of a
// log reads like prose, so a line also counts for the company it keeps;
// guessed says that one did.
func output(text string) (kind string, n int, guessed bool) {
	const maxDoubtful = 4
	first, rest, _ := strings.Cut(text, "\n")
	if kind = pasted(first); kind == "" && isTagged(first) && isTagged(rest) {
		kind = orTrace(Log, first)
	}
	if kind == "" {
		return "", 0, false
	}
	n = len(text) - len(rest)
	for doubtful := 0; kind != Quote && doubtful <= maxDoubtful; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		switch its := pasted(line); {
		case its != "", doubtful == 0 && (isDetail(line) || isTagged(line)):
			end := len(text) - len(rest)
			if kind == Log && (its == Trace || orTrace(Log, text[n:end]) == Trace) {
				kind = Trace
			}
			n, guessed, doubtful = end, guessed || doubtful > 0, 0
		case strings.TrimSpace(line) == "", strings.Contains(line, fence), isPersonal(line):
			return kind, n, guessed
		default:
			doubtful++
		}
	}
	return kind, n, guessed
}

// isDetail recognises the indented line that goes on with the output above it.
func isDetail(line string) bool {
	text := strings.TrimLeft(line, " \t")
	return (strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")) && strings.TrimSpace(text) != "" &&
		trimBullet(line) == text && !strings.Contains(line, fence)
}

// isTagged recognises "[worker] started", but not a box to tick, a link or an
// attachment. One such line alone may be a person's "[bug] it hangs".
func isTagged(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	tag, _, closed := strings.Cut(line, "] ")
	if !closed || len(tag) <= 3 || tag[0] != '[' || !isLetter(tag[1]) {
		return false
	}
	kind, _ := enclosed(line[:len(tag)+1])
	return kind == ""
}

// isPersonal reports whether a line has a word that people write and programs seldom do.
func isPersonal(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) && !isApostrophe(r) }) {
		if Among(foldWord(word), "i im ive me my we us lets it then now but why dont please pls eu que nao isso esse essa agora depois mas pra voce vc") {
			return true
		}
	}
	return false
}
