package lever

import (
	"strings"
	"testing"
)

func TestInvalidFilesGetTheirLineAndCause(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{sample, "", "1: the file is empty"},
		{sample, "- a list", "1: a lever must be a mapping"},
		{"lever_id: 1", "lever_id: 0", "1: lever_id must be a whole number from 1 up"},
		{"slug: shed", "slug: The-Shed", "2: slug must be at most 40"},
		{"slug: shed\n", "", "1: a lever is missing the key slug"},
		{`created_at: "2026-03-01T08:00:00Z"`, "created_at: yesterday", "3: created_at must be a time"},
		{"step: do", "step: doing", `5: step must be one of plan, do, check, act, done, cancel, not "doing"`},
		{"step: do", "step: done\npause: ask", "6: a lever cannot pause at step done"},
		{"step: do", "step: do\nstep: check", "6: duplicate key step"},
		{"step: do", "step: do\nowner: me", `6: unknown key "owner"`},
		{"max_minutes: 30", "max_minutes: soon", "8: max_minutes must be a whole number"},
		{"budget:\n  max_iterations: 50\n  max_minutes: 30\n  max_streak: 40\n", "", "7: criteria need a budget"},
		{"id: C2", "id: C1", "17: duplicate id C1"},
		{"id: C2", "id: C02", "17: id must be C1, C2"},
		{"type: shell", "type: script", "14: type must be one of shell, visual, manual"},
		{"      type: shell\n      cmd: test -f painted", "      url: x\n      type: http", "15: type must be one of"},
		{"cmd: test -f painted", "cmdd: x", `15: unknown key "cmdd": did you mean "cmd"?`},
		{"cmd: test -f painted", `cmd: " "`, "15: cmd must be text that is not empty"},
		{"cmd: test -f painted", "cmd: [ -f painted ]", "15: cmd must be text that is not empty: quote it"},
		{"cmd: test -f painted", "cmd: ! grep TODO notes", `15: cmd starts with "!"`},
		{"cmd: test -f painted", "cmd: echo a: b", `15: not valid YAML: mapping values are not allowed in this context (quote`},
		{"cmd: test -f painted", `cmd: "test -f`, "15: not valid YAML"},
		{"type: manual", "type: visual", `21: unknown key "instructions"`},
		{"passes: false", "passes: no", "16: passes must be true or false"},
		{"    passes: false", "\tpasses: false", "16: not valid YAML"},
		{"  - id: C2", " - id: C2", "17: not valid YAML"},
		{"is right", "is r\xedght", "18: not valid YAML: invalid trailing UTF-8 octet (save the file as UTF-8)"},
		{"step: do", "<<<<<<< HEAD\nstep: do\n=======\nstep: act\n>>>>>>> other", "5: a merge conflict"},
		{sample, sample + "---\nstep: done\n", "23: a second YAML document"},
		{sample, sample + strings.Repeat("#\n", maxState), "1: larger than the limit"},
	} {
		if _, err := parse(strings.Replace(sample, test.old, test.new, 1)); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("with %.60q: %v\nwant %s", test.new, err, test.want)
		}
	}
}
