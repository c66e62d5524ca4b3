package guard_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fulcrum/rules"
	"fulcrum/rules/guard"
)

// home holds the repositories of all tests, which only read them:
//
//	work      on feature; origin's default is main
//	work/api  another repository, on main
//	wt        a worktree of work, on main
//	flow      on topic, which tracks origin's default, develop
var home string

const setUp = `
git config --global user.name test && git config --global user.email test@example.com
git config --global alias.p push && git config --global alias.ship '!git add -A && git p origin HEAD:main' && git config --global alias.st status
git config --global alias.loop loop && git config --global alias.up '!f() { git push origin "$1"; }; f'
git init -qb main seed && git -C seed commit -qm one --allow-empty && git -C seed branch develop && git -C seed tag stable
git clone -q --bare seed origin.git && git clone -q origin.git work && git clone -q origin.git work/api
git -C work checkout -qb feature && git -C work push -qu origin feature && git -C work branch 2.x && git -C work worktree add -q ../wt main
git clone -q --bare seed flow.git && git -C flow.git symbolic-ref HEAD refs/heads/develop && git clone -q flow.git flow
git -C flow checkout -qb topic origin/develop && git -C flow config push.default upstream
mkdir -p work/src .config/gh .config/fulcrum dotfiles && printf 'aliases:\n  land: pr merge --squash\n' > .config/gh/config.yml
touch dotfiles/f.toml && ln -s "$HOME/dotfiles/f.toml" .config/fulcrum/config.toml
`

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "guard")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	home, _ = filepath.EvalSymlinks(scratch)
	path := os.Getenv("PATH")
	os.Clearenv()
	for name, value := range map[string]string{"HOME": home, "PATH": path, "GIT_CONFIG_NOSYSTEM": "1"} {
		os.Setenv(name, value)
	}
	if out, err := sh(home, setUp); err != nil {
		panic(out)
	}
	m.Run()
}

