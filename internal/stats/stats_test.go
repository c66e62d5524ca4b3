package stats

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fulcrum/hooks"
)

// newHome returns a function that writes a file in an empty home.
func newHome(tb testing.TB) (write func(name, text string)) {
	tb.Helper()
	home := tb.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_STATE_HOME", "GEMINI_CLI_HOME"} {
		tb.Setenv(variable, home)
	}
	for _, variable := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME"} {
		tb.Setenv(variable, "")
	}
	return func(name, text string) {
		path := filepath.Join(home, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			tb.Fatal("cannot write", path)
		}
	}
}

func gather(tb testing.TB) *Report {
	tb.Helper()
	r, err := Gather(tb.Context(), time.Time{})
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func reply(id, output int, text string) string {
	return fmt.Sprintf(`{"type":"assistant","timestamp":"2030-01-02T12:00:00.000Z","message":{"id":"msg_%d","model":"opus","content":[{"type":"text","text":"%s"}],`+
		`"usage":{"input_tokens":7,"cache_creation_input_tokens":3,"cache_read_input_tokens":100,"output_tokens":%d}}}`+"\n", id, text, output)
}

func TestARequestCountsOnceHoweverItIsRepeated(t *testing.T) {
	write, random := newHome(t), rand.New(rand.NewPCG(1, 2))
	const requests = 3 * batchSize
	var lines []string
	var want Tokens
	for id := range requests {
		blocks, output := "", 0
		for range 1 + random.IntN(3) { // the count grows as the reply streams
			output += random.IntN(50)
			blocks += reply(id, output, "")
		}
		lines = append(lines, blocks)
		want.add(Tokens{1, 10, 100, int64(output), 110 + int64(output)})
	}
	write(".claude/projects/p/s.jsonl", strings.Join(lines, ""))
	for i := range 5 {
		inherited := strings.Join(lines[:random.IntN(requests)], "")
		write(fmt.Sprintf(".claude/projects/p/fork%d.jsonl", i), inherited)
		write(fmt.Sprintf(".claude/projects/p/a/subagents/agent-%d.jsonl", i), inherited)
	}
	if r := gather(t); r.Main != want || r.Subagents != (Tokens{}) {
		t.Errorf("main agent %v, sub-agents %v; want %v and none", r.Main, r.Subagents, want)
	}
}

func TestBadLinesAreCountedAndSpoilNoOther(t *testing.T) {
	good := reply(1, 5, "")
	bad := []string{
		good[:60] + "\n",
		good[:len(good)-2] + "\n",
		`{"type":"user","message":{"content":"torn at a brace"}` + "\n",
		"[1]\n",
		"\x00\x00\x00\n",
		reply(2, -5, ""),
		reply(3, 1<<62, ""),
		strings.Replace(reply(4, 5, ""), ":7", `:"7"`, 1),
		strings.Replace(reply(5, 5, ""), "2030-", "soon", 1),
		reply(6, 5, strings.Repeat("x", maxLine)),
	}
	newHome(t)(".claude/projects/p/s.jsonl", "\ufeff"+reply(7, 5, strings.Repeat("long", 100_000))+strings.Join(bad, "")+
		"\r\n"+`{"type":"some-other-record"}`+"\r\n"+strings.TrimSpace(good))
	if r := gather(t); r.Main.Requests != 2 || r.Main.Output != 10 || r.Skipped != (Skipped{TranscriptLines: len(bad)}) {
		t.Errorf("counted %+v and skipped %+v, want 2 requests and %d lines", r.Main, r.Skipped, len(bad))
	}
}

func TestParseSince(t *testing.T) {
	now := time.Date(2030, 1, 20, 15, 30, 0, 0, time.FixedZone("", -3*60*60))
	for text, want := range map[string]string{
		"90m":                  "2030-01-20T14:00:00-03:00",
		"7D":                   "2030-01-13T15:30:00-03:00",
		"2w":                   "2030-01-06T15:30:00-03:00",
		"7 days":               "2030-01-13T15:30:00-03:00",
		"2030-01-02 10:00":     "2030-01-02T10:00:00-03:00",
		"Today":                "2030-01-20T00:00:00-03:00",
		"yesterday":            "2030-01-19T00:00:00-03:00",
		"2030-01-02":           "2030-01-02T00:00:00-03:00",
		"2030-01-02T10:00:00Z": "2030-01-02T10:00:00Z",
		"999999w":              "0001-01-01T00:00:00Z",
	} {
		if got, err := ParseSince(text, now); err != nil || got.Format(time.RFC3339) != want {
			t.Errorf("%q is %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "7", "-7d", "-1h", "d", "2030-02-30", "99999999999999999999d"} {
		if got, err := ParseSince(text, now); err == nil {
			t.Errorf("%q is taken for %v", text, got)
		}
	}
}

func TestShort(t *testing.T) {
	for n, want := range map[int64]string{0: "0", 999: "999", 1000: "1.0k", 999_949: "999.9k", 999_999: "1.0M", 2_500_000_000: "2.5B"} {
		if got := short(n); got != want {
			t.Errorf("%d is %q, want %q", n, got, want)
		}
	}
}

func FuzzTranscript(f *testing.F) {
	f.Add(reply(1, 5, "hi"))
	f.Add(`{"type":"gemini","tokens":{"input":5,"cached":9},"toolCalls":[{"agentId":"a","args":{"agent_name":"x"}}]}`)
	f.Add(`{"type":"event_msg","payload":{"type":"token_count","info":{"total_token_usage":{"input_tokens":1},"last_token_usage":{"input_tokens":1}}}}`)
	f.Add(`{"type":"session.usage_record","agentId":"a","data":{"usage":{"outputTokens":1}}}`)
	f.Fuzz(func(t *testing.T, line string) {
		for _, host := range slices.DeleteFunc(slices.Clone(hooks.Hosts), func(h *hooks.Host) bool { return h.Usage.Reader == nil }) {
			in := newTally(host.Usage, time.Time{}).open(file{path: "s.jsonl"})
			_, _ = in.note([]byte(line)), in.note([]byte(line))
			for _, r := range in.batch {
				if len(in.batch) > 1 || min(r.tokens.Input, r.tokens.Cached, r.tokens.Output, r.tokens.Total-1) < 0 {
					t.Errorf("%s reads the line, twice over, as %+v", host.Name, in.batch)
				}
			}
		}
	})
}
