package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"fulcrum"
	"fulcrum/internal/files"
	"fulcrum/rules"
)

func resolved(user, project string) *Config {
	c, _ := sources{user: source{"user", []byte(user), nil}, project: source{"project", []byte(project), nil}}.resolve()
	return c
}

func TestDefaultsAndStartersAreValid(t *testing.T) {
	defaults := resolved("", "")
	if defaults.Err() != nil || defaults.Autonomy.Level != rules.L2 || len(defaults.Workers) == 0 {
		t.Errorf("got %+v", defaults)
	}
	if _, problems := parse("defaults", fulcrum.Defaults); problems != nil {
		t.Error(problems)
	}
	if started := resolved(starter(false), starter(true)); !reflect.DeepEqual(started, defaults) {
		t.Errorf("the starters change something: %+v", started)
	}
}

func TestSpellingsMeanTheSame(t *testing.T) {
	const clean = "[replies]\nmain = \"full\"\n[rules]\nextra = [\"ação\"]\n"
	for _, saved := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"[Replies]\n  MAIN='Full' # mine\n[RULES]\nextra=[\n'ação',\n]",
		"replies.main = \"full\"\nrules = {extra = [\"ação\"]}",
	} {
		if got, want := resolved(saved, ""), resolved(clean, ""); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", saved, got)
		}
	}
}

func TestProblemsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"\n[routing]\nfolow = 'off'":                `user:3: unknown key "routing.folow": did you mean "routing.follow"`,
		"main = 'off'":                              `did you mean "replies.main"`,
		"[replies]\nmain = 'off'\nMain = 'ultra'":   "replies.main",
		strings.Repeat("[[a]]\n", 2000):             "limit of 1000 keys",
		"verify.timeout = 600":                      "not a duration",
		"models.claude.reviewer = \"x\\ntools: y\"": "not a name",
		"a = " + strings.Repeat("[", 1000):          "deeper than the limit",
		"\nenabled = 'no'":                          "user:2: enabled must be true or false",
		"verify.commands = 'make'":                  "verify.commands must be a list of strings",
		"rules.extra = [{a = 1}]":                   "rules.extra must be a list of strings",
		"routing.threshold = '0.5'":                 "must be a number",
		"models.codex.reviewer = 5.5":               "must be a string",
		"[[workers.x]]\ntier = 1":                   "workers.x",
		"replies = 'off'":                           `unknown key "replies"`,
		"replies.main = “full”":                     "user:1",
	} {
		if err := resolved(text, "").Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", text, err, want)
		}
	}
}

func TestBadValueSpoilsNoOtherKey(t *testing.T) {
	c := resolved("enabled = 'no'\nreplies.main = 'lit'\nplan.commit = false", "")
	if len(c.Problems) != 2 || !c.Enabled || c.Replies.Main != "lite" || c.Plan.Commit {
		t.Errorf("got %+v", c)
	}
}

func TestTypedValueTakesTheKeysType(t *testing.T) {
	for _, c := range [][3]string{
		{"enabled", "Off", "false"},
		{"replies.main", "off", `"off"`},
		{"replies.main", `'off'`, `"off"`},
		{"models.codex.reviewer", "5.5", `"5.5"`},
		{"verify.commands", `go test -run "A|B"`, `["go test -run \"A|B\""]`},
		{"verify.commands", "true", `["true"]`},
		{"verify.commands", `["a", 'b']`, `["a", 'b']`},
		{"verify.timeout", "90s", `"90s"`},
		{"dispatch.lanes", "2", "2"},
		{"dispatch.lanes", "2\nenabled = false", `"2\nenabled = false"`},
	} {
		if got := AsLiteral(c[0], c[1]); got != c[2] {
			t.Errorf("%s %q gives %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestNothingButTheUserRaisesAutonomy(t *testing.T) {
	for _, c := range []struct {
		user, project string
		want          rules.Level
	}{
		{"autonomy.level = 'L4'", "", rules.L4},
		{"autonomy.level = 'L4'", "autonomy.level = 'l1'", rules.L1},
		{"", "autonomy.level = 'L5'", rules.L2},
		{"autonomy.level = 'L4'", "[autonomy]\nlevel = L1", rules.L1},
		{"autonomy.level = 'L0'\nbroken", "", rules.L0},
		{"autonomy.level = 'L5'\nbroken", "", rules.L2},
	} {
		if got := resolved(c.user, c.project).Autonomy.Level; got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestCacheFollowsTheFiles(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_STATE_HOME", dir)
	t.Setenv("XDG_CONFIG_HOME", dir)
	for _, level := range []string{"full", "lite"} { // the same size, and maybe the same time
		if err := os.WriteFile(filepath.Join(dir, ProjectFile), []byte("replies.main = '"+level+"'\nroutes.plan.triggers = ['x y']"), 0o600); err != nil {
			t.Fatal(err)
		}
		fresh, cached := Load(dir), Load(dir)
		if string(cached.Replies.Main) != level || cached.Custom != fresh.Custom || cached.Verify.Timeout != fresh.Verify.Timeout || !reflect.DeepEqual(cached.Models, fresh.Models) {
			t.Errorf("cached %+v\nfresh %+v", cached, fresh)
		}
	}
}

func FuzzAssign(f *testing.F) {
	f.Add("# [replies]\nrules.extra = [\n'''\nmain = 1\n''', # ]\n]\n[ 'replies' ]\r\nMain = \"off\" # x")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "\ufeff") {
			return
		}
		before, problems := parse("", text)
		after, more := parse("", assign(text, "replies.main", `"ultra"`, files.Newline([]byte(text))))
		if len(problems)+len(more) > 0 {
			return // Set refuses it
		}
		before["replies.main"] = Setting{Key: "replies.main", Value: "ultra"}
		if !reflect.DeepEqual(before, after) {
			t.Errorf("got %v, want %v", after, before)
		}
	})
}
