package rules

import (
	"slices"

	"fulcrum/internal/prose"
)

// Lists hold folded words parted by spaces, or phrases parted by commas.
const (
	// polite turns a question into a request.
	polite = "can you,could you,would you,will you,can u,pode,podes,poderia,podia,consegue,voce pode,vc pode,voce poderia,voce consegue"
	// leadIns may come between the start of an order and its verb.
	leadIns = polite + ",please,pls,plz,kindly,just,now,also,ok,okay,yes,yeah,yep,sure,alright,great,good,nice,cool,lgtm,so,finally,first,next,go,go ahead," +
		"you can,you may,you should,feel free to,i want you to,i need you to,id like you to,lets,let us,time to,ok to,its ok to,make sure to,be sure to,remember to," +
		"you have my permission to,you have permission to,i give you permission to,youre free to,you are free to,i authorize you to,you are allowed to,youre allowed to,its fine to,i think you should," +
		"dont forget to,do not forget to,force,squash,auto,re,git,gh pr,automate,fulcrum,lever,instead,looks good," +
		"hey,k,awesome,all good,youre good to,safe to,make sure you,you have my approval to,i said,i told you to,you forgot to,try,try to,would you mind,finish by," +
		"enable auto,turn on auto,set it to auto,tenta,tente,ativa o auto," +
		"por favor,favor,pf,pfv,agora,ja,so,sim,blz,beleza,boa,otimo,perfeito,tambem,ai,vamos,bora,vai,por fim,quero que,quero que voce,quero que vc," +
		"eu quero que voce,preciso que,preciso que voce,gostaria que,gostaria que voce,nao esquece de,nao esqueca de"
	conjunctions = "and then e depois entao but mas"
	// lightVerbs make an order of a noun: "cut a release", "faz o merge".
	lightVerbs = "make create open raise submit file update cut run retry put perform force uninstall " +
		"faz faca fazer dar cria crie criar abre abra abrir atualiza atualize gera gere gerar manda mandar solta roda rode execute executa realiza realize " +
		"efetue tenta tente forca forcar desinstala desinstale desinstalar"
	determiners = "a an the new draft patch minor major up github git pull merge force squash o um uma nova novo esse"
	// settingVerbs open a request about Fulcrum's own settings, which names them later.
	settingVerbs  = "set change raise edit update add put switch bump increase turn muda mude mudar altera altere alterar edita edite editar define defina coloca coloque aumenta aumente sobe suba adiciona adicione"
	settingsNouns = "config configuration settings configuracao configuracoes"
	// steps may be chained before a verb: "to build, tag and push".
	steps = "build test lint add stage rebase squash bump pull deploy"
	// modals describe what will or should happen.
	modals   = "will ill would should shall gonna how why whether tried vou vai iria deve deveria como tentei"
	subjects = "i im ive we they he she it someone who eu ele ela eles alguem quem fiz"
	// machines are things that users ask to have built, and that push by themselves.
	machines = "script workflow job action hook button command pipeline function alias bot step skill botao comando funcao"
	// speech introduces the words of someone else.
	speech = "says said say wrote writes reads told asked asks suggests suggested eg translate explain " +
		"diz dizia disse falou escreveu pediu sugeriu traduz traduza explica"
	// lists announce items, when their clause ends with them or with "are".
	lists = "steps stages flow todo etapas fluxo"
	// governors make a topic of the verbs after them: "tests for commit and push".
	governors = "to on for between about can did always usually automatically implement document support de para pra que entre sempre " + subjects + " " + machines
)

// maxLeadIn is how many words may come before the verb of an order.
const maxLeadIn = 12

// negated reports whether the verb at i is under a negation.
func (s sentence) negated(i int) bool {
	if !s[i].Negated || s.before(s.lightVerb(i), "forget to,esquece de,esqueca de") > 0 {
		return false
	}
	// These two end at the next order: "make sure nothing breaks and push".
	clause := s[s.clauseStart(i):i]
	return !s.is(i-1, "and then") || !clause.has("nothing without") || clause.has("not dont never")
}

// lightVerb returns where the verb is that governs the noun at i, or else i.
func (s sentence) lightVerb(i int) int {
	at := i
	if !s[i].opens && isVersion(s[i-1].Text) { // "create the v1.0 tag"
		at--
	}
	at = s.skip(at, determiners)
	if other := s.skip(at, conjunctions); at < i && other < at && !s[other].opens && s.is(other-1, "commit push merge") {
		if shared := s.lightVerb(other - 1); shared < other-1 { // "faz o commit e o push"
			return shared
		}
	}
	if n := s.before(at, "go ahead with,proceed with,i approve,aprovo,autorizo"); n > 0 && at < i {
		return at - n
	}
	// Portuguese "do", "da" and "de" also mean "of".
	if !s[at].opens && (s.is(at-1, lightVerbs) || s.is(at-1, "do") && at < i ||
		(s.is(at-1, "da") || s.is(at-1, "de") && s[at-1].opens) && s.is(i, "push merge commit")) {
		return at - 1
	}
	return i
}

// skipLeadIns returns where the order begins whose verb is at i.
func (s sentence) skipLeadIns(i int) int {
	for limit := i - maxLeadIn; i > limit; {
		n := s.before(i, leadIns)
		if n == 0 {
			break
		}
		i -= n
	}
	return i
}

