package plan

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for markdown, want := range map[string]Progress{
		"":                                                      {},
		"- [x] a\n* [ ] b\n+ [X] c\n":                           {3, 2, "b"},
		"1. [x] a\n2) [ ] b\n":                                  {2, 1, "b"},
		"- [x] a\n  - [ ] detail\n - [ ] b":                     {2, 1, "b"},
		"1. why\n2. how\n\n- [ ] only this":                     {1, 0, "only this"},
		"1. a\n   1. detail\n2. b\n":                            {2, 0, "a"},
		"## Tarefa 1: a\n1. x\n## Task 2: b":                    {2, 0, "Tarefa 1: a"},
		"```md\n- [ ] code\n```\n- [ ] real":                    {1, 0, "real"},
		"- [x](https://example.com)\n":                          {},
		"    []string{}\n[x]: https://example.com\n1. a":        {1, 0, "a"},
		"1. [x] a\n2. b\n3. c\n\nNotes\n1. x\n2. y\n3. z\n4. w": {3, 1, "b"},
		"1. [x] a\n2. [x] b\n\nNotes\n1. x\n2. y\n3. z":         {2, 2, ""},
		"### 1. [x] a\n1. x\n### 2. b\n1. y":                    {2, 1, "b"},
		"## [x] Task 1: a\n## Task 2: [x] b\n## Task 3: c":      {3, 2, "Task 3: c"},
		"**Step 1:** a\nStep 2 needs it.\n**Passo 2 – b**":      {2, 0, "Step 1: a"},
		"**1. a**\n\n2. **b** now\n1.5 is no step":              {2, 0, "a"},
		"- [x] **a**\n- **[ ] b**\n- [ ]c":                      {3, 1, "b"},
		"- [x] a\r- [ ] b\r":                                    {2, 1, "b"},
		"- [x] all\n- [x] done\n":                               {2, 2, ""},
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
		if got, err := Read(path); err != nil || got != (Progress{2, 1, "ç"}) {
			t.Errorf("%q gives %+v, %v", saved, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# 1. a\n\t- [x] b\n~~~\n- [ ] c\n~~~~\n#[ ] d")
	f.Fuzz(func(t *testing.T, markdown string) {
		if p := Parse(markdown); p.Done > p.Total || p.Done == p.Total && p.Next != "" || !strings.Contains(strings.ReplaceAll(markdown, "*", ""), strings.ReplaceAll(p.Next, "*", "")) {
			t.Errorf("got %+v", p)
		}
	})
}
