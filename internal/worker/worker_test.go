package worker

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/config"
)

func TestRead(t *testing.T) {
	for stdout, want := range map[string]transcript{
		"plain\ntext\n":    {answer: "plain\ntext"},
		`{"findings": []}`: {answer: `{"findings": []}`},
		`{"type": "result", "result": "ok", "usage": {"input_tokens": 1, "cache_read_input_tokens": 2, "output_tokens": 4}}`: {"ok", "", Tokens{3, 4}},
		`{"type": "result", "result": "no credit", "is_error": true}`:                                                        {"no credit", "no credit", Tokens{}},
		"{\n" + `"response": "ok", "stats": {"models": {"m": {"tokens": {"prompt": 3, "candidates": 1, "thoughts": 3}}}}}`:   {"ok", "", Tokens{3, 4}},
		`{"item": {"type": "agent_message", "text": "first"}}
a warning
{"item": {"type": "agent_message", "text": "ok"}}
{"type": "turn.completed", "usage": {"input_tokens": 3, "cached_input_tokens": 2, "output_tokens": 4}}`: {"ok", "", Tokens{3, 4}},
		`{"type": "turn.failed", "error": {"message": "no credit"}}`: {failure: "no credit"},
	} {
		if got := read(stdout, ""); got != want {
			t.Errorf("%s: got %+v, want %+v", stdout, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"type": "result", "result": "ok", "usage": {"input_tokens": 1}}`)
	f.Fuzz(func(t *testing.T, stdout string) {
		if got := read(stdout, ""); !strings.Contains(stdout, "{") && got.answer != strings.TrimSpace(stdout) {
			t.Errorf("plain text came out as %q", got.answer)
		}
	})
}

func TestNoPresetSkipsItsHostsChecks(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	unchecked := regexp.MustCompile(`(?i)yolo|danger|bypass|allow-all| -y\b|\{model\}`)
	presets := All(config.User())
	for _, w := range presets {
		if line := strings.Join(append(w.Command, w.ReadOnly...), " "); !w.Preset || w.ReadOnly == nil || unchecked.MatchString(line) {
			t.Errorf("%s: %s", w.Name, line)
		}
	}
	if len(presets) != 8 {
		t.Errorf("there are %d presets, want two for each host", len(presets))
	}
}

func TestAFloodOfOutputKeepsItsAnswerAndASmallLog(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	script := `head -c 20000000 /dev/zero; echo; echo '{"type": "result", "result": "'$FULCRUM_WORKER'"}'`
	w := Worker{Name: "flood", Worker: config.Worker{Command: []string{"false"}, ReadOnly: []string{"sh", "-c", script}}}
	// The worker never reads its prompt, which is larger than a pipe.
	result, err := w.Run(t.Context(), Job{Dir: t.TempDir(), Prompt: strings.Repeat("x", 1<<20), Timeout: time.Minute, ReadOnly: true})
	if err != nil || result.Failure != "" || result.Answer != "1" {
		t.Fatalf("got %.20q, %q, %v", result.Answer, result.Failure, err)
	}
	if info, err := os.Stat(result.Log); err != nil || info.Size() != maxLog {
		t.Errorf("the log: %v, %v", info, err)
	}
}
