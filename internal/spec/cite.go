package spec

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"fulcrum/internal/prose"
)

const (
	kinds   = "function func helper method class type struct interface constant variable symbol"
	kindsPT = "funcao metodo classe"
	// A file of data or prose is as often the work's output as its input.
	sourceExtensions = "c cc cpp cs css dart ex exs go h hpp hs java js jsx kt lua mjs php pl proto ps1 py rb rs scala scss sh sql svelte swift tf ts tsx vue zig"
	dataExtensions   = "cfg conf csv gradle html ini json jsonl lock md mod rst toml tsv txt xml yaml yml"
)

// A citation is a mention of a file, a folder or a symbol.
type citation struct {
	name   string
	isPath bool
	claim  claim
}

var (
	// A path may end in a line or a symbol: a.go:12, a.go#L3, a.py::name.
	pathPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([\pL\pM\pN_.][\pL\pM\pN_.+/-]*)(?:(?::|#L)(\d[\d:L-]*)|(?:::?|#)([\pL_][\pL\pN_]*)(?:\(\))?)?$`)
	})
	symbolPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^((?:[\pL_][\pL\pN_]*(?:\.|::))*)([\pL_][\pL\pN_]*)(\(.*)?$`)
	})
)

// citations returns what a sentence names.
func (s sentence) citations() []citation {
	var found []citation
	for i, t := range s.tokens {
		if name, line, symbol := t.path(); name != "" {
			c := citation{name, true, s.claim(i)}
			switch {
			case line != "" && c.claim != introduced:
				c.claim = stated
			case c.claim < implied && !prose.Among(strings.TrimPrefix(path.Ext(name), "."), sourceExtensions):
				c.claim = unclaimed
			case c.claim == mentioned, c.claim == extended, !t.quoted && (c.claim == used || c.claim == assumed):
				c.claim = implied
			}
			found = append(found, c)
			if symbol != "" {
				found = append(found, citation{name: symbol, claim: c.claim})
			}
		} else if c, ok := s.symbol(i); ok {
			found = append(found, c)
		} else if s.isBarePath(i) {
			found = append(found, citation{path.Clean(t.text), true, s.claim(i)})
		}
	}
	return found
}

// path returns the file or folder that the token names, if it names one, and the place in it.
func (t token) path() (name, line, symbol string) {
	if !strings.ContainsAny(t.text, `./\`) {
		return "", "", ""
	}
	match := pathPattern().FindStringSubmatch(strings.ReplaceAll(t.text, `\`, "/"))
	if match == nil {
		return "", "", ""
	}
	name = strings.TrimPrefix(match[1], "./")
	extension := strings.TrimPrefix(path.Ext(name), ".")
	switch {
	case isAddress(name):
	case !strings.Contains(name, "/") && !t.quoted && extension == "js" && (name[0] < 'a' || prose.Among(name, "node.js next.js vue.js")):
	case prose.Among(extension, sourceExtensions+" "+dataExtensions) && name != "."+extension, t.quoted && strings.HasSuffix(name, "/"):
		return path.Clean(name), match[2], match[3]
	}
	return "", "", ""
}

// isBarePath reports whether the token at i is a path with no extension to go
// by, as in "the existing `bin/deploy` script".
func (s sentence) isBarePath(i int) bool {
	t := s.tokens[i]
	return t.quoted && prose.Among(s.word(i-1), "existing existente") &&
		(i == len(s.tokens)-1 || prose.Among(s.word(i+1), "file script folder directory")) &&
		(strings.HasPrefix(t.text, ".") || strings.Contains(t.text, "/")) &&
		pathPattern().MatchString(t.text) && !isAddress(t.text)
}

// isAddress reports whether a path is on the web or above the project.
func isAddress(name string) bool {
	first, _, nested := strings.Cut(name, "/")
	return nested && strings.Contains(strings.TrimPrefix(first, "."), ".")
}

// symbol returns the token at i as a symbol, if it is clearly one.
func (s sentence) symbol(i int) (citation, bool) {
	t, kindBefore := s.tokens[i], prose.Among(s.word(i-1), kinds+" "+kindsPT)
	labelled := kindBefore || prose.Among(s.word(i+1), kinds)
	if !t.quoted && !labelled && !strings.HasSuffix(t.text, "()") {
		return citation{}, false
	}
	match := symbolPattern().FindStringSubmatch(t.text)
	if match == nil {
		return citation{}, false
	}
	qualified, name, called := match[1] != "", match[2], match[3] != ""
	mixedCase := name != strings.ToLower(name) && name != strings.ToUpper(name)
	compound := strings.Contains(name, "_") || mixedCase && name[1:] != strings.ToLower(name[1:])
	placed := false
	if prose.Among(s.word(i+1), "in from em de") && i+2 < len(s.tokens) {
		file, _, _ := s.tokens[i+2].path()
		placed = file != ""
	}
	c := citation{name: name, claim: s.claim(i)}
	codeLike := called || compound || mixedCase
	ours := placed || labelled && !qualified
	if c.claim == extended || ours && (c.claim == mentioned || s.word(i-1) == "make") {
		c.claim = implied
	}
	switch {
	case !t.quoted:
		isCall := match[3] == "()" && !qualified && (c.claim != used || ours)
		isFunction := prose.Among(s.word(i-1), "function funcao") && placed && !prose.Among(name, "body name names signature call calls defined that")
		return c, isCall || compound && kindBefore || c.claim == stated && (compound || isFunction)
	case c.claim == stated, c.claim == introduced:
		return c, true
	case strings.HasSuffix(name, "Error"), strings.HasSuffix(name, "Exception"):
		return c, labelled // "Fix the `TypeError` in `a.py`"
	}
	// Anything else is as likely a library's or a program's.
	return c, ours || codeLike && c.claim != used && (!qualified || prose.Among(s.word(i-1), changing))
}