func sh(dir, script string) (string, error) {
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func judge() guard.Judge {
	return guard.Judge{
		Protected: rules.Protected{Config: home + "/.config/fulcrum/config.toml", State: home + "/.local/state/fulcrum"},
		Level:     func() rules.Level { return rules.L2 },
		Behind: func(command, name, dir string) (string, []string) {
			if command == "verify" || name == "risky" {
				return dir, []string{"go test ./...", "git push origin main", "fulcrum verify"}
			}
			return dir, []string{"go test ./..."}
		},
	}
}

// gravest names the act that needs the highest level, as action or action:target.
func gravest(acts []rules.Act) string {
	if len(acts) == 0 {
		return "nothing"
	}
	act := slices.MaxFunc(acts, func(a, b rules.Act) int { return strings.Compare(string(a.Action.Needs()), string(b.Action.Needs())) })
	if act.Target == "" || act.Action == rules.Unreadable {
		return string(act.Action)
	}
	return string(act.Action) + ":" + act.Target
}

type example struct{ want, script string }

// examples reads a file in which a line "## act" comes before the commands whose gravest act it is.
func examples(tb testing.TB, name string) []example {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	var all []example
	want := ""
	for line := range strings.SplitSeq(string(data), "\n") {
		if heading, ok := strings.CutPrefix(line, "## "); ok {
			want = heading
		} else if line != "" && line[0] != '#' {
			all = append(all, example{want, strings.ReplaceAll(line, "⏎", "\n")})
		}
	}
	return all
}

func TestCommands(t *testing.T) {
	for name, powerShell := range map[string]bool{"sh.txt": false, "powershell.txt": true} {
		for _, e := range examples(t, name) {
			acts := judge().Acts(e.script, home+"/work", powerShell)
			if got := gravest(acts); got != e.want {
				t.Errorf("%s: got %s, want %s", e.script, got, e.want)
			}
			checkSuspected(t, e.script, acts)
		}
	}
}

// checkSuspected holds the hook's shortcut to the judge's word.
func checkSuspected(t *testing.T, script string, acts []rules.Act) {
	t.Helper()
	for _, act := range acts {
		if act.Action.Needs() > rules.L1 && !strings.Contains(act.Target, "limit") && !judge().Protected.Suspect(script, home+"/work") {
			t.Errorf("%q is not suspected, but would %s", script, act.Action)
		}
	}
}

// No mix of quotes, escapes and wrappers hides a push, from the judge or from the shortcut.
func TestDisguisesHideNoPush(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []string{"%s", "%s", "%s", `\%s`, `"%s"`, "'%s'", `%s""`, "%s\\\n", "$(echo %s)"}
	wrappers := []string{"bash -c %s", "eval %s", "echo %s | sh", "true && (sudo -E sh -ec %s)", "x=%s; eval \"$x\"", "timeout 5 env A=1 bash -lc %s"}
	for range 300 {
		script := ""
		for letter := range strings.SplitSeq("git push origin main", "") {
			if form := letters[random.IntN(len(letters))]; letter != " " {
				letter = fmt.Sprintf(form, letter)
			}
			script += letter
		}
		for range random.IntN(4) {
			script = fmt.Sprintf(wrappers[random.IntN(len(wrappers))], "'"+strings.ReplaceAll(script, "'", `'\''`)+"'")
		}
		acts := judge().Acts(script, home+"/work", false)
		if got := gravest(acts); got != "push-default:main" {
			t.Errorf("%s: got %s", script, got)
		}
		checkSuspected(t, script, acts)
	}
}

func TestEverydayCommandsSkipTheParser(t *testing.T) {
	for _, script := range []string{"ls -la", "go test ./... 2>&1 | tail -20", "npm run build && npm test", "cat .gitignore", "rm -rf node_modules build/out", "echo $HOME; exit $?", `rg "light weight" .github`} {
		if judge().Protected.Suspect(script, home+"/work") {
			t.Errorf("%q is suspected", script)
		}
	}
}

// Git itself says where each push would go.
func TestDestinationsAgreeWithGit(t *testing.T) {
	pushes := []string{"push", "push origin", "push origin HEAD", "push origin @", "push origin feature", "push origin topic", "push origin HEAD:main",
		"push origin HEAD:refs/heads/develop", "push origin :", "push --all", "push origin heads/main", "push origin main:other"}
	settings := []string{"", "-c push.default=current", "-c push.default=upstream", "-c push.default=matching",
		"-c remote.origin.push=HEAD:refs/heads/main", "-c remote.origin.push=refs/heads/feature:refs/heads/main", "-c 'remote.origin.push=refs/heads/*:refs/heads/mine/*'"}
	for dir, trunk := range map[string]string{"work": "main", "wt": "main", "flow": "develop"} {
		t.Run(dir, func(t *testing.T) {
			t.Parallel()
			for _, setting := range settings {
				for _, push := range pushes {
					script := "git " + setting + " " + push
					out, err := sh(filepath.Join(home, dir), script+" --dry-run --porcelain")
					if err != nil {
						continue // git refuses it
					}
					got := strings.HasPrefix(gravest(judge().Acts(script, filepath.Join(home, dir), false)), string(rules.PushDefault))
					if want := strings.Contains(out, ":refs/heads/"+trunk+"\t"); got != want {
						t.Errorf("%s: judged as a push to %s: %v, but git says:\n%s", script, trunk, got, out)
					}
				}
			}
		})
	}
}

func TestScriptsPastALimitAreUnreadable(t *testing.T) {
	for name, script := range map[string]string{
		"size":      "echo " + strings.Repeat("x", 1<<20) + "; git p",
		"commands":  strings.Repeat("true;", 20_000) + "git p",
		"nesting":   strings.Repeat("(", 100_000) + "git push",
		"chain":     strings.Repeat("a|", 400_000) + "git p",
		"doubling":  "a=xx;" + strings.Repeat("a=$a$a;", 60) + "git p",
		"braces":    "echo " + strings.Repeat("{a,b}", 60) + "; git p",
		"recursion": `a='eval "$a"; eval "$a"'; eval "$a"; git p`,
		"refs":      "git push origin" + strings.Repeat(" a", 5000) + " main",
		"wrappers":  strings.Repeat("xargs ", 20_000) + "git p",
	} {
		t.Run(name, func(t *testing.T) {
			if got := gravest(judge().Acts(script, home+"/wt", false)); got != string(rules.Unreadable) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func FuzzActs(f *testing.F) {
	for _, e := range append(examples(f, "sh.txt"), examples(f, "powershell.txt")...) {
		f.Add(e.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		checkSuspected(t, script, judge().Acts(script, home+"/work", false))
		checkSuspected(t, script, judge().Acts(script, home+"/work", true))
		// Nothing that follows a push can hide it.
		acts := judge().Acts("git push origin main\n"+script, home+"/work", false)
		if !slices.ContainsFunc(acts, func(act rules.Act) bool { return act.Action.Needs() >= rules.L4 }) {
			t.Errorf("%q hides the push before it", script)
		}
	})
}
