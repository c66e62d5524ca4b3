package verify

import (
	"slices"
	"strings"
	"unicode"

	"fulcrum/internal/prose"
)

// A Halt is how far a prompt calls off the work in hand.
type Halt int

// The kinds of halt.
const (
	NoHalt     Halt = iota
	Redirected      // "stop, use the other API": the old work is dropped, and new work begins
	Halted          // "stop", or "skip the checks"
)

// Each list is folded words between spaces, in English and Portuguese.
const (
	haltWords = " stop halt abort cancel enough quit nevermind mind forget leave pare para parar chega basta cancela cancele cancelar aborta aborte esquece esqueca deixa deixe "
	// fillers may stand beside a halt word, which then has no object: "stop the server" is work.
	fillers = " ok okay no please just now right here there it its that thats this is as for never all everything work working on trying i said you can lets thanks thank fine wait" +
		" nao por favor agora ja aqui ai isso tudo pode so hoje enquanto assim como esta pra la obrigado obrigada "
	skipWords  = " skip dont pule pula nao "
	checkWords = " verify verifying verification checks tests verificar verifique verifica verificacao testes "
	linkWords  = " and stop the any run running need to fulcrum e a os rode rodar precisa "

	successWords = " done fixed implemented complete completed finished resolved works pass passes passed passing green ready" +
		" pronto pronta feito feita corrigi corrigido corrigida implementei implementado concluido concluida terminei funciona passam passaram passando "
	troubleWords = " still cannot cant couldnt unable blocked stuck need needs half partly partially except remaining before ainda falta faltam preciso metade exceto antes "
	askingWords  = " which what where who how when qual quais onde quem como quando quanto "
)

// HaltIn reads a user's prompt for an order to stop.
func HaltIn(prompt prose.Text) Halt {
	halts, more := false, false
	for _, clause := range prompt.Clauses {
		if waivesChecks(clause) {
			return Halted
		}
		bare := !clause.Question && !slices.ContainsFunc(clause.Words, func(w prose.Word) bool { return !prose.Among(w.Text, haltWords+fillers) })
		halts = halts || bare && slices.ContainsFunc(clause.Words, func(w prose.Word) bool { return prose.Among(w.Text, haltWords) && (!w.Negated || w.Text == "mind") })
		more = more || !bare
	}
	switch {
	case !halts:
		return NoHalt
	case more:
		return Redirected
	}
	return Halted
}

// waivesChecks recognises a clause that is only "skip the checks" or the like.
func waivesChecks(clause prose.Clause) bool {
	var words []string
	for _, w := range clause.Words {
		if w.Negated && prose.Among(w.Text, " skip pule pula stop ") { // "never skip the tests"
			return false
		}
		if prose.Among(w.Text, skipWords) || !prose.Among(w.Text, linkWords+fillers) {
			words = append(words, w.Text)
		}
	}
	return !clause.Question && len(words) == 2 && prose.Among(words[0], skipWords) && prose.Among(words[1], checkWords)
}

// AsksUser reports whether an agent's last message waits for an answer. An
// offer that follows a claim to be done does not.
func AsksUser(message string) bool {
	// The choices may follow the question.
	lines := strings.Split(strings.TrimSpace(message), "\n")
	count := len(lines)
	for len(lines) > 1 && !asks(lines[len(lines)-1]) && isChoice(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	last := prose.Fold(lines[len(lines)-1])
	mentions := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(last, phrase) })
	}
	// A question that the line goes on to answer is not for the user.
	rhetorical := !strings.HasSuffix(strings.TrimRight(last, "*_)"), "?") && mentions("why ", "por que ")
	if !asks(last) || rhetorical || mentions("anything else", "mais alguma coisa", "algo mais") {
		return false
	}
	clauses := prose.Parse(message).Clauses
	return !slices.ContainsFunc(clauses, claimsDone) && (!claimsSuccess(clauses) || len(lines) < count || slices.ContainsFunc(clauses, wantsChoice))
}

// asks reports whether a sentence of the line ends in a question mark.
func asks(line string) bool {
	outsideCode := true
	for part := range strings.SplitSeq(line, "`") {
		if outsideCode && slices.ContainsFunc(strings.Fields(part), func(word string) bool {
			return strings.HasSuffix(strings.TrimRight(word, "*_)"), "?") || strings.Contains(word, "？")
		}) {
			return true
		}
		outsideCode = !outsideCode
	}
	return false
}

func isChoice(line string) bool {
	label, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	name := strings.TrimFunc(label, unicode.IsPunct)
	return label == "" || name != label && len(name) <= 1
}

func claimsDone(clause prose.Clause) bool {
	whole := func(phrase string) bool {
		return clause.At(0, phrase) && len(clause.Words) == strings.Count(phrase, " ")+1
	}
	return !clause.Question && slices.ContainsFunc([]string{"done", "all done", "it works", "all tests pass", "pronto", "feito", "tudo pronto"}, whole)
}

// claimsSuccess looks for a statement that the work is finished, with nothing that takes it back.
func claimsSuccess(clauses []prose.Clause) (claims bool) {
	for _, clause := range clauses {
		for i, w := range clause.Words {
			success := prose.Among(w.Text, successWords) || clause.At(i, "is now") || clause.At(i, "are now")
			switch {
			case clause.Question:
			case prose.Among(w.Text, troubleWords) && !w.Negated, success && w.Negated:
				return false
			case success:
				claims = true
			}
		}
	}
	return claims
}

// wantsChoice recognises a question that yes or no would not answer.
func wantsChoice(clause prose.Clause) bool {
	return clause.Question && (prose.Among(clause.Words[0].Text, askingWords) && clause.Index("look") < 0 || clause.Index("or") >= 0 || clause.Index("ou") >= 0)
}

// CutOff reports whether a last message is the host's own word that the model
// can do no more, at a rate limit or with a full context.
func CutOff(message string) bool {
	opening := strings.ToLower(strings.TrimLeft(message[:min(len(message), 100)], " \n[■✕"))
	return slices.ContainsFunc([]string{
		"api error:", "prompt is too long", "you've hit your", "you've reached your", "claude ai usage limit reached",
		"rate limit reached", "rate limit exceeded", "usage limit reached", "quota exceeded", "context limit reached", "context window exceeded",
	}, func(start string) bool { return strings.HasPrefix(opening, start) }) && !claimsSuccess(prose.Parse(message).Clauses)
}
