package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const fence = "```"

// A scanner gathers words into clauses, and clauses into sentences.
type scanner struct {
	words    []Word
	clauses  []Clause
	names    []string
	guessed  bool
	clause   int // index in words of the open clause
	sentence int // index in clauses of the open sentence
}

func (s *scanner) scan(text string) {
	for text != "" {
		if kind, n, guessed := output(text); n > 0 {
			s.add(kind)
			s.guessed = s.guessed || guessed
			s.endSentence(false)
			text = text[n:]
			continue
		}
		line, _, _ := strings.Cut(text, "\n")
		if text = s.scanLine(text[len(line)-len(trimBullet(line)):]); !wraps(line, text) {
			s.endSentence(false)
		}
	}
	s.endSentence(false)
}

// wraps reports whether an editor, and not the writer, broke a line before rest.
func wraps(line, rest string) bool {
	const narrowest, widest = 60, 100
	next, _, _ := strings.Cut(rest, "\n")
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(next, " "))
	return narrowest <= len(line) && len(line) <= widest && unicode.IsLower(first) && pasted(next) == ""
}

// scanLine reads to the end of a line, which a quote may carry past line
// breaks, and returns what follows.
func (s *scanner) scanLine(text string) string {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == '\n' {
			return text[size:]
		}
		if strings.HasPrefix(text, `@"`) {
			s.names = append(s.names, "@"+strings.ToLower(strings.Trim(text[1:][:spanLen(text[1:], 1, `"`)], `"`)))
		}
		if pastesMidLine(text) {
			if kind, n, _ := output(text); n > 0 {
				s.add(kind)
				s.guessed = true // where the paste ends
				return text[n:]
			}
		}
		if kind, n := enclosed(text); n > 0 {
			s.add(kind)
			size = n
		} else if n := fieldLen(text); n > 0 {
			size = s.scanField(text, n)
		} else {
			s.punctuate(r)
			// The last dot of an ellipsis must not open a file name.
			size = max(size, len(text)-len(strings.TrimLeft(text, ".")))
		}
		text = text[size:]
	}
	return ""
}

// scanField reads the n bytes that open text, and returns how many it took.
func (s *scanner) scanField(text string, n int) int {
	field := text[:n]
	if strings.ContainsAny(field, "@-_:") {
		s.names = append(s.names, strings.ToLower(field))
	}
	if opensTrace(field, text[n:]) {
		s.add(Trace)
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	}
	if kind := technical(field); kind != "" {
		s.add(kind)
		return n
	}
	if isNumber(field) {
		s.add(foldWord(field))
		return n
	}
	start := 0
	for i, r := range field {
		if !isWordRune(r) && !isApostrophe(r) {
			s.add(foldWord(field[start:i]))
			s.punctuate(r)
			_, size := utf8.DecodeRuneInString(field[i:])
			start = i + size
		}
	}
	s.add(foldWord(field[start:]))
	return n
}

// fieldLen measures the word, path or the like that opens text, without the
// punctuation that follows it.
func fieldLen(text string) int {
	first, _ := utf8.DecodeRuneInString(text)
	if !isWordRune(first) && !strings.ContainsRune(`@#/\~.$-`, first) {
		return 0
	}
	n := 0
	for i, r := range text {
		if unicode.IsSpace(r) || r == '"' || r == '“' || strings.HasPrefix(text[i:], fence) || r == '.' && strings.HasPrefix(text[i:], "...") ||
			r == '<' && strings.HasPrefix(text[i:], "</") {
			break
		}
		if isWordRune(r) || n > 0 && (r == '/' || r == ')' && text[i-1] == '(') {
			n = i + utf8.RuneLen(r)
		}
	}
	return n
}

func (s *scanner) punctuate(r rune) {
	switch r {
	case '.', '!', '?', '…':
		s.endSentence(r == '?')
	case ',', ';', ':', '(', ')', '—', '–':
		s.endClause()
	}
}

func (s *scanner) add(word string) {
	switch word {
	case "":
		return
	case "but", "mas", "porem", "however":
		s.endClause()
	case Log, Trace:
		if last := len(s.words) - 1; last >= 0 && (s.words[last].Text == Log || s.words[last].Text == Trace) {
			s.extendPaste(last, word)
			return
		}
	}
	s.words = append(s.words, Word{Text: word})
}

// extendPaste keeps many pasted lines as one placeholder, a Trace if any is.
func (s *scanner) extendPaste(last int, kind string) {
	if kind == Trace {
		s.words[last].Text = Trace
	}
}

func (s *scanner) endClause() {
	if end := len(s.words); end > s.clause {
		s.clauses = append(s.clauses, Clause{Words: s.words[s.clause:end:end], Opens: len(s.clauses) == s.sentence})
		s.clause = end
	}
}

func (s *scanner) endSentence(question bool) {
	s.endClause()
	for ; s.sentence < len(s.clauses); s.sentence++ {
		s.clauses[s.sentence].Question = question
	}
}
