package spec

import (
	"regexp"
	"strings"
	"sync"

	"fulcrum/internal/prose"
)

// A token is a word of prose or the inside of a code span.
type token struct {
	raw    string // as written
	text   string // less the punctuation around it
	word   string // folded, and empty for a code span
	quoted bool
}

// A sentence is tokens. An item of a list also has the line that leads into the list.
type sentence struct {
	tokens, lead []token
}

var (
	tokenPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[^\\s`]*`[^`]+`[^\\s`]*|\\S+") })
	itemPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(#+|[-*+]|\d+[.)])\s+`) })
)

// sentences splits Markdown, and leaves out its code blocks.
func sentences(markdown string) []sentence {
	var (
		all        []sentence
		open, lead []token
		fenced     bool
	)
	end := func() {
		if len(open) > 0 {
			all = append(all, sentence{open, lead})
			if strings.HasSuffix(strings.TrimRight(open[len(open)-1].raw, "*_"), ":") {
				lead = open
			}
		}
		open = nil
	}
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		marker := itemPattern().FindString(line)
		isFence := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
		if fenced = fenced != isFence; fenced || isFence || line == "" || marker != "" {
			end()
		}
		if fenced || isFence {
			continue
		}
		isHeading := strings.HasPrefix(marker, "#")
		if isHeading || marker == "" && line != "" && len(open) == 0 {
			lead = nil
		}
		for _, raw := range tokenPattern().FindAllString(line[len(marker):], -1) {
			open = append(open, newToken(raw))
			if strings.ContainsAny(raw[len(raw)-1:], ".!?;") && raw != "e.g." && raw != "i.e." {
				end()
			}
		}
		if heading := open; isHeading {
			end()
			lead = heading
		}
	}
	end()
	return all
}

func newToken(raw string) token {
	if parts := strings.Split(raw, "`"); len(parts) == 3 {
		return token{raw: raw, text: strings.TrimSpace(parts[1]), quoted: true}
	}
	text := raw
	if _, target, isLink := strings.Cut(raw, "]("); isLink {
		text = target
	}
	text = strings.TrimRight(strings.TrimLeft(text, `("'“‘[*@`), `.,:;!?"'”’]*`)
	if !strings.Contains(text, "(") {
		text = strings.TrimRight(text, ").")
	}
	return token{raw: raw, text: text, word: strings.NewReplacer("'", "", "’", "").Replace(prose.Fold(text))}
}

// word returns the folded word at i, or "".
func (s sentence) word(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].word
}

// index returns where the first of the words in list is, or -1.
func (s sentence) index(list string) int {
	for i, t := range s.tokens {
		if prose.Among(t.word, list) {
			return i
		}
	}
	return -1
}

func (s sentence) has(list string) bool { return s.index(list) >= 0 }

func (s sentence) String() string {
	raw := make([]string, len(s.tokens))
	for i, t := range s.tokens {
		raw[i] = t.raw
	}
	return strings.Join(raw, " ")
}

// asksForEdits reports whether the files that the sentence names are to be
// changed, as opposed to being run or left alone.
func (s sentence) asksForEdits() bool {
	return s.has(changing+" "+adding+" write implement complete escreva implemente") && !s.forbids() &&
		!s.has("pass passes passing succeed succeeds exit exits run runs green verified checked passar passe")
}

// forbids reports whether the sentence says to leave something alone.
func (s sentence) forbids() bool {
	const changes = "touch modify change edit alter mexa mexer altere alterar modifique modificar edite"
	for i := range s.tokens {
		if prose.Among(s.word(i), "not dont never nao nunca sem") && prose.Among(s.word(i+1), changes) {
			return true
		}
	}
	return s.has("untouched intocado") || s.has("leave") && s.has("alone unchanged")
}
