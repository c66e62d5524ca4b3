package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A process is a command line and its standard input.
type process struct {
	args  []string
	stdin string
}

// A stopwatch times whole processes of one user against an empty Go program.
type stopwatch struct {
	*user
	fulcrum, empty string
}

func newStopwatch(b *testing.B) *stopwatch {
	b.Helper()
	u := newUser(b)
	u.write("~/empty/main.go", "package main\n\nfunc main() {}\n")
	built := u.path("~/empty/empty")
	if out, err := exec.Command("go", "build", "-o", built, u.path("~/empty/main.go")).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	// A copy starts sooner than a file fresh from the linker, so both are copies.
	s := &stopwatch{u, u.path("~/bin/fulcrum"), u.path("~/bin/empty")}
	must(b, os.Mkdir(u.path("~/bin"), 0o755))
	for to, from := range map[string]string{s.fulcrum: filepath.Join(binDir, "fulcrum"), s.empty: built} {
		data, err := os.ReadFile(from)
		must(b, err)
		must(b, os.WriteFile(to, data, 0o755))
	}
	must(b, os.Remove(u.path(".git")))
	u.write("main.go", "package main\n")
	u.write("~/.config/fulcrum/config.toml", "[replies]\nmain = \"full\"\n\n[routes.reviewer]\ntriggers = [\"sanity pass\"]\n")
	s.sh("git init -qb main && git add . && git commit -qm Start && git checkout -qb topic && git remote add origin ../origin")
	u.run(append([]string{"install"}, hookHosts()...)...)
	return s
}

func (s *stopwatch) sh(script string) {
	s.tb.Helper()
	if out, err := s.command("sh", "-ec", script).CombinedOutput(); err != nil {
		s.tb.Fatalf("%s: %v\n%s", script, err, out)
	}
}

// measure runs the processes in turn, each after the empty program, and reports the medians.
func (s *stopwatch) measure(b *testing.B, name string, processes ...process) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		var inputs []string
		for i, p := range processes {
			inputs = append(inputs, filepath.Join(b.TempDir(), fmt.Sprint(i)))
			must(b, os.WriteFile(inputs[i], []byte(p.stdin), 0o600))
		}
		var ours, empty []time.Duration
		for i := 0; b.Loop(); i++ {
			p, input := processes[i%len(processes)], inputs[i%len(processes)]
			empty = append(empty, s.time(b, s.empty, nil, input))
			ours = append(ours, s.time(b, s.fulcrum, p.args, input))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(ours)*1000, "ms")
		b.ReportMetric(median(ours)/median(empty), "x-empty")
	})
}

func (s *stopwatch) time(b *testing.B, program string, args []string, input string) time.Duration {
	b.Helper()
	stdin, err := os.Open(input)
	must(b, err)
	defer stdin.Close()
	discard, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	must(b, err)
	defer discard.Close()
	began := time.Now()
	running, err := os.StartProcess(program, append([]string{program}, args...), &os.ProcAttr{Dir: s.project, Env: s.env, Files: []*os.File{stdin, discard, discard}})
	must(b, err)
	ended, err := running.Wait()
	elapsed := time.Since(began)
	if err != nil || !ended.Success() && !slices.Contains(args, "doctor") { // it finds Codex's hooks untrusted
		b.Fatalf("%q: %v %v", args, ended, err)
	}
	return elapsed
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

// hook is an event as an installed host delivers it.
func (s *stopwatch) hook(host, event string, more fields) process {
	c := chat{s.user, host, "s1", "user"}
	return process{append([]string{"hook"}, c.args()...), c.payload(event, more)}
}

func (s *stopwatch) prompts(host string) (processes []process) {
	for _, prompt := range []string{
		"why is this test failing?",
		"revisa meu diff",
		"ok, go ahead",
		"where do we validate the coupon before checkout? I can't find it in src/cart",
		"add a --since flag to the export command, and keep the old default so that nobody's cron job breaks",
		"o botão de salvar não faz nada depois que eu troco de aba, e no console aparece TypeError: x is undefined",
		"rename getUser to loadUser",
	} {
		processes = append(processes, s.hook(host, "UserPromptSubmit", fields{"prompt": prompt}))
	}
	return processes
}

func (s *stopwatch) measureHooks(b *testing.B, host string) {
	b.Helper()
	c := s.chat(host)
	s.measure(b, host+"/prompt", s.prompts(host)...)
	s.measure(b, host+"/start", s.hook(host, "SessionStart", fields{"source": "compact"}))
	s.measure(b, host+"/shell", s.hook(host, "PreToolUse", c.shell("ls -la src")), s.hook(host, "PreToolUse", c.shell("npm test")))
	s.measure(b, host+"/git", s.hook(host, "PreToolUse", c.shell("git push -u origin HEAD")), s.hook(host, "PreToolUse", c.shell("git add -A && git commit -m 'Fix it'")))
	s.measure(b, host+"/stop", s.hook(host, "Stop", fields{"last_assistant_message": "Done."}))
	if host != "codex" {
		s.measure(b, host+"/after-tool", s.hook(host, "PostToolUse", c.shell("ls")))
	}
	if host != "gemini" {
		s.measure(b, host+"/sub-agent", s.hook(host, "SubagentStart", fields{"agent_id": "a1", "agent_type": "reviewer"}))
	}
}

func (s *stopwatch) statusline() process {
	soon := time.Now().Add(2 * time.Hour).Unix()
	return process{[]string{"statusline"}, s.chat("claude").payload("Status", fields{
		"model":          fields{"display_name": "Sonnet"},
		"context_window": fields{"used_percentage": 41},
		"cost":           fields{"total_cost_usd": 1.5},
		"rate_limits":    fields{"five_hour": fields{"used_percentage": 58, "resets_at": soon}, "seven_day": fields{"used_percentage": 12, "resets_at": soon}},
	})}
}

// BenchmarkHook times every event on every host, installed, with state, a ledger and a user config.
func BenchmarkHook(b *testing.B) {
	s := newStopwatch(b)
	for _, host := range hookHosts() {
		s.measureHooks(b, host)
	}
	s.measure(b, "statusline", s.statusline())
}

// BenchmarkLargeInput times the hook on what is far larger than usual.
func BenchmarkLargeInput(b *testing.B) {
	s := newStopwatch(b)
	for _, megabytes := range []int{1, 10} {
		const line = "2027-01-01 10:00:00 WARN worker \"mail\" retried job 4211, então falhou\n"
		text := strings.Repeat(line, megabytes<<20/len(line))
		s.measure(b, fmt.Sprintf("prompt-%dMB", megabytes), s.hook("claude", "UserPromptSubmit", fields{"prompt": "why does this fail?\n" + text}))
		s.measure(b, fmt.Sprintf("tool-result-%dMB", megabytes), s.hook("gemini", "PostToolUse", fields{"tool_name": "read_file", "tool_response": fields{"llmContent": text}}))
		s.measure(b, fmt.Sprintf("write-%dMB", megabytes), s.hook("claude", "PreToolUse", fields{"tool_name": "Write", "tool_input": fields{"file_path": "a.log", "content": text}}))
	}
	for _, tasks := range []int{20, 10_000} {
		s.write("plan.md", strings.Repeat("- [x] Move one more handler\n  Verify: `go test ./...`\n", tasks)+"- [ ] Last\n")
		approved := s.hook("claude", "PostToolUse", fields{"tool_name": "ExitPlanMode", "tool_response": fields{"filePath": s.path("plan.md")}})
		s.measure(b, fmt.Sprintf("plan-%d-tasks", tasks), approved)
		s.measure(b, fmt.Sprintf("statusline-%d-tasks", tasks), s.statusline())
	}
	var triggers strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&triggers, "  \"audit service%d\",\n", i)
	}
	s.write("~/.config/fulcrum/config.toml", "[routes.reviewer]\ntriggers = [\n"+triggers.String()+"]\n")
	s.measure(b, "prompt-1000-triggers", s.prompts("claude")...)
}

