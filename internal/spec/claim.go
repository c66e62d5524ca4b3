package spec

import (
	"slices"
	"strings"

	"fulcrum/internal/prose"
)

// A brief names things that are there and things that are yet to be made, and
// only the words around a name tell which. Refusing a sound task is worse than
// letting a wrong name through, so where they do not tell, nothing is claimed.

// A claim is what a text says about whether a thing exists, weakest first.
type claim int

const (
	unclaimed  claim = iota
	mentioned        // "`x` has the parser", which counts as implied if x is a source file
	extended         // "Add a retry to `x`", likewise, and if x is a symbol
	implied          // "The parser is in `x`", unless a point demands x
	used             // "Use `x`", which counts as assumed unless x may be a library's
	assumed          // "Edit `x`", unless x is introduced elsewhere
	stated           // "the existing `x`", or `x:12`
	introduced       // "Create `x`"
)

func (c claim) unless(doubt bool) claim {
	if doubt {
		return unclaimed
	}
	return c
}

// The words that make a claim, in English and Portuguese.
const (
	stating  = "existing already source existente existentes fonte"
	changing = "edit modify change update fix extend refactor rename move remove delete replace reuse patch split optimize optimise rewrite simplify " +
		"editar edite alterar altere modificar atualizar atualize corrigir corrija renomear renomeie remover remova reutilizar reutilize"
	consulting = "see call copy veja ver chame"
	using      = "use using read follow following usar usando leia siga"
	adding     = "add adds adding append adicionar adicione adiciona"
	making     = "create creates creating created new write writes writing generate generates make put save saves store produce produces provide " +
		"introduce define implement build extract export expose output outputs go goes named called " +
		"criar crie cria criado novo nova novos novas escrever escreva gerar gere implementar implemente"
	locating    = "is are lives live lies defined located look esta fica"
	failing     = "currently today crashes panics broken buggy atualmente hoje"
	hedging     = "should must will shall would returns return if when no not yet deve devera se quando nao"
	redirecting = "to into as with so that para por com como que"
)

// reach is how many words away one may still tell about a name.
const reach = 20

// claim returns what the sentence says of the token at i.
func (s sentence) claim(i int) claim {
	if c := s.label(i); c != unclaimed {
		return c
	}
	before := sentence{tokens: slices.Concat(s.lead[max(len(s.lead)-reach, 0):], s.tokens[max(i-reach, 0):i])}
	if c, told := before.leadsTo(); told {
		return c
	}
	switch near := (sentence{tokens: s.tokens[max(i-reach, 0):min(i+reach, len(s.tokens))]}); {
	case near.has("created added new criado"):
		return unclaimed
	case near.has(failing):
		return implied
	case i == 1 && prose.Among(s.word(0), "in em no"):
		return mentioned
	case near.has(hedging):
		return unclaimed
	case s.word(i+1) == "is" && prose.Among(s.word(i+2), "defined declared"), strings.Contains(s.tokens[i].raw, "]("):
		return implied
	case prose.Among(s.word(i-1), "in on from of files arquivos em de "+kinds), prose.Among(s.word(i+1), "has holds contains defines in tem "+kinds), i == 0 && len(s.lead) > 0:
		return mentioned
	}
	return unclaimed
}

// label reads what follows a name: "`x` (new)", "`x` already", "| `x` | create |".
func (s sentence) label(i int) claim {
	at := i + 1
	for at < len(s.tokens) && prose.Among(s.tokens[at].raw, "- – — | (to be") {
		at++
	}
	word := s.word(at)
	apart := word != "" && (at > i+1 || strings.HasPrefix(s.tokens[at].raw, "(") || strings.HasSuffix(s.tokens[i].raw, ":"))
	switch {
	case prose.Among(word, "already ja"), apart && prose.Among(word, "existing exists existente"):
		return stated
	case apart && prose.Among(word, "new external create created novo nova externo criar"):
		return introduced
	case apart && prose.Among(word, "edit modify modified update editar alterar"):
		return assumed
	}
	return unclaimed
}

// leadsTo returns the claim that these words make for a name that follows
// them. The nearest telling word decides.
func (s sentence) leadsTo() (c claim, told bool) {
	end := len(s.tokens)
	last, redirected, parted := s.word(end-1), false, false
	for at, t := range slices.Backward(s.tokens) {
		hedged := sentence{tokens: s.tokens[:at]}.has(hedging) && !prose.Among(s.word(at-2), "you we voce")
		switch {
		case prose.Among(t.word, stating) && (t.word != "source" || strings.HasSuffix(t.raw, ":")),
			prose.Among(t.word, "exists defined") && prose.Among(s.word(at+1), "at in"):
			if parted { // "As in the existing code, `x` ..."
				continue
			}
			return stated.unless(redirected || prose.Among(s.word(at-1), "no not be")), true
		case prose.Among(t.word, changing), prose.Among(t.word, consulting) && s.word(at-1) != "to":
			return assumed.unless(redirected || hedged), true
		case prose.Among(t.word, using) && s.word(at-1) != "to":
			return used.unless(redirected || hedged), true
		case prose.Among(t.word, adding) && prose.Among(last, "to into ao"):
			return extended, true // "add a retry to `x`"
		case at == end-2 && prose.Among(t.word, locating) && prose.Among(last, "in at em"),
			at == end-2 && prose.Among(t.word, "test tests testes") && prose.Among(last, "for of para de"):
			return implied.unless(hedged), true
		case prose.Among(t.word, "a an") && s.word(at-2) == "there" && s.word(at-1) == "is":
			return implied.unless(hedged || redirected), true
		case prose.Among(t.word, adding), prose.Among(t.word, making),
			prose.Among(t.word, "a an um uma") && (at == end-1 || at == end-2 && prose.Among(last, kinds+" file script module")):
			return introduced, true
		}
		// "Edit `a` and mention `x`" starts again, with a verb that is not known.
		restarts := t.word == "and" && s.word(at+1) != "" && !prose.Among(s.word(at+1), "the its "+kinds) && !strings.Contains(s.word(at+1), ".")
		redirected = redirected || restarts || prose.Among(t.word, redirecting)
		parted = parted || strings.HasSuffix(t.raw, ",") && !t.quoted && !strings.Contains(t.text, ".")
	}
	return unclaimed, false
}
