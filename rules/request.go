package rules

import (
	"slices"
	"strings"

	"fulcrum/internal/prose"
)

// People say "push", "merge" and "release" far more often than they ask for
// one, so a verb is a request only if all around it is expected: it stands
// where an order does (mood.go), and its object is one that git would take
// (object.go). What is not understood approves nothing.

// These bound the work. A prompt with more verbs, or a sentence with more
// words, is a document, and asks for nothing.
const maxVerbs, maxWords = 40, 150

// maxReworded is the size past which a prompt is read just as prose left it.
const maxReworded = 64 << 10

// A request is an action that the user asks for, or rules out.
type request struct {
	action    Action // empty when they take everything back
	names     []string
	refused   bool
	elsewhere bool // a push that is not meant for the default branch
	issue     bool // it proposes no code, so it needs no push
}

func requests(prompt prose.Text) []request {
	if raw := prompt.Raw; len(raw) <= maxReworded {
		inCode := strings.Contains(raw, "`g") || strings.Contains(raw, "fulcrum") || strings.Contains(raw, "push")
		if !inCode && !slices.ContainsFunc(prompt.Clauses, hasVerb) {
			return nil
		}
		if spelt := spellOut(dropPasted(raw)); spelt != raw {
			prompt = prose.Parse(spelt)
		}
	}
	if prompt.Guessed { // the words that went unread may take a request back
		return nil
	}
	r := reading{pasted: prompt.Has(prose.Log) || prompt.Has(prose.Trace)}
	for _, clause := range prompt.Clauses {
		if clause.Opens {
			if r.sentence.introducesQuotation() {
				break
			}
			r.sentence = nil
		}
		r.clause(clause)
	}
	if r.verbs > maxVerbs {
		return nil
	}
	if r.branching {
		for i := range r.found {
			r.found[i].elsewhere = len(r.found[i].names) == 0
		}
	}
	return r.found
}

func hasVerb(c prose.Clause) bool {
	return slices.ContainsFunc(c.Words, func(w prose.Word) bool { return verb(stem(w.Text)) != "" })
}

// A reading is what is known of a prompt so far.
type reading struct {
	found    []request
	sentence sentence // up to the end of the clause in hand
	verbs    int
	pasted   bool // the prompt holds a program's output
	// branching means that the work goes by a new branch or a pull request.
	branching bool
	// trunk is where the user has said to commit or merge, and so where to push.
	trunk []string
	// pulls are the pull requests that "merge it" would be about.
	pulls []string
}

func (r *reading) clause(c prose.Clause) {
	start := len(r.sentence)
	r.sentence = append(r.sentence, imperative(c.Words)...)
	s := r.sentence
	if s[start:].retracts() {
		r.found = append(r.found, request{refused: true})
	}
	for i := start; i < len(s); i++ {
		if s[i].Negated && s.is(i-1, prepositions+" a o") && s.is(i, trunks) { // "but not to main"
			r.found = append(r.found, request{action: Push, names: []string{branchName(s[i].Text)}, refused: true})
		}
		r.branching = r.branching || !s[i].Negated && s.is(i, "branch") && s.is(i-1, "a new nova novo uma")
		r.notePull(i)
		action := verb(s[i].Text)
		if action == "" {
			continue
		}
		if r.verbs++; r.verbs > maxVerbs {
			return
		}
		if len(s) > maxWords {
			if s[i].Negated {
				r.found = append(r.found, request{action: action, refused: true})
			}
			continue
		}
		asked, ok := r.understand(i)
		asked.refused = s.negated(i)
		if ok && (asked.refused || s.orders(i, c.Question) && (!r.pasted || !s.is(i-1, "git pr"))) {
			r.found = append(r.found, asked)
			r.branching = r.branching || asked.action == Propose && !asked.refused && !asked.issue
		}
	}
}

