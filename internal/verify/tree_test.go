//go:build unix

package verify

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "verify")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for name, value := range map[string]string{
		"HOME": home, "XDG_STATE_HOME": "", "XDG_CONFIG_HOME": "", "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "test", "GIT_AUTHOR_EMAIL": "test@example.com", "GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test@example.com",
	} {
		os.Setenv(name, value)
	}
	m.Run()
}

// A folder is a scratch project.
type folder struct {
	testing.TB
	root string
}

func newFolder(tb testing.TB, script string) folder {
	tb.Helper()
	f := folder{tb, tb.TempDir()}
	f.sh(script)
	return f
}

func (f folder) sh(script string) string {
	f.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = f.root
	out, err := cmd.CombinedOutput()
	if err != nil {
		f.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func (f folder) tree() Tree {
	f.Helper()
	tree, err := ReadTree(f.Context(), f.root)
	if err != nil {
		f.Fatal(err)
	}
	if direct, _ := Fingerprint(f.Context(), f.root); direct != tree.Fingerprint() {
		f.Error("the two ways to a fingerprint differ")
	}
	return tree
}

const (
	content   = `mkdir sub; echo one >a; echo two >sub/b; ln -s a link; echo '*.log' >.gitignore; `
	commit    = `git add -A; git commit -qm work --allow-empty; `
	committed = `git init -q; ` + content + commit
	submodule = committed + `git init -q inner; (cd inner; echo x >x; ` + commit + `); git add inner 2>/dev/null; `
)

func TestWhatChangesATree(t *testing.T) {
	for name, test := range map[string]struct{ setup, change, want string }{
		"edit of the same size":         {committed, "echo uno >a", "a"},
		"committed edit":                {committed, "echo uno >a;" + commit, "a"},
		"new file":                      {committed, "echo x >sub/c", "sub/c"},
		"edit of an untracked":          {committed + "echo x >c", "echo y >c", "c"},
		"deletion":                      {committed, "rm a", "a"},
		"rename":                        {committed, "git mv a c", "a c"},
		"swap":                          {committed, "mv a t; mv sub/b a; mv t sub/b", "a sub/b"},
		"executable bit":                {committed, "chmod +x a", "a"},
		"link":                          {committed, "ln -sf nowhere link", "link"},
		"file becomes folder":           {committed, "rm a; mkdir a; echo x >a/x", "a a/x"},
		"assumed unchanged":             {committed + "git update-index --assume-unchanged a", "echo uno >a", "a"},
		"skipped worktree":              {committed + "git update-index --skip-worktree a", "echo uno >a", "a"},
		"tracked though ignored":        {committed + "echo x >x.log; git add -f x.log", "echo y >x.log", "x.log"},
		"inside a submodule":            {submodule, "echo y >inner/x", "inner/x"},
		"odd names":                     {committed, `echo x >'"q'; echo x >'ação'; echo x >"$(printf 'n\nl')"; echo x >'-b\'`, "\"q -b\\ ação n\nl"},
		"huge file":                     {committed + "head -c 17000000 /dev/zero >big", "echo >>big", "big"},
		"past the bytes read":           {"git init -q; for n in 1 2 3 4 5; do dd of=$n bs=1 count=0 seek=16000000 2>/dev/null; done; echo x >z; touch -t 200001010000 z", "echo y >z", "z"},
		"repository in place of a file": {committed, "rm a; git init -q a; echo x >a/x", "a a/x"},
		"empty .git":                    {content + "mkdir .git", "echo uno >a", "a"},
		"no commit":                     {"git init -q;" + content, "echo uno >a", "a"},
		"no repository":                 {content, "echo uno >a", "a"},
		"in conflict":                   {committed + "git checkout -qb x; echo x >a;" + commit + "git checkout -q -; echo y >a;" + commit + "git merge x || true", "echo z >a", "a"},
		"touch":                         {committed, "touch -t 200001010000 a", ""},
		"edit undone":                   {committed, "echo x >a; echo one >a", ""},
		"ignored file":                  {committed, "echo x >x.log", ""},
		"pipe":                          {committed, "mkfifo pipe", ""},
		"lever":                         {committed, "mkdir -p .agents/levers/1-a; echo x >.agents/levers/1-a/lever.yaml;" + commit, ""},
		"first commit":                  {"git init -q;" + content, commit, ""},
		"intent to add":                 {committed + "echo x >c", "git add -N c", ""},
		"commit of CRLF":                {committed + `git config core.autocrlf input; git config core.safecrlf warn; printf 'x\r\n' >c`, commit, ""},
		"commit without modes":          {committed + "git config core.filemode false; echo x >c; chmod +x a c", commit, ""},
		"commit in a submodule":         {submodule + "echo y >inner/x", "(cd inner;" + commit + ");" + commit, ""},
		"no repository, nothing":        {content, "touch a; mkdir -p __pycache__ .agents/levers; echo x >__pycache__/a; echo x >.agents/levers/a; mkfifo pipe", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t, test.setup)
			before := f.tree()
			f.sh(test.change)
			after := f.tree()
			if got := strings.Join(before.Changed(after), " "); got != test.want {
				t.Errorf("changed %q, want %q", got, test.want)
			}
			if same := before.Fingerprint() == after.Fingerprint(); same != (test.want == "") {
				t.Errorf("same fingerprint: %v", same)
			}
		})
	}
}

