package rules

import (
	"slices"
	"strings"

	"fulcrum/internal/prose"
)

const (
	// defaultBranch is the name that stands for whichever branch is the default.
	defaultBranch = "default"
	trunks        = "main master trunk develop dev default padrao principal"
	prepositions  = "to into onto on in para pra pro na no em ao"
	branches      = "branch branches ramo"
	remotes       = "origin remote upstream github gitlab git repo repository remoto repositorio fork"
	releases      = "release version tag tags package crate npm pypi versao pacote"
	// nouns are what git acts on. Any words may qualify one: "the login fix".
	nouns = branches + " " + remotes + " " + releases + " pr prs mr request requests commit commits change changes fix fixes work code update updates edits patch stack file files result " +
		"alteracao alteracoes mudanca mudancas correcao correcoes codigo ajuste ajustes"
	// manners say how, and may follow "with" or "as".
	manners = "force squash rebase admin tags lease auto forcado forca administrador"
	// fillers add nothing to an object.
	fillers = "it this that these those them the a an my our your all both everything current new of up out now please pls too also again directly straight right away " +
		"already yet anyway asap here head number thanks thx plz pull then ok for real quick afterwards yourself one latest last open old live " +
		"o os as isso isto esse essa este esta tudo meu minha minhas um uma atual nova novo do da de dos das dele dela desse dessa deste desta disso nisso " +
		"agora ja logo ai la aqui tambem direto ainda mesmo por favor pf pfv pfvr sim numero"
	// endings open another part of the sentence.
	endings = "and so because when whenever if once after before until while without using via with as instead what whatever you youve we weve thank " +
		"e depois entao porque pq quando se assim apos antes ate sem usando com como que"
	// notOrders show that the verb was a noun, or one choice among others.
	notOrders = "or ou doesnt didnt wont isnt is was are fails failed breaks broke foi falha falhou deu"
	compounds = "notification notifications conflict conflicts sort queue strategy request requests notes bot"
	// purposes follow "to" or "for" without naming a place.
	purposes = "me us review now trigger see test check kick rerun get deploy ci eu mim gente ver testar rodar disparar"
)

// An object is what follows a verb.
type object struct {
	// plain means that every word was understood.
	plain       bool
	numbers     []string
	names       []string
	destination []string
	words       []string // the nouns and manners
	qualifier   string   // a word that is not understood, before a noun: "the other PR"
	version     bool     // it names one, such as v1.2.0
	directed    bool     // it has a preposition
	toBranch    bool     // it goes to a branch or pull request that has no name
	with        bool     // it is joined with something else
}

func (o object) mentions(list string) bool {
	return slices.ContainsFunc(o.words, func(word string) bool { return prose.Among(word, list) })
}

// described names a branch that the object gives by a word before the noun: "the login branch".
func (o object) described() []string {
	if len(o.names) == 0 && o.qualifier != "" && o.mentions(branches) {
		return []string{o.qualifier}
	}
	return o.names
}

func isTrunk(name string) bool { return prose.Among(name, trunks) }

func branchName(word string) string {
	if prose.Among(word, "padrao principal") {
		return defaultBranch
	}
	return word
}

// readObject reads s, which runs from a verb to the end of its clause.
func readObject(s sentence) object {
	var o object
	strange := 0     // words that no noun has explained
	arrived := false // the destination has been given by a noun
	for i, w := range s {
		text := w.Text
		switch {
		case s.is(i, "and e") && i+1 < len(s) && isNumber(s[i+1].Text):
		case s.is(i, "as") && (s.is(i+1, nouns+" duas outras minhas") || i+1 == len(s)): // Portuguese "the"
		case s.is(i, endings), s.is(i, prepositions+" for") && s.is(i+1, purposes):
			rest := s[i:]
			o.words = append(o.words, rest.only(manners)...)
			o.with = s.is(i, "with com") && !rest.has(manners+" merge")
			o.plain = strange == 0 && !rest.defers() && len(rest) > 1
			return o.settled()
		case s.is(i, prepositions):
			o.directed, arrived = true, false
			if i+1 == len(s) && !s.is(i, "in") { // "merge it in"
				strange++
			}
		case isNumber(text):
			if o.toBranch = o.toBranch || o.directed; !o.directed {
				o.numbers = append(o.numbers, text)
			}
		case isVersion(text):
			o.version = true
		case o.directed && s.is(i, "stack file files code result"): // no place that git pushes to
			return o
		case s.is(i, nouns+" "+manners):
			o.words = append(o.words, text)
			o.toBranch = o.toBranch || o.directed && s.is(i, branches+" pr")
			arrived = arrived || o.directed
			if 0 < strange && strange <= 3 && !s.is(i, manners) {
				strange, o.qualifier = 0, s[i-1].Text
			}
		case s.is(i, fillers):
			o.toBranch = o.toBranch || o.directed && s.is(i, "it this here aqui")
		case s.is(i, notOrders), i == 0 && s.is(i, compounds), w.Negated != s[0].Negated:
			return o
		case o.directed && len(o.destination) == 0 && w.Own() && (isTrunk(text) || s.is(i-1, "branch origin ramo") || !arrived && !s.is(i+1, nouns)):
			o.destination = []string{branchName(text)}
		case w.Own() && (isTrunk(text) || s.is(i-1, "branch origin ramo")):
			o.names = append(o.names, branchName(text))
		case o.version:
			return o
		default:
			strange++
		}
	}
	o.plain = strange == 0
	return o.settled()
}

func (o object) settled() object {
	o.toBranch = o.toBranch && len(o.destination) == 0
	return o
}

func isVersion(word string) bool {
	digits := strings.TrimPrefix(word, "v")
	return digits != "" && !isNumber(word) && strings.Trim(digits, "0123456789.") == ""
}
