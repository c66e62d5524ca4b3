package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

// BenchmarkStats reads 500 MB of transcripts, and a ledger of a million events.
func BenchmarkStats(b *testing.B) {
	// The shortest reply that Claude Code writes is about 1,000 bytes.
	reply := `{"type":"assistant","timestamp":"2030-01-02T12:00:00.000Z","message":{"id":"msg_%d_%d","model":"claude-opus-5-5","content":[{"type":"text","text":"` +
		strings.Repeat(`Done.\n`, 100) + `"}],"usage":{"input_tokens":3,"cache_read_input_tokens":30000,"output_tokens":50}}}` + "\n"
	result := `{"type":"user","message":{"content":[{"type":"tool_result","content":"` + strings.Repeat(`\tlog(\"one line\")\n`, 400) + `"}]}}` + "\n"
	for _, shape := range []struct {
		name, turn string
		files      int
	}{{"replies-and-results", reply + result, 500}, {"only-replies-in-one-file", reply, 1}} {
		b.Run(shape.name, func(b *testing.B) {
			u := newUser(b)
			must(b, os.MkdirAll(u.path("~/.claude/projects/p"), 0o700))
			turns := 500_000_000 / shape.files / len(shape.turn)
			for file := range shape.files {
				f, err := os.Create(u.path(fmt.Sprintf("~/.claude/projects/p/%d.jsonl", file)))
				must(b, err)
				out := bufio.NewWriter(f)
				for turn := range turns {
					fmt.Fprintf(out, shape.turn, file, turn)
				}
				must(b, out.Flush())
				must(b, f.Close())
			}
			measureStats(b, u, fmt.Sprintf(`"requests": %d,`, turns*shape.files))
		})
	}
	b.Run("ledger", func(b *testing.B) {
		s := &stopwatch{user: newUser(b)}
		s.addHistory()
		measureStats(b, s.user, `"prompts": 1000000,`)
	})
}

func measureStats(b *testing.B, u *user, want string) {
	b.Helper()
	for b.Loop() {
		stats := u.command("fulcrum", "stats", "--json")
		out, err := stats.Output()
		must(b, err)
		wantText(b, string(out), want)
		b.ReportMetric((stats.ProcessState.UserTime() + stats.ProcessState.SystemTime()).Seconds(), "cpu-s")
		b.ReportMetric(float64(stats.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
	}
}
