package compress

import (
	"slices"
	"strings"

	"fulcrum/internal/prose"
)

// A Switch is a user's request to change the reply style, or to turn all of
// Fulcrum off or on.
type Switch struct {
	Fulcrum bool  // it is about Fulcrum as a whole
	On      bool  // false is off
	Level   Level // the level, if one was named
	Alone   bool  // the prompt asks for nothing else
}

// Folded English and Portuguese words. A request is a clause made of nothing
// else, in any order, so that talk about terse mode changes nothing.
const (
	terseWords = " terse concise brief short compressed caveman conciso concisa concisas sucinto curto curta curtas resumido resumidas breve "
	styleWords = " mode style replies reply responses answers modo estilo resposta respostas "
	offWords   = " off disable deactivate stop exit leave quit end pause desliga desligue desligar desligado desativa desative desativar desativado pare parar chega sai saia sair tira tire sem "
	onWords    = " on enable activate start resume reenable liga ligue ligar ligado religa religue religar ativa ative ativar ativado reativa reative reativar "
	keepWords  = " use using want need more quero usa use usar usando precisa preciso mais "
	askWords   = " can could would will please pls pode podes poderia consegue favor "
	fillWords  = " turn switch set put go change be being to the a it back again now for this conversation session chat lets you i ok okay hey just level with of no not dont do" +
		" o os as um de do da em com para pra pro por voce vc eu agora ai muda mude mudar coloca coloque bota volta volte voltar vamos esta essa nesta nessa conversa sessao nivel novo nao "
)

func among(words, word string) bool { return strings.Contains(words, " "+word+" ") }

// Requested returns the last switch that a prompt asks for.
func Requested(prompt prose.Text) (s Switch, found bool) {
	others := 0
	for i := 0; i < len(prompt.Clauses); i++ {
		clause := prompt.Clauses[i]
		words := clause.Words
		// "terse mode: ultra" is one request.
		if i+1 < len(prompt.Clauses) && isValue(prompt.Clauses[i+1]) {
			words = slices.Concat(words, prompt.Clauses[i+1].Words)
			i++
		}
		for len(words) > 0 {
			end := slices.IndexFunc(words, func(w prose.Word) bool { return among(" and then e depois ", w.Text) })
			if end < 0 {
				end = len(words)
			}
			if request, ok := read(words[:end], clause.Question); ok {
				s, found = request, true
			} else if end > 1 {
				others++
			}
			words = words[min(end+1, len(words)):]
		}
	}
	s.Alone = others == 0
	return s, found
}

func isValue(c prose.Clause) bool {
	return len(c.Words) == 1 && among(" on off lite full ultra ligado desligado ", c.Words[0].Text)
}

func read(words []prose.Word, question bool) (Switch, bool) {
	var s Switch
	var terse, style, off, on, asks, negated bool
	for i, word := range words {
		negated = negated || word.Negated
		switch w := word.Text; {
		case w == "fulcrum":
			s.Fulcrum = true
		case w == "lite", w == "light", w == "leve":
			s.Level = Lite
		case w == "full", w == "completo":
			s.Level = Full
		case w == "ultra":
			s.Level = Ultra
		case among(terseWords, w):
			terse, style = true, style || w == "terse"
		case among(styleWords, w):
			terse, style = terse || w == "style" && i > 0 && words[i-1].Text == "reply", true
		// "para" is "stop" in "para com o modo conciso", and otherwise "to".
		case among(offWords, w), w == "para" && i+1 < len(words) && among(" com de ", words[i+1].Text):
			off = true
		case among(onWords, w):
			on = true
		case among(askWords, w):
			asks = true
		case !among(keepWords, w) && !among(fillWords, w):
			return s, false
		}
	}
	// "light mode" and "full mode" are more often about the user's own product.
	aboutStyle := style && (terse || s.Level == Ultra) || s.Level != "" && (terse || s.Fulcrum)
	s.Fulcrum = s.Fulcrum && !aboutStyle && (on || off)
	s.On = !off && !negated
	if !s.On {
		s.Level = ""
	}
	refused := negated && (off || s.Fulcrum)
	return s, (aboutStyle || s.Fulcrum) && !refused && (asks || !question)
}