// verb returns the action that a word may ask for. Some need the right object to.
func verb(word string) Action {
	switch word {
	case "push", "pusha", "pushe", "pushar", "repush", "empurra", "empurre", "sobe", "suba", "subir", "manda", "mande", "mandar", "envia", "envie", "enviar", "put", "save", "salva", "upload", "send", "joga":
		return Push
	case "merge", "mergeia", "mergeie", "mergear", "mergea", "mergia", "mescla", "mescle", "mesclar", "land":
		return Merge
	case "commit", "commita", "commite", "commitar", "comita", "comite", "comitar", "amend":
		return Commit
	case "pr", "mr", "request", "issue":
		return Propose
	case "release", "tag", "retag", "cut", "ship", "publish", "publica", "publique", "publicar", "lanca", "lance", "lancar", "tagueia", "taguear":
		return Release
	case "delete", "remove", "apaga", "apague", "apagar", "deleta", "deletar", "exclui", "exclua", "excluir", "remova", "remover":
		return Delete
	case "edit", "apply", "edita", "edite", "editar", "aplica", "aplique", "aplicar":
		return Edit
	case "autonomy", "autonomia":
		return Raise
	case "steer":
		return Steer
	case "fulcrum":
		return Configure
	case "enable", "ativa", "ative", "ativar", "habilita", "habilite", "habilitar":
		return Schedule
	}
	return ""
}

// understand reads what the verb at i would ask for.
func (r *reading) understand(i int) (request, bool) {
	s := r.sentence
	asked, rest := request{action: verb(s[i].Text)}, s[i+1:]
	o := readObject(rest)
	switch asked.action {
	case Push:
		return r.push(i, o)
	case Merge:
		return r.merge(i, o)
	case Commit:
		r.noteTrunk(i, o)
		return asked, !s.is(i+1, "message messages history hash hook hooks log is was failed fails has falhou foi ta esta deu")
	case Propose:
		asked.issue = s.is(i, "issue")
		named := !s.is(i, "request") || s.is(i-1, "pull merge")
		shows := len(o.numbers) > 0 && s.is(s.lightVerb(i), "open abre abra abrir") // one that exists
		return asked, named && !shows && s.lightVerb(i) < i && !s.is(i+1, "template templates check workflow bot tracker")
	case Release:
		return asked, s.releases(i, o)
	case Delete:
		asked.names = o.described()
		return asked, o.plain && o.mentions(branches) && !rest.has("local locally localmente") && !o.directed
	case Edit:
		return asked, !s.is(i+1, "button page form mode screen is does doesnt nao")
	case Raise:
		asked.names = rest.only("l1 l2 l3 l4 l5")
		return asked, len(asked.names) > 0 && !rest.has("is means does esta significa")
	case Steer:
		return asked, s.is(i-1, "please lever") && !s.is(i+1, "clear away")
	case Schedule:
		return asked, rest.has("automation automations automacao schedule agendamento") || s.is(i-1, "automate")
	}
	switch {
	case s.is(i-1, "uninstall desinstala desinstale desinstalar") || s.is(i-2, "desinstala desinstale desinstalar"):
		asked.action = Uninstall
	case s.is(i+1, "toml"):
		asked.action = Recap
	case !s.is(i+1, settingsNouns) && !s.is(i-2, settingsNouns):
		return asked, false
	}
	return asked, true
}

// releases tells a release from the other things that are released, tagged and published.
func (s sentence) releases(i int, o object) bool {
	light := s.lightVerb(i)
	switch {
	case !o.plain, o.mentions(branches + " pr prs file files"), s.is(light, "open update put abre abra atualiza atualize"):
		return false
	case o.version, s.is(i, "cut ship"):
		return o.version
	case o.mentions(releases):
		return o.qualifier == ""
	}
	// In "take the lock and release it", "it" is the lock.
	aboutOther := light == i && s[:i].has("the a an") && !s[:i].has(releases+" changelog pr merge commit push tests checks")
	return s.is(i, "release tag retag tagueia taguear") && !aboutOther
}

