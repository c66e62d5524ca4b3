//go:build unix

package verify

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/state"
)

func TestCheck(t *testing.T) {
	for command, want := range map[string]Status{
		"echo FAILED":          Passed,
		"echo passed; exit 1":  Failed,
		"if":                   Failed,
		"no-such-program -run": Missing,
		"./a":                  Missing,
	} {
		got, err := Check{Command: command, Dir: newFolder(t, "echo true >a").root}.Run(t.Context())
		if err != nil || got.Status != want || got.OK() != (got.Excerpt == "") {
			t.Errorf("%s: got %+v, %v; want %s", command, got, err, want)
		}
	}
	if got, _ := (Check{Command: "sleep 60", Timeout: 100 * time.Millisecond}).Run(t.Context()); got.Status != TimedOut {
		t.Errorf("got %+v", got)
	}
}

func TestStdoutIsCopiedApart(t *testing.T) {
	var stdout strings.Builder
	got, _ := Check{Command: "echo $N; echo noise >&2", Env: []string{"N=12"}, Stdout: &stdout}.Run(t.Context())
	if log, _ := os.ReadFile(got.Log); stdout.String() != "12\n" || len(log) != len("12\nnoise\n") {
		t.Errorf("stdout %q, log %q", &stdout, log)
	}
}

func TestHugeOutputKeepsBothEnds(t *testing.T) {
	got, err := Check{Command: "echo first; head -c 40000000 /dev/zero | tr '\\0' x; echo; echo last; exit 1"}.Run(t.Context())
	log, _ := os.ReadFile(got.Log)
	if text := string(log); err != nil || len(log) > logHead+logTail+100 || !strings.HasPrefix(text, "first\n") || !strings.HasSuffix(text, "\nlast\n") || !strings.Contains(text, " bytes left out]") {
		t.Errorf("a log of %d bytes, %v", len(log), err)
	}
	if !strings.HasSuffix(got.Excerpt, "\nlast") {
		t.Errorf("excerpt %q", got.Excerpt)
	}
}

func TestOldLogsAreDropped(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	var newest string
	for range keptLogs + 5 {
		newest = openLog(".").close()
	}
	if logs, _ := filepath.Glob(state.Path("logs", "*")); len(logs) != keptLogs || !slices.Contains(logs, newest) {
		t.Errorf("%d logs are left", len(logs))
	}
}

func TestChecksThatChangeTheTree(t *testing.T) {
	for name, test := range map[string]struct {
		command string
		runs    int
		want    string
	}{
		"no change":           {"echo x >x.log", 1, "true []"},
		"failure":             {"echo x >>a; false", 1, "false []"},
		"formatter":           {"echo tidy >a", 2, "true []"},
		"generated report":    {"echo x >>report", 2, "true [report]"},
		"breaks what it saw":  {"grep -q one a && echo broken >a", 2, "false []"},
		"edits keep arriving": {"if [ -e c ]; then echo x >d; else echo x >c; fi", 2, "not verified: d changed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, runs := newFolder(t, committed), 0
			suite := Suite{Root: f.root, Commands: []string{test.command}, Starting: func(string) { runs++ }}
			report, err := suite.Run(t.Context())
			got := fmt.Sprint(report.Passed, report.Rewritten)
			if err != nil {
				got = err.Error()
			}
			if !strings.HasPrefix(got, test.want) || runs != test.runs {
				t.Errorf("%s after %d runs; want %s after %d", got, runs, test.want, test.runs)
			}
			if _, recorded := Recorded(f.root, f.tree().Fingerprint(), suite.Commands); recorded != (err == nil) {
				t.Errorf("recorded for the final tree: %v", recorded)
			}
		})
	}
}

func mustRecord(t *testing.T, root, tree, command string, status Status) {
	t.Helper()
	if err := Record(root, tree, Verdict{{Command: command, Status: status}}); err != nil {
		t.Fatal(err)
	}
}

func wantRecorded(t *testing.T, root, tree, commands, want string) {
	t.Helper()
	verdict, complete := Recorded(root, tree, strings.Fields(commands))
	got := "none"
	if complete {
		got = fmt.Sprint(verdict.Passed())
	}
	if got != want {
		t.Errorf("%s on %s: got %s, want %s", commands, tree, got, want)
	}
}

