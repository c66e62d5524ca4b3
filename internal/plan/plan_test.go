package plan

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for markdown, want := range map[string]Progress{
		"":                                   {},
		"- [x] a\n* [ ] b\n+ [X] c\n":        {3, 2, "b", true},
		"1. [x] a\n2) [ ] b\n":               {2, 1, "b", true},
		"- [x] a\n  - [ ] detail\n - [ ] b":  {2, 1, "b", true},
		"1. why\n2. how\n\n- [ ] only this":  {1, 0, "only this", true},
		"1. a\n   1. detail\n2. b\n":         {2, 0, "a", false},
		"## Tarefa 1: a\n1. x\n## Task 2: b": {2, 0, "Tarefa 1: a", false},
		"```md\n- [ ] code\n```\n- [ ] real": {1, 0, "real", true},
		"- [x](https://example.com)\n":       {},
		"- [x] all\n- [x] done\n":            {2, 2, "", true},
	} {
		if got := Parse(markdown); got != want {
			t.Errorf("Parse(%q) = %+v, want %+v", markdown, got, want)
		}
	}
}

func TestReadTakesAFileAsSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.md")
	for _, saved := range []string{"\ufeff- [X] a\r\n\r\n- [ ] ç \r\n", "\xff\xfe" + strings.Join(strings.Split("- [x] a\n- [ ] ", ""), "\x00") + "\x00\xe7\x00"} {
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(path); err != nil || got != (Progress{2, 1, "ç", true}) {
			t.Errorf("%q gives %+v, %v", saved, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# 1. a\n\t- [x] b\n~~~\n- [ ] c\n~~~~\n#[ ] d")
	f.Fuzz(func(t *testing.T, markdown string) {
		if p := Parse(markdown); p.Done > p.Total || p.Done == p.Total && p.Next != "" || !strings.Contains(markdown, p.Next) {
			t.Errorf("got %+v", p)
		}
	})
}