func (r *reading) push(i int, o object) (request, bool) {
	s := r.sentence
	asked := request{action: Push, names: o.names, elsewhere: o.toBranch}
	if len(o.destination) > 0 {
		asked.names = o.destination
	} else if len(o.names) == 0 {
		asked.names = r.trunk
	}
	switch {
	case o.mentions("tag tags") || o.version && s.is(i, "push"):
		if o.mentions("tags") && (len(asked.names) > 0 || s[i:].has("with com")) { // "push main with tags"
			r.found = append(r.found, request{action: Release, refused: s[i].Negated || !s.orders(i, false)})
			break
		}
		asked = request{action: Release}
	case s.is(i-1, "force forca") || s.is(i-2, "forca forcar force") || o.mentions("force forcado forca"):
		asked.action = Force
	}
	switch {
	case s.is(i, "push pusha pushe pushar repush"):
		return asked, o.plain && (len(o.numbers) == 0 || len(o.words) > 0)
	case s.is(i, "sobe suba subir"): // also "start", "deploy" and "raise"
		lastStep := !s.is(i-1, "e") && !s.has("servidor container docker") || s.has("commit commita commite commitar comita comitar")
		return asked, o.plain && !o.version && !o.mentions("versao") && (lastStep || len(o.words) > 0)
	}
	// The other verbs are everyday ones: "put the logo in the repo", "send the request to GitHub".
	away := o.mentions(remotes) && !s.is(i, "put save salva") || o.mentions("github gitlab") || slices.ContainsFunc(o.destination, isTrunk)
	return asked, o.plain && away && o.qualifier == "" && !o.mentions("request requests file files")
}

func (r *reading) merge(i int, o object) (request, bool) {
	s := r.sentence
	asked := request{action: Merge, names: slices.Concat(o.numbers, o.described())}
	if o.mentions("admin administrador") {
		asked.action = Bypass
	}
	fetched := s[:i].has("pull fetch latest puxa puxe") || s[:i].has(trunks) && !s[:i].has("to into onto against rebase para pra na") ||
		s.is(i+1, "in upstream origin")
	// Bringing the trunk or anything else into the user's branch merges no pull request.
	inward := slices.ContainsFunc(o.names, isTrunk) && len(o.destination) == 0 || o.toBranch ||
		len(o.numbers) == 0 && !o.mentions("pr mr request") &&
			(o.with || len(o.destination) > 0 && !isTrunk(o.destination[0]) || fetched)
	if !inward {
		r.noteTrunk(i, o)
	}
	known := len(asked.names) > 0
	switch several := s.is(i+1, "them these those both"); {
	case known:
	case o.qualifier != "", o.mentions("commit commits code file files result version codigo"): // "the other PR", "the two commits"
	case several:
		asked.names, known = r.pulls, len(r.pulls)+len(o.words) > 0
	default:
		asked.names, known = r.pulls[max(len(r.pulls)-1, 0):], true
	}
	return asked, o.plain && known && !inward && !s.is(i-1, "git")
}

// notePull remembers the word at i if it is the number of a pull request, and not of an issue.
func (r *reading) notePull(i int) {
	s := r.sentence
	if !isNumber(s[i].Text) || s[i].Negated {
		return
	}
	listed := s.is(i-1, "and e") && i > 1 && slices.Contains(r.pulls, s[i-2].Text)
	if listed || s.is(i-1, "pr prs mr request requests") || s[i].Text[0] == '#' && (s[i].opens || s.is(i-1, "review reviewed approved check at get revisa o")) {
		r.pulls = append(r.pulls, s[i].Text)
	}
}

func (r *reading) noteTrunk(i int, o object) {
	if slices.ContainsFunc(o.destination, isTrunk) && !r.sentence[i].Negated && r.sentence.orders(i, false) {
		r.trunk = o.destination
	}
}
