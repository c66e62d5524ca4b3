package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// binDir holds the real binary, built once for all tests.
var binDir string

func TestMain(m *testing.M) {
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	var err error
	if binDir, err = os.MkdirTemp("", "fulcrum-test"); err != nil {
		fmt.Println(err)
		return 1
	}
	defer os.RemoveAll(binDir)
	if out, err := exec.Command("go", "build", "-tags", "urfave_cli_no_docs", "-ldflags", "-s -w", "-o", binDir, ".").CombinedOutput(); err != nil {
		fmt.Printf("building fulcrum: %v\n%s", err, out)
		return 1
	}
	return m.Run()
}

// scratchEnv is the whole environment of a user whose home is a scratch folder.
// Its PATH has fulcrum, git and the system's own tools, and so no real host.
func scratchEnv(home string) []string {
	git, _ := exec.LookPath("git")
	return []string{
		"HOME=" + home,
		"USERPROFILE=" + home,
		"PATH=" + strings.Join([]string{binDir, filepath.Dir(git), "/usr/bin", "/bin"}, string(os.PathListSeparator)),
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

// runScripts runs testdata/<area>/*.txtar against the binary. A script starts
// in $WORK, and its HOME is $WORK/home.
func runScripts(t *testing.T, area string, params testscript.Params) {
	t.Helper()
	t.Parallel()
	more := params.Setup
	params.Dir, params.RequireExplicitExec = filepath.Join("testdata", area), true
	params.Setup = func(env *testscript.Env) error {
		home := filepath.Join(env.WorkDir, "home")
		env.Vars = append(env.Vars, scratchEnv(home)...)
		if err := os.MkdirAll(home, 0o755); err != nil || more == nil {
			return err
		}
		return more(env)
	}
	testscript.Run(t, params)
}

func TestCommandLine(t *testing.T) { runScripts(t, "cli", testscript.Params{}) }

func TestEarlyPackageStartsBeforeTheSlowOnes(t *testing.T) {
	for pkg, slow := range map[string][]string{
		"fulcrum/internal/early": {"regexp", "text/template", "mvdan.cc/sh/v3/syntax", "github.com/urfave/cli/v2"},
		".":                      {"net", "os/user", "crypto", "testing"},
	} {
		out, err := exec.Command("go", "list", "-deps", pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slow {
			if strings.Contains(string(out), "\n"+name+"\n") {
				t.Errorf("%s depends on %s, which slows every hook", pkg, name)
			}
		}
	}
}
