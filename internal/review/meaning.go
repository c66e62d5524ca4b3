package review

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"fulcrum/internal/prose"
)

// A kind is a sort of fault, with the ways that reviewers word it.
type kind struct {
	name  string
	words *regexp.Regexp
}

var kinds = sync.OnceValue(func() []kind {
	const (
		errors  = `(errors?|err|exceptions?|fail\w*|return values?|status|results?)\b`
		ignored = `(ignor|discard|swallow|unchecked|unhandled|uncaught|dropp?|silen|suppress|mask|hid(e|den)|as success|unnoticed|thrown away|(not|never|n't|without) (being )?(check|handl|propagat|report|inspect))`
	)
	var all []kind
	for _, row := range [][2]string{
		{"null", `nil\b|null(\b|ptr|pointer|able)|none(type)?\b|undefined\b|npe\b|dereferenc`},
		{"bounds", `off.by.one|out.of.(bounds|range)|index ?error|(past|beyond) the (end|last)|one (\w+ )?too (many|few|far)|overrun|buffer overflow|fencepost|boundary|(last|first|final) (\w+ ){1,5}(skipped|dropped|missed|omitted)|(skips|misses|omits) the (last|first|final)`},
		{"zero-division", `divi\w+ by (zero|0)|zero.?division|(divisor|denominator).*(zero|\b0\b)|divid.*\b(zero|empty)\b|(len|length|count) (is|of) (0|zero)\b`},
		{"overflow", `(integer|int\d*|arithmetic) (over|under)flow|(over|under)flows? (an? )?u?int|wraps? around|wraparound`},
		{"rounding", `rounding|precision|float(s|ing.point)|integer division`},
		{"error", errors + `.*\b` + ignored + `|` + ignored + `.*\b` + errors + `|error handling|(bare|empty) (except|catch)`},
		{"leak", `(resource|memory|descriptor|handle|connection|goroutine|file|socket)s? (is |are )?leak|leak\w* (\w+ ){0,3}(resource|memory|descriptor|handle|connection|goroutine|socket)|(not|never|n't|without) (being )?(clos|releas|freed|stopp|cancel)|unclosed|(left|stays|remains) open|missing (defer|close)|(must|should) be closed`},
		{"unbounded", `unbounded|unlimited|(no|without( a)?) (\w+ )?(bound|limit|cap)|never (evict|remov|clear)|exhaust|out of memory|grows? (forever|indefinitely)`},
		{"race", `races?\b|racy|concurrent|unsynchroni|thread.?safe|without (\w+ ){0,2}(lock|mutex)|toctou|not atomic|simultaneous`},
		{"hang", `deadlock|hangs?\b|stall|(block|wait|loop|run|spin|retr)\w* (\w+ ){0,2}forever|(leaves|stays|remains) (\w+ ){0,2}locked|without unlock|(infinite|endless) (loop|recursion)|never (terminat|end|exit|return|unlock)|(no|without a|missing) timeout|indefinitely`},
		{"injection", `inject|(concatenat|interpolat|formatt?|splic)\w*.*\b(sql|query|shell|command)\b|(sql|query|shell|command)\b.*\b(concatenat|interpolat|f.string|unescaped|unsaniti)|parameteri[sz]|shell=true|arbitrary (code|command|sql|shell)|remote code|rce\b`},
		{"xss", `xss|cross.site scripting|script.*browser|(unescaped|unsaniti|not escaped|without escaping).*(html|page)|html.*(unescaped|not escaped|without escaping)`},
		{"traversal", `traversal|escapes? (\w+ ){0,2}(director|folder|root)|outside (of )?(\w+ ){0,3}(director|folder|root)|arbitrary files?`},
		{"secret", `hard.?cod.*(secret|password|token|key|credential)|(secret|password|token|api key|credential)s?\b.*\b(hard.?cod|logg?|commit|plain|source|expos|leak|embedd|print|environment)|(log|print|expos|leak)\w* .*(secret|password|token|credential)`},
		{"access", `(un)?authori[sz]|unauthenticated|(no|missing|without|skips|bypass\w*) (\w+ )?(auth|permission|ownership)|access control|ownership|privilege|any(one| user| logged)|idor\b`},
		{"crypto", `md5|sha-?1\b|weak (hash|cipher|random)|predictable|guess|cryptographic|constant.time|timing (attack|side)|tls\b|certificate|man.in.the.middle`},
		{"file-mode", `world.(writ|read)|permissive|0o?(777|666)|chmod`},
		{"time", `time.?zones?|utc\b|local time|daylight|dst\b|naive datetime`},
		{"shared-state", `mutable default|shared (between|across|among)|mutates? (\w+ ){0,2}(input|argument|original)|(caller's|input) (\w+ ){0,2}(mutated|modified)|alias|in.place`},
		{"async", `await|unhandled (promise|rejection)|floating promise`},
		{"condition", `assignment (\w+ )?(instead|rather)|always (true|truthy|false|falsy)|never (true|match)|precedence`},
		{"inverted", `invert|reversed|backwards|swapped|flipped|opposite|wrong way|negated`},
		{"validation", `unvalidated|(not|never|n't|no|missing|without|lacks) (\w+ )?validat`},
		{"performance", `quadratic|o\(n|n\+1 quer|slow|inefficien|performance|(every|each|per) (iteration|row|item)|batch`},
		{"tests", `untested|(no|missing|without|lacks?|add) (\w+ ){0,2}tests?\b|not (\w+ )?(tested|covered)|test coverage|nothing tests`},
		{"data-loss", `data loss|(los|destroy|wip|eras)\w* (\w+ ){0,2}data|irreversibl`},
		{"docs", `docstring|(un)?document|(doc|stale|outdated|misleading) comment|typo|misspel`},
		{"naming", `naming|renam|(misleading|unclear|poor|vague|confusing)\w* (\w+ )?name|name (\w+ ){0,2}(misleading|unclear|vague|confusing)`},
		{"unused", `unused|never (used|read|called)|dead code|unreachable`},
	} {
		all = append(all, kind{row[0], regexp.MustCompile(`\b(?:` + row[1] + `)`)})
	}
	return all
})

