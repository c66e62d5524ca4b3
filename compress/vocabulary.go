package compress

// A sense is what a word or phrase adds to a request. Senses add up as bits.
type sense uint32

const (
	// What the request is about.
	fulcrum sense = 1 << iota
	terse         // names the reply style by itself
	short         // names it only beside a mode, replies or a lasting wish
	normal
	mode
	replies

	lite
	full
	ultra
	vague // the level's word is more often about something else: "light mode"

	// What is to be done.
	off
	on
	again // on, unless something says off
	change
	want
	lasting
	polite // makes a question a request

	filler
	foreign // known words that together mean something else

	levels = lite | full | ultra
	verbs  = off | on | again | change | want | lasting
)

// longestPhrase is the most words that senseOf knows as one.
const longestPhrase = 4

// senseOf knows folded English and Portuguese, and returns 0 for what has no place in a request.
func senseOf(phrase string) sense {
	switch phrase {
	case "fulcrum", "fulcrums":
		return fulcrum
	case "terse", "tersely", "terseness", "caveman", "reply style", "reply level", "estilo de resposta", "nivel de resposta":
		return terse
	case "concise", "brief", "short", "compressed",
		"conciso", "concisa", "concisas", "concisao", "sucinto", "sucintas", "curto", "curtas", "resumido", "resumidas", "breve", "breves":
		return short
	case "reply compression", "compressao das respostas":
		return short | replies
	case "ultraconciso":
		return terse | ultra
	case "normal", "normally", "normais", "normalmente":
		return normal
	case "mode", "modo":
		return mode
	case "no modo":
		return mode | on
	case "replies", "answers", "responses", "being", "talk", "talking", "respostas", "de ser", "falar", "responder":
		return replies
	case "compressed responses", "go on":
		return foreign

	case "lite":
		return lite
	case "light", "leve":
		return lite | vague
	case "full", "completo":
		return full | vague
	case "ultra":
		return ultra

	case "off", "down", "disable", "disabled", "deactivate", "stop", "exit", "leave", "quit", "end", "pause", "kill", "cancel", "drop", "ditch", "out of", "get out of", "lose", "enough",
		"desliga", "desligue", "desligar", "desligado", "desativa", "desative", "desativar", "desativado", "desabilita", "desabilite", "desabilitar",
		"pare", "parar", "para com", "chega", "sai", "saia", "sair", "tira", "tire", "tirar", "pausa", "pausar",
		"cancela", "cancele", "cancelar", "encerra", "encerre", "encerrar":
		return off
	case "on", "enable", "enabled", "reenable", "activate", "reactivate", "start", "enter", "resume",
		"liga", "ligue", "ligar", "ligado", "religa", "religue", "religar", "ativa", "ative", "ativar", "ativado", "reativa", "reative", "reativar",
		"habilita", "habilite", "habilitar", "entra", "entre", "entrar":
		return on
	case "back", "again", "return to", "volta", "volte", "voltar", "volta com", "de novo", "novamente":
		return again
	case "turn", "turning", "switch", "switching", "set", "change", "go", "make", "bring", "shut",
		"muda", "mude", "mudar", "troca", "troque", "coloca", "coloque", "bota", "poe", "vai", "passa":
		return change
	case "use", "using", "want", "id like", "need", "keep", "quero", "usa", "usar", "precisa", "preciso", "deixa", "deixe", "mantem", "mantenha":
		return want
	case "from now on", "from here on", "going forward", "for the rest of", "always",
		"daqui pra frente", "daqui para frente", "daqui em diante", "a partir de agora", "sempre":
		return lasting
	case "can you", "could you", "would you", "will you", "can we", "would you mind", "if you can", "if possible", "please", "pls", "plz",
		"pode", "podes", "poderia", "consegue", "da pra", "tem como", "se puder", "se possivel", "favor", "pf", "pfv":
		return polite

	case "the", "a", "this", "that", "your", "my", "it", "yourself", "you", "i", "me", "lets", "be", "do", "dont", "do not", "never", "no", "more", "anymore", "without",
		"to", "for", "from", "in", "of", "like a", "with the", "re", "so", "just", "now", "ok", "okay", "hey", "thanks", "giving", "completely", "entirely", "a while", "for good",
		"actually", "should be", "style", "level", "routing", "hook", "hooks", "conversation", "session", "chat",
		"o", "os", "as", "ao", "um", "esse", "este", "essa", "nessa", "nesta", "esta conversa", "esta sessao", "eu", "voce", "vc", "seja", "vamos", "nao", "sem", "mais", "tao",
		"de", "da", "em", "para", "pra", "pro", "por", "agora", "ai", "entao", "mim", "por enquanto", "obrigado", "obrigada", "valeu", "estilo", "nivel", "conversa", "sessao":
		return filler
	}
	return 0
}

// joins reports whether a word parts two requests within a clause.
func joins(word string) bool {
	switch word {
	case "and", "then", "because", "e", "depois", "porque":
		return true
	}
	return false
}

// supposes reports whether a clause that opens with a word makes its sentence a mere possibility.
func supposes(word string) bool {
	switch word {
	case "if", "when", "whenever", "unless", "once", "se", "quando", "caso":
		return true
	}
	return false
}

// cites reports whether what follows a clause that ends in a word is someone else's wording.
func cites(word string) bool {
	switch word {
	case "say", "says", "said", "type", "types", "example", "phrase", "diz", "disse", "digita", "exemplo", "frase":
		return true
	}
	return false
}
