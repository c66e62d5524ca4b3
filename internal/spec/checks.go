package spec

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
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

// IsTest reports whether a file is named as tests and their data usually are.
func IsTest(path string) bool { return testPath().MatchString(path) }

// operands returns the words of a shell command that may be files: the tests
// that it runs or the answers that it compares with, and the others.
func operands(command string) (tests, others []string) {
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil, nil // the shell will say so
	}
	for node := range syntax.Preorder(script) {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			continue
		}
		for _, arg := range call.Args {
			name, _, _ := strings.Cut(strings.Trim(command[arg.Pos().Offset():arg.End().Offset()], `"'`), "::")
			if name = path.Clean(name); answerName().MatchString(name) || checkName().MatchString(name) && !among(call.Args[0].Lit(), inspectors) {
				tests = append(tests, name)
			} else {
				others = append(others, name)
			}
		}
	}
	return tests, others
}
