package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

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
		"verify.timeout = 600":                      "not a duration",
		"models.claude.reviewer = \"x\\ntools: y\"": "not a name",
		"a = " + strings.Repeat("[", 1000):          "deeper than the limit",
		"replies.main = “full”":                     "user:1",
	} {
		if err := resolved(text, "").Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", text, err, want)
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