// orders reports whether the verb at i tells the agent to act, and is not part
// of a question, a report, a description or the user's own plans.
func (s sentence) orders(i int, question bool) bool {
	head := s.lightVerb(i)
	if action := verb(s[i].Text); action == Raise || action == Configure {
		for at := s.clauseStart(i); at < i && head == i; at++ {
			if s.is(at, settingVerbs) {
				head = at
			}
		}
		if head == i && action == Configure {
			return false
		}
	}
	start := s.skipLeadIns(head)
	if question && !s[:head+1].asksPolitely() || s[:start].defers() || s[:head+1].quotes() || s[:start].buildsMachine() {
		return false
	}
	if s[start:head].has("please pls lets") || s[start].opens && start < head && s.is(start, "just so pode por") {
		return true // a fresh start: "I'll review it later, just push"
	}
	afterCondition := s.is(start-1, "pass passes green done finish finished passar passarem terminar") && s[:start].has("if when once se quando")
	return (s[start].opens || s.is(start-1, conjunctions) || afterCondition) && !s[:start+1].forbids() && s.continuesOrder(start)
}

// continuesOrder reports whether what leads up to a comma or an "and" at start
// is an order too, since a verb shares the mood of those that it is chained to.
func (s sentence) continuesOrder(start int) bool {
	chained := false
	for start > 0 && (s.is(start-1, conjunctions) || s.is(start-1, steps) && !s.is(start-2, "the") || verb(s[start-1].Text) != "") {
		start--
		chained = chained || !s.is(start, conjunctions)
		waived := s.is(start, "pr") && s.is(start-1, "no sem") // "no PR, push"
		if chained && s[start].Negated && !waived {
			return false
		}
	}
	light := s.lightVerb(start) < start
	if start = s.skipLeadIns(s.lightVerb(start)); start == 0 {
		return true
	}
	if chained && !s[start].opens && (light && !s.is(start-1, conjunctions) || s.is(start-1, governors)) {
		return false
	}
	earlier := s[s.clauseStart(start-1):start]
	if s[start].opens && earlier.is(0, "this that") { // "that should work, push it"
		return true
	}
	for at := min(len(earlier)-1, maxLeadIn); at > 0; at-- {
		if earlier.skipLeadIns(at) == 0 {
			return !earlier[at:].has(modals)
		}
	}
	return !earlier.has(modals) && (s[start].opens || !earlier[:min(2, len(earlier))].describes())
}

// describes reports whether a clause that opens so has a subject of its own.
func (s sentence) describes() bool {
	return s.is(0, subjects+" let mention describe") && !s.is(1, "us") || s.is(0, "when after before quando se if") && s.is(1, subjects+" you voce")
}

func (s sentence) asksPolitely() bool {
	opening := 0
	for i, w := range s {
		if w.opens {
			opening = i
		}
		if i-opening > maxLeadIn {
			continue
		}
		if n := s.before(i, polite); n > 0 && s.skipLeadIns(i-n) == opening {
			return true
		}
	}
	return false
}

// defers reports whether the user keeps the moment to themselves: "when I say so".
func (s sentence) defers() bool {
	for i := range s {
		if s.is(i, "when once after until if quando se apos que") && s.is(i+1, "i ive my they eu minha meu eles") && !s.is(i+2, "pass all are passarem") ||
			s.is(i, "ask pergunta pergunte") && !s[i].Negated && (s.is(i+1, "me") || s.is(i-1, "me")) ||
			s.is(i, "wait espera espere aguarda aguarde") && !s[i].Negated && s[i:min(i+3, len(s))].has("me my eu meu minha") ||
			s.is(i, "tomorrow amanha") && (s[i].opens || s.is(i-1, "so")) {
			return true
		}
	}
	return false
}

// quotes reports whether the last word is among those of someone else.
func (s sentence) quotes() bool {
	for i := range len(s) - 1 {
		switch {
		case s.is(i, lists):
			if s.is(i+1, "is are sao") || s[i+1].opens && s.is(i, "steps stages todo etapas") {
				return true
			}
		case s.is(i, "example exemplo") && (s[i].opens || s.is(i-1, "for por an um")), s.is(i, speech):
			adopted := s.is(i-1, "you i voce vc eu") || s[max(i-4, 0):i].has("what as conforme") // "do what the issue says"
			if !adopted && (s[i+1].opens || i >= s.clauseStart(len(s)-1)) {
				return true
			}
		}
	}
	return false
}

// forbids reports whether a negation waits for its verb: "don't, under any circumstances, push".
func (s sentence) forbids() bool {
	for i := range len(s) - 1 {
		if s[i+1].opens && (s.is(i, "dont never nunca jamais") || s.is(i, "not") && s.is(i-1, "do")) {
			return true
		}
	}
	return false
}

func (s sentence) buildsMachine() bool {
	for i := range s {
		if s.is(i, machines) && s.is(i+1, "to that which should que para pra") && !s[i+1].opens && !s.is(i-1, "the o") {
			return true
		}
	}
	return false
}

// introducesQuotation reports whether the lines after the sentence are not the
// user's requests: "the README says:", "never do the following:".
func (s sentence) introducesQuotation() bool {
	last := len(s) - 1
	return s.is(last, "says said wrote reads diz disse falou escreveu never nunca") ||
		s.is(last, "do following these faca fazer seguinte") && s[last].Negated
}

// retracts reports whether a clause takes back what came before: "actually, don't", "only after I look".
func (s sentence) retracts() bool {
	const filler = "actually yet do it that mind please or rather on melhor na verdade ainda agora faz faca isso acho que"
	const negations = "dont not no never nevermind cancel wait hold scratch forget nao cancela esquece espera"
	at := 0
	if s.is(0, "but mas") {
		at++
	}
	only := s.is(at, "only somente apenas") || s.is(at, "so") && s.is(at+1, "quando se depois apos")
	return only && s.defers() || s.has(negations) && !slices.ContainsFunc(s, func(w word) bool { return !prose.Among(w.Text, filler+" "+negations) })
}
