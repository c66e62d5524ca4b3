package spec

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

func TestWhatMustExist(t *testing.T) {
	points := []record.Point{{Verify: record.Verifier{Cmd: "grep hello out.txt"}}}
	for brief, want := range map[string]string{
		"Edit 'src/a.go'.":                                       "src/a.go",
		"See src/a.go:12 and docs/b.md.":                         "src/a.go docs/b.md",
		"The parser lives in 'src/a.go'.":                        "src/a.go",
		"Look at [the parser](src/a.go).":                        "src/a.go",
		"Fix 'parseAll' in 'a.py'.":                              "parseAll a.py",
		"Change 'a.py::parse'.":                                  "a.py parse",
		"Reuse the existing 'retry' helper.":                     "retry",
		"The function parseAll drops the last line.":             "parseAll",
		"Call computeTotal() first.":                             "computeTotal",
		"'Store.Save' already exists.":                           "Save",
		"A helper exists at 'lib/'.":                             "lib",
		"Add a retry to 'src/api.ts'.":                           "src/api.ts",
		"Create 'b.go' using 'newClient' from 'a.go'.":           "newClient a.go",
		"Rename 'oldName' to 'newName'.":                         "oldName",
		"Update 'a.go' to return 'ErrGone'.":                     "a.go",
		"Modify these:\n- 'a.go'\n\n### New files\n\n- 'b.go'":   "a.go",
		"Edit 'out.txt'.":                                        "out.txt",
		"Corrija a função 'lerTudo' em 'ação.py'; crie 'b.py'.":  "lerTudo ação.py",
		"Create a new\nfile 'b.go'. Then edit 'b.go'.":           "",
		"Write the greeting to 'hello.txt'.":                     "",
		"'out.txt' holds a greeting.":                            "",
		"Add a 'Mul' function in 'mul.go'.":                      "",
		"Edit 'b.go' (new). Call 'setTimeout' (external).":       "",
		"Use 'strings.TrimSpace', 'curl' and 'net/http'.":        "",
		"The tool should read 'config.json'.":                    "",
		"Add a flag to read 'config.json'.":                      "",
		"There is no existing 'login.ts'.":                       "",
		"'b.go' does not exist yet.":                             "",
		"The response has 'accessToken'.":                        "",
		"Fix the existing OAuth flow on Node.js, e.g. on v1.2.":  "",
		"See https://example.com/a.md, '/etc/a.conf', '*.go'.":   "",
		"Run 'go test ./x/a.go'.\n```\nedit a.go\n```":           "",
		"Extract 'splitLine' and keep the type signature as is.": "",
		"In 'src/a.py', the parser should skip blanks.":          "src/a.py",
		"Add caching to 'fetchAll()'.":                           "fetchAll",
		"Update 'Config.loadAll()' to skip blanks.":              "loadAll",
		"The bug is in 'parse_all'.":                             "parse_all",
		"'parse_all' currently drops the last line.":             "parse_all",
		"You must edit 'a.py'.":                                  "a.py",
		"Write tests for 'a.py'.":                                "a.py",
		"The settings are in 'app.yaml'.":                        "app.yaml",
		"Use the helper 'withRetry'.":                            "withRetry",
		"The existing function tokenize in a.py is slow.":        "tokenize a.py",
		"| 'a.py' | modify |\n| 'b.py' | create |":               "a.py",
		"Split 'a.py' into 'b.py' and 'c.py'.":                   "a.py",
		"Fix the 'TypeError' in 'a.py'.":                         "a.py",
		"Copy 'a.md' to 'b.md'.":                                 "a.md",
		"Use 'useState', 'isinstance()' and 'snake_case'.":       "",
		"'hello.txt' contains hello. Touch done.txt.":            "",
		"We need a 'cli.py' and a script 'run.sh'.":              "",
		"- 'b.py' (to be created)":                               "",
		"As in the existing code, write 'b.py'.":                 "",
		"Add 'b.py'. Like the existing code, 'b.py' is short.":   "",
		"Edit the existing 'bin/deploy'.":                        "bin/deploy",
		"There is a function 'load' in 'a.py'.":                  "load a.py",
		"Update 'a.md' and mention 'MAX_SIZE'.":                  "a.md",
		"- Modify: 'a.py'\n- Test: 'test_b.py'":                  "a.py",
		"Deliver 'b.py'. Read the 'max_size' key.":               "",
		"Keep the existing 'api/users' endpoint.":                "",
	} {
		var cited []citation
		for _, s := range sentences(strings.ReplaceAll(brief, "'", "`")) {
			cited = append(cited, s.citations()...)
		}
		var got []string
		for _, c := range required(cited, points) {
			got = append(got, c.name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q requires %q, want %q", brief, got, want)
		}
	}
}

func TestWhichOperandsAreTests(t *testing.T) {
	for command, want := range map[string]string{
		"sh ./check.sh && ./hello.sh":            "check.sh",
		`cd . && pytest "tests/a.py::test_b" -q`: "tests/a.py",
		"grep -q TestMul calc_test.go":           "",
		"diff expected.txt out.txt":              "expected.txt",
		"python latest.py | node a.spec.js":      "a.spec.js",
	} {
		var got []string
		for name, is := range operands(command) {
			if is == test {
				got = append(got, name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s runs the tests %q, want %q", command, got, want)
		}
	}
}

func TestWhichFilesAreTests(t *testing.T) {
	for path := range strings.FieldsSeq("a_test.go tests/a.py test_a.py src/a.test.ts a.spec.js a_spec.rb src/__tests__/a.js ATest.java x/testdata/in conftest.py") {
		if !(Spec{}).Judges(path) {
			t.Errorf("%s is a test", path)
		}
	}
	for path := range strings.FieldsSeq("latest.go contest/a.py internal/spec/spec.go validate.py Latest.java") {
		if (Spec{}).Judges(path) {
			t.Errorf("%s is no test", path)
		}
	}
}

func TestASplitHasEveryPointOnceInPartsThatFit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		var s Spec
		var want, got []string
		for i := range random.IntN(4) {
			s.Files = append(s.Files, File{fmt.Sprintf("f%d.go", i), largeFile + 1})
		}
		for i := range 1 + random.IntN(30) {
			want = append(want, fmt.Sprintf("C%02d", i))
			s.Points = append(s.Points, record.Point{ID: want[i], Description: fmt.Sprintf("f%d.go", random.IntN(6))})
		}
		split := s.Split()
		if fits := len(s.Points) <= maxPoints && len(s.Files) <= 1; fits != (split == nil) {
			t.Fatalf("%d points and %d large files: %v", len(s.Points), len(s.Files), split)
		} else if fits {
			continue
		}
		for _, part := range split.Parts {
			if got = append(got, part.Points...); len(part.Points) > maxPoints {
				t.Fatalf("a part is too large: %v", split)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("got the points %v, want %v", got, want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("# Edit:\n- `a.go:1` (new), ``x`` [a](b.go) \x1b[2J\n```\n'sh' \"check.sh\" $(a)")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range sentences(text) {
			for _, c := range s.citations() {
				if c.name == "" {
					t.Errorf("%q cites an empty name", s)
				}
			}
		}
		operands(text)
		point := record.Point{Description: text, Verify: record.Verifier{Cmd: text}}
		if prompt := (Spec{Task: Task{Brief: text, Points: []record.Point{point}}}).Prompt(nil); prompt != term.Clean(prompt) {
			t.Errorf("a terminal would act on %q", prompt)
		}
	})
}
