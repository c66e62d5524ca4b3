package lever

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"fulcrum/internal/lever/record"
)

// styles are ways in which people write one lever. Each comment starts with "# c".
func styles() []string {
	return []string{
		sample,
		strings.ReplaceAll(sample, "\n", "\r"),
		strings.Replace(sample, "The shed is painted", "\"The shed\u2028 is painted\" # c1 after a line separator", 1),
		`# c1 above everything
---
slug: 'shed'
lever_id: 1

criteria:   # c2 on a key
- passes: false    # c3 on a first key
  verify: {type: shell, cmd: true}
  id: C1

  # c4 within
  description: >
    Folded
    text
  events:
  # c5 before an event
  - {at: 09:14, verb: fail}  # c6 on an event

# c7 between
-   id: C2
    description: Looks right
    passes: false
    verify:
        type: manual
        instructions: |
            Look.

            # not a comment
hints: [] # c8 on an empty list
decisions:
budget: {max_iterations: 5, max_minutes: 5, max_streak: 5}
step: do   # c9 on the step
pause: ask # c10 on the pause
updated_at: 2026-03-01T08:00:00Z
created_at: 2026-03-01T08:00:00Z
# c11 at the end`,
		head + "criteria:\n  - {id: C1, description: a, verify: {type: shell, cmd: b}, passes: false} # c1 in flow\n",
		head + "criteria:\n  -\n    id: C1 # c1 after a dash\n    description: a\n    verify: &v {type: shell, cmd: b}\n    passes: &no false\n  - {id: C2, description: a, verify: *v, passes: *no}\n",
		`{"step": "do", "lever_id": 1, "slug": "shed", "created_at": "2026-03-01T08:00:00Z", "updated_at": "2026-03-01T08:00:00Z",
 "budget": {"max_iterations": 5, "max_minutes": 5, "max_streak": 5},
 "criteria": [{"id": "C1", "description": "a", "verify": {"type": "shell", "cmd": "b"}, "passes": false}]}`,
	}
}

// stir changes s as the commands do, with text that YAML could misread.
func stir(s *State, r *rand.Rand, text string) {
	switch n := r.IntN(6); {
	case n == 0:
		s.Step, s.Pause = record.Do, []record.Pause{"", record.Ask, record.Blocked}[r.IntN(3)]
	case n == 1:
		s.Hints = append(s.Hints, text)
	case n == 2:
		s.Decisions = append(s.Decisions, text)
	case len(s.Criteria) > 0:
		c := &s.Criteria[r.IntN(len(s.Criteria))]
		c.Passes, c.Output = !c.Passes, text
		c.Events = folded(append(c.Events, Event{At: fmt.Sprint(r.IntN(3)), Verb: Fail, Cmd: c.Verify.Instructions, Output: text}))
	}
}

func wantRewritten(t *testing.T, text string, s *State) string {
	t.Helper()
	after, err := rewrite(text, s)
	if err != nil {
		t.Fatalf("%v in\n%s\nfrom\n%s", err, after, text)
	}
	if got, _ := parse(after); fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", *s) {
		t.Fatalf("got %+v\nwant %+v\nfrom\n%s", got, *s, after)
	}
	return after
}

func TestRewriteKeepsCommentsAndOrder(t *testing.T) {
	awkward := []string{"plain", "a: b", "#1 first", "- dash", "true", "12", "it's \"x\"", "ação 修", "[x]", "a #b", "*star", "null", strings.Repeat("long ", 40) + "end"}
	keysOf := func(text string) (keys []string) {
		root, _ := parseTree(text)
		for pair := range slices.Chunk(root.Content, 2) {
			if name := pair[0].Value; !slices.Contains([]string{"pause", "hints", "decisions"}, name) {
				keys = append(keys, name)
			}
		}
		return keys
	}
	for seed, original := range styles() {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		s, err := parse(original)
		must(t, err)
		text := original
		for range 80 {
			stir(&s, r, awkward[r.IntN(len(awkward))])
			text = wantRewritten(t, text, &s)
		}
		for line := range strings.Lines(original) {
			if _, comment, ok := strings.Cut(strings.TrimSpace(line), "# c"); ok && strings.Count(text, "# c"+comment) != 1 {
				t.Errorf("style %d lost or doubled the comment %q:\n%s", seed, comment, text)
			}
		}
		if !reflect.DeepEqual(keysOf(text), keysOf(original)) {
			t.Errorf("style %d has its keys in the order %v", seed, keysOf(text))
		}
	}
}

