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

var testName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^a-z])(test|spec|check|verify|verifier|validate|assert|accept|acceptance|smoke|gate|ci|lint)s?([^a-z]|$)`)
})

// operands returns the words of a shell command that may be files: the tests
// that it runs, and the others.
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
			if name = path.Clean(name); testName().MatchString(name) && !among(call.Args[0].Lit(), inspectors) {
				tests = append(tests, name)
			} else {
				others = append(others, name)
			}
		}
	}
	return tests, others
}
