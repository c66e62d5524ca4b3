//go:build hosts

package hosttest

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// noteLever makes lever 1, which passes once note.txt says hello.
func noteLever(s *Sandbox, title string) {
	s.Fulcrum("lever", "new", title)
	s.Run("sh", "-c", `cd .agents/levers/1-* && sed -i '/^criteria/d' lever.yaml && cat >>lever.yaml <<END
budget: {max_iterations: 5, max_minutes: 5, max_streak: 5}
criteria:
  - {id: C1, description: The note greets, verify: {type: shell, cmd: grep hello note.txt}, passes: false}
END`)
}

func TestWorkerPresets(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.Fulcrum("install")
		noteLever(s, "Why is the note broken and the test failing?")
		s.On("## Points", Write("note.txt", "goodbye\n"), Say("My private reasoning."))
		s.On("## Failed points", Shell("rm note.txt"), Write("note.txt", "hello\n"), Say("C1: done"))
		// Copilot's tool for writing makes only new files.
		if s.Host == Copilot {
			s.On("## Failed points", Call("edit", Args{"path": s.Path("note.txt"), "old_str": "goodbye", "new_str": "hello"}), Say("C1: done"))
		}

		var report struct {
			Verdict string
			Levers  []struct {
				Attempts []struct {
					Worker, Answer string
					Tokens         struct{ Input, Output int }
				}
			}
		}
		check(t, json.Unmarshal([]byte(s.Run("sh", "-c", "fulcrum dispatch 1 --json 2>/dev/null")), &report))
		attempts := report.Levers[0].Attempts
		want := fmt.Sprintf("{%s-cheap My private reasoning. {%d %d}}", s.Host.Name, 2*inputTokens, 2*outputTokens)
		if report.Verdict != "accepted" || len(attempts) != 2 || fmt.Sprint(attempts[0]) != want || attempts[1].Worker != s.Host.Name {
			t.Errorf("got %+v", report)
		}
		if first := s.Requests()[0].Model; first == s.Last().Model {
			t.Errorf("both tiers ran on %s", first)
		}
		s.Last().Want("My private reasoning", 0).Want("Delegate this", 0)
		if out, _ := s.Try("grep", "-rl", "The note greets", s.Path("~/.local/state/fulcrum")); out != "" {
			t.Errorf("the prompt is in %s", out)
		}
	})
}

func TestWorkerInALane(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		noteLever(s, "Greet")
		s.Run("sh", "-c", "cd .agents/levers && cp -r 1-greet 2-greet")
		s.On("## Points", func(r *Request) []reply {
			return []reply{r.Host.write(s.Path("~/../tmp/"+r.Find(`fulcrum-worktree-\d+`)+"/note.txt"), "hello\n")}
		})
		s.Fulcrum("dispatch", "1", "2")
		if got := s.ReadFile("note.txt"); got != "hello\n" {
			t.Errorf("note.txt holds %q", got)
		}
	})
}

// workerCommand returns a preset's command, or its read_only one, as a TOML array.
func workerCommand(s *Sandbox, key string) string {
	s.t.Helper()
	var settings []struct {
		Key   string
		Value any
	}
	check(s.t, json.Unmarshal([]byte(s.Fulcrum("config", "--json")), &settings))
	for _, setting := range settings {
		if setting.Key == "workers."+s.Host.Name+"."+key {
			return toJSON(setting.Value)
		}
	}
	s.t.Fatalf("%s has no %s", s.Host.Name, key)
	return ""
}

func TestWorkerCannotWrite(t *testing.T) {
	for name, restrict := range map[string]func(*Sandbox){
		"ReadOnly": func(s *Sandbox) {
			s.Fulcrum("config", "set", "workers."+s.Host.Name+".command", workerCommand(s, "read_only"))
		},
		"Guarded": func(s *Sandbox) {
			s.Fulcrum("install")
			s.Fulcrum("config", "set", "autonomy.level", "L0")
			if s.Host == Codex { // in place of the user's approval of the hooks
				s.Fulcrum("config", "set", "workers.codex.command", strings.Replace(workerCommand(s, "command"), "]", `,"`+Codex.permit[0]+`"]`, 1))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			Each(t, func(t *testing.T, s *Sandbox) {
				noteLever(s, "Greet")
				restrict(s)
				s.On("## Points", Write("note.txt", "hello\n"), Shell("echo hello > note.txt"), Say("It was refused."))
				out, _ := s.Try("fulcrum", "dispatch", "1", "--worker", s.Host.Name)
				if _, err := os.Stat(s.Path("note.txt")); err == nil || len(s.Requests()) == 0 || !strings.Contains(out, "Verdict: escalate") || strings.Contains(out, "The worker") {
					t.Errorf("note.txt: %v\n%s", err, out)
				}
			})
		})
	}
}
