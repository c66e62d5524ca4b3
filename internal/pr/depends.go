package pr

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"fulcrum/internal/files"
	"fulcrum/internal/github"
	"fulcrum/internal/prose"
)

// maxDependencies bounds the requests that one description can cause.
const maxDependencies = 50

var patterns = sync.OnceValue(func() (p struct{ notSaid, statement, reference *regexp.Regexp }) {
	const (
		reference = `(?:https?://[^\s/]+/)?([\w.-]+/[\w.-]+)?(?:#|/pull/)(\d+)`
		between   = `(?:\([^()#/\n]*\)|[ \t:,;&*_+\[\]()-]|\[x\]|\b(?:and|e|prs?|pull requests?)\b)*`
		list      = `\n?(?:\n *(?:[-*+]|\d+\.)` + between + reference + `[^\n]*)+`
		inline    = `\s*(?:` + between + reference + `)+`
		negation  = `(\b(?:not|no longer|\w+n['’]t|nao)\s+)?`
		phrase    = `(?:\b|_)(?:depends?[ -]on|dependent on|depends upon|blocked[ -]by|depende d[eoa]s?|bloquead[oa] (?:por|pel[oa]))`
	)
	// A template's hints, code, quotations and struck-out text state nothing.
	p.notSaid = regexp.MustCompile("(?sm)<!--.*?-->|```.*?```|`[^`\n]*`|~~.*?~~|^ *>[^\n]*")
	p.statement = regexp.MustCompile(negation + phrase + between + `(` + list + `|` + inline + `)`)
	p.reference = regexp.MustCompile(reference)
	return p
})

// dependencies returns the pull requests of the repository that a description
// says it depends on, as in "Depends on #12 and #14".
func dependencies(description string, repo *github.Repo) (numbers []int) {
	p := patterns()
	text := p.notSaid.ReplaceAllString(prose.Fold(files.Text([]byte(description))), ".")
	for _, statement := range p.statement.FindAllStringSubmatch(text, -1) {
		if negated := statement[1] != ""; negated {
			continue
		}
		for _, reference := range p.reference.FindAllStringSubmatch(statement[2], -1) {
			ours := reference[1] == "" || strings.HasSuffix(strings.ToLower(repo.URL), "/"+reference[1])
			if n, err := repo.Number(reference[2]); ours && err == nil && len(numbers) < maxDependencies && !slices.Contains(numbers, n) {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}
