package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"fulcrum/internal/lever"
	"fulcrum/internal/lever/record"
)

func TestDispatch(t *testing.T) {
	agent, err := filepath.Abs("testdata/dispatch/agent.sh")
	if err != nil {
		t.Fatal(err)
	}
	runScripts(t, "dispatch", testscript.Params{
		Setup: func(env *testscript.Env) error {
			env.Cd = filepath.Join(env.WorkDir, "project")
			setup := exec.Command("sh", "-c", "mkdir -p prompts project home/.config/fulcrum && cd project && git init -qb main && git add . && git commit -qm Start --allow-empty")
			setup.Dir, setup.Env = env.WorkDir, env.Vars
			return setup.Run()
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// workers NAME=TIER... makes these scripted workers the user's only settings.
			"workers": func(ts *testscript.TestScript, _ bool, args []string) {
				var config strings.Builder
				for _, arg := range args {
					name, tier, _ := strings.Cut(arg, "=")
					fmt.Fprintf(&config, "[workers.%s]\ncommand = ['sh', '%s', '%[1]s']\ntier = %[3]s\n", name, agent, tier)
				}
				ts.Check(os.WriteFile(ts.MkAbs(ts.Getenv("HOME")+"/.config/fulcrum/config.toml"), []byte(config.String()), 0o600))
			},
			// lever TITLE BRIEF POINT... makes a lever.
			"lever": func(ts *testscript.TestScript, _ bool, args []string) {
				_, err := lever.Create(ts.MkAbs("."), lever.Draft{Title: args[0], Brief: args[1], Points: scriptedPoints(args[2:]...)})
				ts.Check(err)
			},
		},
	})
}

// scriptedPoints takes FILE for a file to write, FILE:CMD for one with its own check, and "manual".
func scriptedPoints(args ...string) (points []record.Point) {
	for i, arg := range args {
		file, command, custom := strings.Cut(arg, ":")
		if !custom {
			command = "cat " + file
		}
		point := record.Point{ID: fmt.Sprint("C", i+1), Description: "Write " + file, Verify: record.Verifier{Type: record.Shell, Cmd: command}}
		if arg == "manual" {
			point.Description, point.Verify = "It reads well", record.Verifier{Type: record.Manual, Instructions: "Read it."}
		}
		points = append(points, point)
	}
	return points
}

// BenchmarkDispatch times whole dispatches whose worker and check do next to nothing.
func BenchmarkDispatch(b *testing.B) {
	for _, run := range []struct{ name, worker string }{{"attempts=1", "echo ok > out"}, {"attempts=3", "echo $$ > out"}} {
		b.Run(run.name, func(b *testing.B) {
			home, project := b.TempDir(), b.TempDir()
			shell := func(script string) (string, time.Duration) {
				cmd := exec.Command("sh", "-c", script)
				cmd.Dir, cmd.Env = project, scratchEnv(home)
				out, _ := cmd.CombinedOutput()
				return string(out), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			shell(`mkdir -p ~/.config/fulcrum && echo 'workers.w.command = ["sh", "-c", "` + run.worker + `"]' > ~/.config/fulcrum/config.toml
				for i in $(seq 1000); do echo $i > $i.txt; done; touch -t 202001010000 *.txt; git init -q && git add . && git commit -qm Start`)
			var cpu time.Duration
			for b.Loop() {
				b.StopTimer()
				shell("rm -rf out .agents")
				if _, err := lever.Create(project, lever.Draft{Title: "Task", Points: scriptedPoints("out:grep ok out")}); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				out, used := shell("exec fulcrum dispatch 1")
				if cpu += used; !strings.Contains(out, "Verdict") {
					b.Fatal(out)
				}
			}
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms/op")
		})
	}
}