// addHistory gives the user a ledger of a million events and ten thousand old conversations.
func (s *stopwatch) addHistory() {
	const state = "~/.local/state/fulcrum/"
	for day := range 100 {
		at := time.Now().UTC().AddDate(0, 0, -day)
		record := fmt.Sprintf("\n"+`{"v":1,"kind":"hook","t":%d,"host":"claude","event":"UserPromptSubmit","route":"debugger","delegated":true,"bytes":120}`, at.Unix())
		s.write(state+"ledger/"+at.Format(time.DateOnly)+".jsonl", strings.Repeat(record, 10_000))
	}
	for i := range 10_000 {
		s.write(fmt.Sprintf("%sconversations/claude.old-%d", state, i), "\n"+`{"v":1,"route":"debugger"}`)
	}
}

// BenchmarkLongHistory shows that no hook slows down as history grows.
func BenchmarkLongHistory(b *testing.B) {
	s := newStopwatch(b)
	s.addHistory()
	s.measureHooks(b, "claude")
	s.measure(b, "statusline", s.statusline())
	s.measure(b, "stats", process{args: []string{"stats", "--since", "365d"}})
	s.measure(b, "doctor", process{args: []string{"doctor"}})
}

// BenchmarkCommand times the commands that wait for nobody else, in a repository of the usual size and of ten times that.
func BenchmarkCommand(b *testing.B) {
	for _, files := range []int{2_000, 20_000} {
		s := newStopwatch(b)
		for i := range files {
			s.write(fmt.Sprintf("pkg%d/file%d.go", i%100, i), fmt.Sprintf("package pkg\n\nfunc F%d() {}\n", i))
		}
		s.write(".fulcrum.toml", "verify.commands = [\"true\"]\n")
		s.write("~/.config/fulcrum/config.toml", "[workers.a]\ncommand = [\"echo\", \"[]\"]\ntier = 1\n")
		s.write("~/prompts.jsonl", strings.Repeat(`{"prompt": "where do we validate the coupon?", "route": "investigator"}`+"\n", files/2))
		s.run("lever", "new", "Add a flag", "--brief", "Change `main.go`.")
		const lever = ".agents/levers/1-add_a_flag/lever.yaml"
		s.write(lever, strings.Replace(s.read(lever), "criteria: []", "budget: {max_iterations: 9, max_minutes: 9, max_streak: 9}\n"+
			"criteria: [{id: C1, description: It builds, verify: {type: shell, cmd: 'true'}, passes: false}]", 1))
		s.run("lever", "advance", "1")
		s.sh("git add . && git commit -qm More && echo // >> main.go")
		for _, line := range []string{
			"--version", "route revisa", "route --jsonl", "eval ../home/prompts.jsonl", "config", "autonomy", "doctor", "stats",
			"install claude", "uninstall opencode", "pack ../pack", "verify", "lever status", "lever status 1", "spec 1",
			"antipattern list", "review", "automate chore --dry-run", "bench --dry-run", "loop card echo --cmd true --bar 5%",
		} {
			name, _, _ := strings.Cut(line, " ../")
			s.measure(b, fmt.Sprintf("%d/%s", files, name), process{strings.Fields(line), s.read("~/prompts.jsonl")})
		}
	}
}
