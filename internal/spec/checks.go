package spec

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"fulcrum/internal/prose"
)

// inspectors are programs whose arguments are the work under test, not the test.
const inspectors = "[ test grep egrep fgrep rg cat head tail wc sed awk jq diff cmp ls stat find git gofmt"

var (
	// checkName is the name of a script that checks, when a command runs it.
	checkName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|[^a-z])(test|spec|check|verify|verifier|validate|assert|accept|acceptance|smoke|gate|ci|lint)s?([^a-z]|$)`)
	})
	answerName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(^|[^a-z])(expected|golden|esperado)([^a-z]|$)`) })
	testPath   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:(^|[/_.-])(tests?|testdata|conftest|pytest|__snapshots__)[/_.-]|[_.]spec\.)|\w(Tests?|Spec)\.`)
	})
)

// A role is what a file is to a check.
type role int

const (
	subject role = iota // the work that is checked
	driver              // a Makefile or a script, which may be either
	test                // the check itself, or the answer that it compares with
)

// operands returns the files that a shell command may use, each with its role.
func operands(command string) map[string]role {
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil // the shell will say so
	}
	drivers := map[string]string{"make": "Makefile", "just": "justfile", "npm": "package.json", "pnpm": "package.json", "yarn": "package.json"}
	roles := map[string]role{}
	for node := range syntax.Preorder(script) {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			continue
		}
		for _, arg := range call.Args {
			name, _, _ := strings.Cut(strings.Trim(command[arg.Pos().Offset():arg.End().Offset()], `"'`), "::")
			name, is, runs := path.Clean(name), subject, !prose.Among(call.Args[0].Lit(), inspectors)
			switch {
			case answerName().MatchString(name), runs && checkName().MatchString(name):
				is = test
			case runs && path.Ext(name) == ".sh":
				is = driver
			case runs && drivers[name] != "":
				name, is = drivers[name], driver
			}
			roles[name] = max(roles[name], is)
		}
	}
	return roles
}