func TestLatestResultOfEachCommandCounts(t *testing.T) {
	root := t.TempDir()
	mustRecord(t, root, "t1", "lint", Passed)
	mustRecord(t, root, "t1", "test", Failed)
	mustRecord(t, root, "t2", "test", Passed)
	wantRecorded(t, root, "t1", "lint test", "false")
	wantRecorded(t, root, "t2", "lint test", "none")
	wantRecorded(t, t.TempDir(), "t2", "test", "none")

	if err := state.Append(state.Path("verdicts", journalName(root)), []byte(`{"v":1,"tree":"t1","resu`)); err != nil {
		t.Fatal(err)
	}
	mustRecord(t, root, "t1", "test", Passed)
	alias := filepath.Join(newFolder(t, "ln -s '"+root+"' alias").root, "alias")
	wantRecorded(t, alias, "t1", "lint test", "true")
}

func TestJournalIsBounded(t *testing.T) {
	root, long := t.TempDir(), strings.Repeat("x", journalSize/4)
	for i := range 20 {
		mustRecord(t, root, fmt.Sprint("t", i), long, Passed)
		wantRecorded(t, root, fmt.Sprint("t", i), long, "true")
	}
	wantRecorded(t, root, "t0", long, "none")
}

// Permissions do not stop root, so these tests put a file where a folder must go.
func blockStateFolder(t *testing.T) {
	t.Helper()
	t.Setenv("XDG_STATE_HOME", filepath.Join(newFolder(t, ": >file").root, "file"))
}

func TestVerdictWithoutTheStateFolder(t *testing.T) {
	for name, setup := range map[string]string{"at the root": "", "below the root": ": >.fulcrum;" + commit} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, committed+setup)
			tree := f.tree().Fingerprint()
			mustRecord(t, f.root, tree, "true", Failed)

			t.Chdir(filepath.Join(f.root, "sub"))
			blockStateFolder(t)
			report, err := Suite{Root: f.root, Commands: []string{"true"}}.Run(t.Context())
			if err != nil || report.Checks[0].Log == "" {
				t.Fatalf("got %+v, %v", report, err)
			}
			if status := f.sh("git status --porcelain -uall"); status != "" {
				t.Errorf("git status shows %s", status)
			}
			t.Setenv("XDG_STATE_HOME", "")
			wantRecorded(t, f.root, f.tree().Fingerprint(), "true", "true")
			mustRecord(t, f.root, tree, "true", Failed)
			wantRecorded(t, f.root, tree, "true", "false")
		})
	}
}

func TestSpareFolderIsNoWayOutOfTheProject(t *testing.T) {
	outside := t.TempDir()
	f := newFolder(t, "ln -s '"+outside+"' .fulcrum")
	blockStateFolder(t)
	err := Record(f.root, "t", nil)
	if written, _ := os.ReadDir(outside); err == nil || len(written) > 0 {
		t.Errorf("wrote %v, %v", written, err)
	}
}

func TestPropose(t *testing.T) {
	const scripts = `echo '{"scripts": {"test": "vitest", "lint": "eslint .", "dev": "vite"}}' >package.json;`
	for setup, want := range map[string]string{
		"":                            "",
		": >go.mod; : >Cargo.toml":    "go vet ./...; go test ./...; cargo test",
		scripts:                       "npm run lint; npm test",
		scripts + ": >pnpm-lock.yaml": "pnpm run lint; pnpm test",
		scripts + ": >bun.lockb":      "bun run lint; bun run test",
		`printf '\357\273\277{"scripts": {"test": "jest"}}\r\n' >package.json`: "npm test",
		`echo '{"scripts": {"test": "echo no test specified"}}' >package.json`: "",
		`echo '{"scripts": [' >package.json`:                                   "",
		`echo '[tool.ruff]' >pyproject.toml; : >uv.lock`:                       "uv run ruff check .; uv run pytest",
		`: >requirements.txt; : >manage.py`:                                    "python manage.py test",
		`: >go.mod; printf 'lint:\r\n\tx\r\ntest: lint\r\n\ty\r\n' >Makefile`:  "make lint; make test",
		`: >pom.xml; : >mvnw; printf 'test:=1\nlint:\nunit-test:\n' >Makefile`: "./mvnw test",
		": >App.sln": "dotnet test",
	} {
		if got := strings.Join(Propose(newFolder(t, setup).root), "; "); got != want {
			t.Errorf("%s: got %q, want %q", setup, got, want)
		}
	}
}