func kindNames() []string {
	var names []string
	for _, k := range kinds() {
		names = append(names, k.name)
	}
	return names
}

// A meaning is what a remark says, in a form that can be compared.
type meaning struct {
	kinds []string
	words map[string]float64 // the weight of each stem
}

func meaningOf(r Remark) meaning {
	// Two remarks on one line name the same variables whatever they say of them.
	const nameWeight = 0.4
	m := meaning{words: map[string]float64{}}
	text := prose.Fold(r.Problem + "\n" + r.keywords)
	for _, k := range kinds() {
		if k.name == r.Kind || k.words.MatchString(text) {
			m.kinds = append(m.kinds, k.name)
		}
	}
	names := stems(r.code + " " + r.File)
	for _, word := range stems(text) {
		if m.words[word] = 1; slices.Contains(names, word) {
			m.words[word] = nameWeight
		}
	}
	return m
}

// likeness is the cosine of two meanings' words, raised if they name the same
// kind of fault and lowered if they name different ones.
func (m meaning) likeness(other meaning) float64 {
	const sameKind, otherKind = 0.3, -0.3
	likeness, shared := 0.0, 0
	for word, weight := range m.words {
		if other.words[word] > 0 {
			likeness, shared = likeness+weight*other.words[word]/(m.length()*other.length()), shared+1
		}
	}
	if shared == 1 { // which is often chance
		likeness /= 2
	}
	switch {
	case slices.ContainsFunc(m.kinds, func(name string) bool { return slices.Contains(other.kinds, name) }):
		return likeness + sameKind
	case len(m.kinds) > 0 && len(other.kinds) > 0:
		return likeness + otherKind
	}
	return likeness
}

func (m meaning) length() float64 {
	sum := 0.0
	for _, weight := range m.words {
		sum += weight * weight
	}
	return math.Sqrt(sum)
}

// filler is the words that any remark may hold.
const filler = " a an the this that these those it its is are was be been being has have had do does of to in on at by for from with as and or but if when" +
	" then than so which there here can could may might will would should must not no any all into because s t" +
	" bug issue problem possible potential function method code line variable value cause causes lead leads use uses used using missing "

func stems(text string) []string {
	var all []string
	for word := range strings.FieldsFuncSeq(prose.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if !strings.Contains(filler, " "+word+" ") {
			env := snowballstem.NewEnv(word)
			english.Stem(env)
			all = append(all, fmt.Sprintf("%.6s", env.Current())) // "percent" and "percentage" keep different stems
		}
	}
	return all
}
