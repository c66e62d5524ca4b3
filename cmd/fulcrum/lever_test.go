package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	json "github.com/goccy/go-json"
	"github.com/rogpeppe/go-internal/testscript"

	"fulcrum/internal/lever/record"
)

var leverKills = flag.Int("lever-kills", 30, "how many lever commands to kill")

const (
	shedFolder = ".agents/levers/1-shed/"
	shedState  = `lever_id: 1
slug: shed
created_at: "2026-03-01T08:00:00Z"
updated_at: "2026-03-01T08:00:00Z"
step: do # a comment
budget: {max_iterations: 1000, max_minutes: 600, max_streak: 1000}
criteria:
  - id: C1
    description: The shed is painted
    verify:
      type: shell
      cmd: test -f painted
    passes: false
`
	shedColour = `  - id: C2
    description: The colour is right
    verify:
      type: manual
      instructions: Look at it.
    passes: false
`
)

func TestLeverScripts(t *testing.T) {
	runScripts(t, "lever", testscript.Params{
		Setup: func(env *testscript.Env) error {
			env.Setenv("STATE", shedFolder+record.StateFile)
			env.Setenv("PAGE", shedFolder+record.PageFile)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// edit FILE OLD NEW replaces the first OLD.
			"edit": func(ts *testscript.TestScript, _ bool, args []string) {
				before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
				if !found {
					ts.Fatalf("%s has no %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o644))
			},
		},
	})
}

func (u *user) levers() (all []record.Summary) {
	u.tb.Helper()
	must(u.tb, json.Unmarshal([]byte(u.run("lever", "status", "--json")), &all))
	return all
}

func TestLeversMadeAtOnceGetTheirOwnIDs(t *testing.T) {
	t.Parallel()
	const n = 16
	u := newUser(t)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() {
			if out, code := u.try("lever", "new", fmt.Sprint("task ", i%3)); code != 0 {
				t.Error(out)
			}
		})
	}
	all.Wait()
	for i := range n {
		all.Go(func() { u.try("lever", "decide", "1", fmt.Sprint("choice ", i)) })
	}
	all.Wait()
	if levers := u.levers(); len(levers) != n || levers[n-1].ID != n {
		t.Errorf("got %v", levers)
	}
	if status := u.run("lever", "status", "1"); strings.Count(status, "choice") != n {
		t.Errorf("a decision was lost:\n%s", status)
	}
}

func TestAKillLeavesALeverThatOpens(t *testing.T) {
	t.Parallel()
	u, r := newUser(t), rand.New(rand.NewPCG(5, 5))
	u.write(shedFolder+record.StateFile, shedState)
	u.write(shedFolder+record.PageFile, "# Shed\n\n## Brief\n\nPaint it.\n")
	commands := [][]string{{"advance", "1"}, {"advance", "1", "--resume"}, {"replan", "1"}, {"ask", "1", "Gloss?"}, {"hint", "1", "Prime"}, {"new", "Fence"}}
	// The moment of a kill follows how long the command takes on this machine.
	lasts := make([]time.Duration, len(commands))
	for killed := 0; killed < *leverKills; {
		i := r.IntN(len(commands))
		cmd := u.command("fulcrum", append([]string{"lever"}, commands[i]...)...)
		must(t, cmd.Start())
		began, moment := time.Now(), time.Duration(r.Float64()*float64(lasts[i]))
		timer := time.AfterFunc(moment, func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait()
		if timer.Stop(); cmd.ProcessState.Success() {
			lasts[i] = time.Since(began)
		} else if !cmd.ProcessState.Exited() {
			killed++
			lasts[i] += time.Millisecond
		}
		if shed := u.levers()[0]; shed.Passed > 0 || !shed.Step.Pauses() {
			t.Fatalf("after %v the lever is at %+v", commands[i], shed)
		}
		wantText(t, u.read(shedFolder+record.StateFile)+u.read(shedFolder+record.PageFile), "# a comment", "Paint it.")
	}

	u.write("painted", "")
	for range 5 {
		u.run("lever", "advance", "1", "--resume")
	}
	if shed := u.levers()[0]; shed.Step != record.Done {
		t.Errorf("the lever ended at %+v", shed)
	}
	if left := u.snapshot(shedFolder); len(left) != 4 { // the folder and its three files
		t.Errorf("the kills left files behind: %q", left)
	}
}

func TestLeverFilesKeepTheirEncoding(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for name, text := range map[string]string{record.StateFile: shedState, record.PageFile: "# Revisão\n\n## Brief\n\nPaint it.\n"} {
		u.write(shedFolder+name, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
	}
	u.write("painted", "")
	wantText(t, u.run("lever", "advance", "1"), "do -> check")
	for _, name := range []string{record.StateFile, record.PageFile} {
		if text := u.read(shedFolder + name); !strings.HasPrefix(text, "\ufeff") || strings.Count(text, "\n") != strings.Count(text, "\r\n") || !strings.Contains(text, "step: check") {
			t.Errorf("%s is %q", name, text)
		}
	}
}

// BenchmarkThousandLevers lists levers of four criteria with two events each.
func BenchmarkThousandLevers(b *testing.B) {
	u := newUser(b)
	state, criterion, _ := strings.Cut(shedState, "criteria:\n")
	state += "criteria:\n"
	for i := range 4 {
		state += strings.Replace(criterion, "C1", fmt.Sprint("C", i+1), 1)
	}
	u.write(shedFolder+record.StateFile, state)
	u.try("lever", "advance", "1")
	u.try("lever", "advance", "1")
	// Without its record, a lever has to be parsed.
	for _, kind := range []struct{ name, file string }{{"foreign", record.StateFile}, {"own", record.File}} {
		for id := 2; id <= 1000; id++ {
			u.write(fmt.Sprintf(".agents/levers/%d-shed/%s", id, kind.file), u.read(shedFolder+kind.file))
		}
		b.Run(kind.name, func(b *testing.B) {
			var cpu time.Duration
			for b.Loop() {
				cmd := u.command("fulcrum", "lever", "status")
				must(b, cmd.Run())
				cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms/op")
		})
	}
}
