package spec

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A brief names things that are there and things that are yet to be made, and
// only the words around a name tell which. Refusing a sound task is worse than
// letting a wrong name through, so where they do not tell, nothing is claimed.

// A claim is what a text says about whether a thing exists.
type claim int

const (
	unclaimed  claim = iota
	implied          // "The parser is in `x`", unless a point demands x
	assumed          // "Edit `x`", unless x is introduced elsewhere
	stated           // "the existing `x`", or `x:12`
	introduced       // "Create `x`"
)

// The words that make a claim, in English and Portuguese.
const (
	stating     = "existing already source existente existentes fonte"
	changing    = "edit modify change update fix extend refactor rename move remove delete replace reuse patch editar edite alterar altere modificar atualizar atualize corrigir corrija renomear renomeie remover remova reutilizar reutilize"
	consulting  = "see read use using call follow following veja ver leia use usar usando chame siga"
	adding      = "add adds adding append adicionar adicione adiciona"
	making      = "create creates creating new write writes writing generate generates make put save saves produce produces introduce define implement build extract output outputs named called criar crie cria novo nova novos novas escrever escreva gerar gere implementar implemente"
	hedging     = "should must will shall would returns return if when no not yet deve devera se quando nao"
	redirecting = "to into as with so that para por com como que"
	kinds       = "function func helper method class type struct interface constant variable symbol funcao metodo classe"
	extensions  = "c cc cfg conf cpp cs css csv dart ex exs go gradle h hpp hs html ini java js json jsonl jsx kt lock lua md mjs mod php pl proto ps1 py rb rs rst scala scss sh sql svelte swift tf toml ts tsv tsx txt vue xml yaml yml zig"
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
			case c.claim == assumed && !t.quoted:
				c.claim = implied
			}
			found = append(found, c)
			if symbol != "" {
				found = append(found, citation{name: symbol, claim: c.claim})
			}
		} else if c, ok := s.symbol(i); ok {
			found = append(found, c)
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
	first, _, nested := strings.Cut(name, "/")
	extension := strings.TrimPrefix(path.Ext(name), ".")
	switch {
	case nested && strings.Contains(strings.TrimPrefix(first, "."), "."): // a web address, or outside the project
	case !nested && !t.quoted && extension == "js" && (name[0] < 'a' || among(name, "node.js next.js vue.js")):
	case among(extension, extensions) && name != "."+extension, t.quoted && strings.HasSuffix(name, "/"):
		return path.Clean(name), match[2], match[3]
	}
	return "", "", ""
}

// symbol returns the token at i as a symbol, if it is clearly one.
func (s sentence) symbol(i int) (citation, bool) {
	t, kindBefore := s.tokens[i], among(s.word(i-1), kinds)
	labelled := kindBefore || among(s.word(i+1), kinds)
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
	if among(s.word(i+1), "in from em de") && i+2 < len(s.tokens) {
		file, _, _ := s.tokens[i+2].path()
		placed = file != ""
	}
	c := citation{name: name, claim: s.claim(i)}
	switch {
	case !t.quoted:
		return c, match[3] == "()" && !qualified || compound && (kindBefore || c.claim == stated)
	case c.claim == stated, labelled && !qualified, placed:
		return c, true
	}
	// A qualified name or a plain word is as likely a library's or a program's.
	return c, c.claim != implied && !qualified && (called || compound || mixedCase)
}

// claim goes by the nearest telling word before the token at i.
func (s sentence) claim(i int) claim {
	const reach = 20 // words
	if among(s.word(i+1), "new external novo nova externo") && strings.HasPrefix(s.tokens[i+1].raw, "(") {
		return introduced
	}
	if among(s.word(i+1), "already ja") || among(s.word(i+1), "existing existente") && strings.HasPrefix(s.tokens[i+1].raw, "(") {
		return stated
	}
	near := sentence{tokens: s.tokens[max(i-reach, 0):min(i+reach, len(s.tokens))]}
	before := sentence{tokens: slices.Concat(s.lead[max(len(s.lead)-reach, 0):], s.tokens[max(i-reach, 0):i])}
	redirected := false
	for at, t := range slices.Backward(before.tokens) {
		hedged := sentence{tokens: before.tokens[:at]}.has(hedging)
		switch {
		case among(t.word, stating) && (t.word != "source" || strings.HasSuffix(t.raw, ":")),
			among(t.word, "exists defined") && among(before.word(at+1), "at in"):
			if !redirected && !among(before.word(at-1), "no not be") {
				return stated
			}
			return unclaimed
		case among(t.word, changing), among(t.word, consulting) && before.word(at-1) != "to":
			if redirected || hedged {
				return unclaimed
			}
			return assumed
		case among(t.word, adding) && among(s.word(i-1), "to into ao"):
			return implied // "add a retry to `x`"
		case among(t.word, adding), among(t.word, making):
			return introduced
		}
		redirected = redirected || among(t.word, redirecting)
	}
	if near.has(hedging) || near.has("created added new criado") {
		return unclaimed
	}
	return implied
}
