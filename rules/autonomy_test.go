package rules_test

import (
	"strings"
	"testing"

	"fulcrum/rules"
)

func TestMergeNeeds(t *testing.T) {
	for _, test := range []struct {
		paths, capPaths, files string
		want                   rules.Level
	}{
		{"docs/**", "", "docs/a.md docs/api/b.md", rules.L3},
		{"docs", "", "docs/api/b.md", rules.L3},
		{"./docs/ /README.md", "", "docs/a.md README.md", rules.L3},
		{"**/*.md", "", "README.md docs/a.md", rules.L3},
		{"docs/** src/**", "docs/**", "docs/a.md", rules.L3},
		{"docs/** src/**", "docs/**", "src/a.go", rules.L4},
		{"", "docs/**", "docs/a.md", rules.L4},
		{"docs/**", "", "docs/a.md main.go", rules.L4},
		{"docs/**", "", "docs/../main.go", rules.L4},
		{"docs", "", "docs-old/a.md", rules.L4},
		{"docs/*", "", "docs/api/b.md", rules.L4},
		{"*.md", "", "docs/a.md", rules.L4},
		{"docs/[", "", "docs/a.md", rules.L4},
		{"**", "", ".fulcrum.toml", rules.L4},
		{"**", "", "", rules.L4},
	} {
		a := rules.Autonomy{Level: rules.L3, Paths: strings.Fields(test.paths), CapPaths: strings.Fields(test.capPaths)}
		files := strings.Fields(test.files)
		if got := a.MergeNeeds(files); got != test.want || a.MayMerge(files) != (test.want == rules.L3) {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