func TestProjectBelowTheTopOfItsRepository(t *testing.T) {
	for _, setup := range []string{committed, "git init -q;" + content + "echo sub >.gitignore;" + commit} {
		top := newFolder(t, setup)
		sub := folder{t, filepath.Join(top.root, "sub")}
		before := sub.tree()
		top.sh("echo x >a; echo x >sub/b")
		if got := before.Changed(sub.tree()); !slices.Equal(got, []string{"b"}) {
			t.Errorf("after %s: changed %q", setup, got)
		}
	}
}

func TestInsideAGitHook(t *testing.T) {
	f := newFolder(t, submodule)
	before := f.tree()
	t.Setenv("GIT_DIR", filepath.Join(f.root, ".git"))
	t.Setenv("GIT_INDEX_FILE", filepath.Join(f.root, ".git", "index"))
	if changed := before.Changed(f.tree()); changed != nil {
		t.Errorf("changed %q", changed)
	}
}

func TestLinkedWorktree(t *testing.T) {
	f := newFolder(t, committed)
	linked := folder{t, filepath.Join(t.TempDir(), "linked")}
	f.sh("git worktree add -q '" + linked.root + "'")
	if changed := f.tree().Changed(linked.tree()); changed != nil {
		t.Errorf("changed %q", changed)
	}
}

func TestFingerprintFollowsContentAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	f := newFolder(t, "git init -q")
	contents, fingerprints := map[string]string{}, map[string]string{}
	var state [3]int
	for range 60 {
		name, value := random.IntN(len(state)), random.IntN(3)
		step := fmt.Sprintf("echo %d >%d;", value, name)
		if state[name] = value; value == 0 {
			step = fmt.Sprintf("rm -f %d;", name)
		}
		f.sh(step + []string{"", "git add -A", commit, "git read-tree --empty"}[random.IntN(4)])
		key, fingerprint := fmt.Sprint(state), f.tree().Fingerprint()
		if seen, ok := fingerprints[key]; ok && seen != fingerprint {
			t.Fatalf("%s has two fingerprints", key)
		}
		if seen, ok := contents[fingerprint]; ok && seen != key {
			t.Fatalf("%s and %s have one fingerprint", seen, key)
		}
		contents[fingerprint], fingerprints[key] = key, fingerprint
	}
}

func TestReadingRunsAndWritesNothing(t *testing.T) {
	const arm = `
		printf '#!/bin/sh\ntouch "$RAN"; cat\n' >.git/spy; chmod +x .git/spy
		for hook in post-index-change reference-transaction; do cp .git/spy .git/hooks/$hook; done
		for key in core.fsmonitor core.pager diff.external diff.d.textconv filter.a=b.clean filter.p.process; do git config $key "$PWD/.git/spy"; done
		git config filter.p.required true
		printf '* filter=a=b diff=d\nb filter=p\n' >.gitattributes
		echo new >untracked;`
	ran := filepath.Join(t.TempDir(), "ran")
	t.Setenv("RAN", ran)
	// An index older than its files makes git compare their content.
	f := newFolder(t, submodule+arm+"touch -t 200001010000 .git/index; echo dos >sub/b; cd inner;"+arm+"echo y >x")
	const listing = "find .git inner/.git -type f -exec cksum {} + | sort"
	before := f.sh(listing)
	f.tree()
	if _, err := os.Stat(ran); err == nil {
		t.Error("a command from the repository's config ran")
	}
	if f.sh(listing) != before {
		t.Error("a file under .git changed")
	}
	f.sh(`git hash-object a; test -e "$RAN"`) // the trap works
}

func FuzzParseEntry(f *testing.F) {
	f.Add("a b\tc")
	f.Fuzz(func(t *testing.T, name string) {
		parseEntry(name)
		if got := parseEntry("H 100644 abc 0\t" + name); got != (entry{name, plainMode, "abc"}) {
			t.Errorf("got %+v", got)
		}
	})
}