func TestRewriteChangesOnlyWhatDiffers(t *testing.T) {
	original := styles()[3]
	s, err := parse(original)
	must(t, err)
	s.Step, s.Pause, s.Hints = record.Check, "", []string{"Prime first"}
	s.Criteria[0].Passes = true
	s.Criteria[1].Events = []Event{{At: "now", Verb: Pass}}
	want := strings.NewReplacer(
		"passes: false    #", "passes: true    #",
		// Text that YAML would take for something else gains quotes.
		"verify: {type: shell, cmd: true}", "verify:\n    type: shell\n    cmd: \"true\"",
		"- {at: 09:14, verb: fail}  # c6 on an event", "- at: \"09:14\"  # c6 on an event\n    verb: fail",
		"2026-03-01T08:00:00Z", `"2026-03-01T08:00:00Z"`,
		"    passes: false\n", "    passes: false\n    events:\n      - at: now\n        verb: pass\n",
		"hints: [] # c8 on an empty list\ndecisions:\n", "hints: # c8 on an empty list\n  - Prime first\n",
		"step: do   #", "step: check   #",
		"pause: ask # c10", "# c10",
	).Replace(original) + "\n"
	if got := wantRewritten(t, original, &s); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// Whatever opens can be changed and saved.
func FuzzRewrite(f *testing.F) {
	for _, style := range styles() {
		f.Add(style, "a: b", uint64(1))
	}
	f.Fuzz(func(t *testing.T, text, said string, seed uint64) {
		s, err := parse(text)
		said, empty := sentence("hint", said)
		if err != nil || empty != nil {
			return
		}
		for r, i := rand.New(rand.NewPCG(seed, 1)), 0; i < 3; i++ {
			stir(&s, r, said)
			text = wantRewritten(t, text, &s)
		}
	})
}

func TestTextThatAReaderCouldMisreadIsQuoted(t *testing.T) {
	for text := range strings.SplitSeq("=|<<|~|no|Off|y|NULL|true|1:30|-190:20:30.15|09:14|010|0o17|0x_1f|0b1_0|1_000|1,000|1e3|1.|.5|._|+.INF|.NaN|"+
		"2026-03-01|2026-13-45|2026-03-01 8:00:00 -5|2026-03-01t08:00:00.1Z|a\u2028b|a\u0085b|a\n\u2029b", "|") {
		s, err := parse(sample)
		must(t, err)
		s.Hints = []string{text}
		root, err := parseTree(wantRewritten(t, sample, &s))
		must(t, err)
		if hint := valueOf(root, "hints").Content[0]; hint.Style != yaml.DoubleQuotedStyle {
			t.Errorf("%q is written in style %d", text, hint.Style)
		}
	}
}

func TestRewriteMendsWhatTheSchemaWouldRefuse(t *testing.T) {
	for old, want := range map[string]string{
		"description: no":                       `description: "no"`,
		"description: 13:42":                    `description: "13:42"`,
		"description: <<":                       `description: "<<"`,
		"description: 2 coats":                  "description: 2 coats",
		"created_at: 2026-03-01":                `created_at: "2026-03-01T00:00:00Z"`,
		"created_at: 2026-03-01 08:00:00":       `created_at: "2026-03-01T08:00:00Z"`,
		"created_at: 2026-03-01 08:00:00-03:00": `created_at: "2026-03-01T08:00:00-03:00"`,
	} {
		key, _, _ := strings.Cut(old, " ")
		before, after, _ := strings.Cut(sample, key)
		text := before + old + after[strings.IndexByte(after, '\n'):]
		s, err := parse(text)
		must(t, err)
		if got := wantRewritten(t, text, &s); got != strings.Replace(text, old, want, 1) {
			t.Errorf("%s became\n%s", old, got)
		}
	}
}
