package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const awkwardConfig = "\ufeff# comment\r\n[Core] Bare = false ; comment\r\n" + `
[branch "Feat/x.y]"]
	Merge = refs/heads/main # comment
[branch.Old]
	remote=up
[remote "o\\p"]
	mirror
	push = a
	push = "  b ; c  "
[alias]
	x = "!f() { git push \"$1\"; }; f"  one   two \
	  three\tfour
	empty =
`

func TestConfigAgreesWithGit(t *testing.T) {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, "global"))
	for name, text := range map[string]string{
		"global": awkwardConfig + `[include] path = plain
[includeIf "gitdir:~/work/"] path = ~/here
[includeIf "gitdir:elsewhere/"] path = there
[includeIf "onbranch:main"] path = branch`,
		"plain": "[a]\nb = 1", "here": "[a]\nb = 2", "there": "[a]\nb = 3", "branch": "[a]\nb = 4",
	} {
		if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	work := filepath.Join(home, "work")
	_, _ = Repo(home).Run(t.Context(), "init", "-b", "main", work)
	list, err := Repo(work).Run(t.Context(), "config", "--list", "-z")
	if err != nil {
		t.Fatal(err)
	}
	var want Config
	for entry := range strings.SplitSeq(strings.TrimSuffix(list, "\x00"), "\x00") {
		key, value, valued := strings.Cut(entry, "\n")
		if !valued {
			value = "true"
		}
		// Versions of git differ on whether a tab becomes a space.
		if key != "core.fsmonitor" {
			want = append(want, Setting{key, strings.ReplaceAll(value, "\t", " ")})
		}
	}
	got := FindDir(work).Config()
	for i := range got {
		got[i].Value = strings.ReplaceAll(got[i].Value, "\t", " ")
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func FuzzParseConfig(f *testing.F) {
	f.Add(awkwardConfig)
	f.Fuzz(func(t *testing.T, text string) {
		if config := parseConfig("[a]\nb = c\n" + text); config[0] != (Setting{"a.b", "c"}) {
			t.Errorf("%q changes the setting before it to %q", text, config[0])
		}
	})
}
