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

func TestBench(t *testing.T) {
	out, err := exec.Command("go", "env", "GOROOT", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	goRoot, goCache, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	runScripts(t, "bench", testscript.Params{
		Setup: func(env *testscript.Env) error {
			env.Setenv("GO_BIN", filepath.Join(goRoot, "bin"))
			env.Setenv("GOCACHE", goCache)
			if err := os.CopyFS(filepath.Join(env.WorkDir, "words"), os.DirFS("testdata/bench/words")); err != nil {
				return err
			}
			return os.MkdirAll(filepath.Join(env.WorkDir, "home/.config/fulcrum"), 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// workers NAME=TIER... makes the scripts $WORK/NAME.sh the user's only workers.
			"workers": func(ts *testscript.TestScript, _ bool, args []string) {
				var config strings.Builder
				for _, arg := range args {
					name, tier, _ := strings.Cut(arg, "=")
					fmt.Fprintf(&config, "[workers.%s]\ncommand = ['sh', '%s.sh']\ntier = %s\n", name, ts.MkAbs(name), tier)
				}
				ts.Check(os.WriteFile(ts.Getenv("HOME")+"/.config/fulcrum/config.toml", []byte(config.String()), 0o600))
			},
		},
	})
}
