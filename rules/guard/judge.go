// Package guard lists the acts in a shell command: what it would change, push,
// merge or release, and where. It reads git's files instead of starting git.
package guard

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"fulcrum/internal/git"
	"fulcrum/rules"
	"fulcrum/rules/shell"
)

// A Judge knows what a command alone does not tell.
type Judge struct {
	Protected rules.Protected
	// Level returns the user's own level, before any project's cap.
	Level func() rules.Level
	// Behind returns the shell commands that a fulcrum command (verify, lever,
	// dispatch or loop) runs for the lever or card name, and their folder.
	Behind func(command, name, dir string) (root string, scripts []string)
}

// Acts returns what a script would do in dir.
func (j Judge) Acts(script, dir string, powerShell bool) []rules.Act {
	if powerShell {
		script = shell.FromPowerShell(script)
	}
	t := trial{Judge: j, script: script, dir: dir, retry: !powerShell, worktrees: map[string]*repo{}, repos: map[git.Dir]*repo{}}
	shell.Read(script, dir, &t)
	return t.acts
}

// A trial is the reading of one script.
type trial struct {
	Judge
	script, dir string
	retry       bool // an unreadable script may be PowerShell's

	acts    []rules.Act
	via     string
	lookups int

	repos     map[git.Dir]*repo
	worktrees map[string]*repo // those that the script adds
}

// maxLookups bounds the visits to the disk. A host that tires of waiting for a
// hook runs the command.
const maxLookups = 2000

func (t *trial) mayLook() bool {
	if t.lookups++; t.lookups == maxLookups+1 {
		t.unreadable("it is past the limit of 2,000 files, refs and git commands")
	}
	return t.lookups <= maxLookups
}

func (t *trial) add(act rules.Act) {
	if act.Via = t.via; strings.Contains(act.Target, shell.Unknown) {
		act.Target = ""
	}
	if !slices.Contains(t.acts, act) {
		t.acts = append(t.acts, act)
	}
}

func (t *trial) do(action rules.Action, c shell.Command) {
	t.add(rules.Act{Action: action, Dir: c.Dir})
}

func (t *trial) unreadable(why string) {
	t.add(rules.Act{Action: rules.Unreadable, Target: why, Dir: t.dir})
}

// Run implements [shell.Watcher].
func (t *trial) Run(c shell.Command) bool {
	var judge func(shell.Command)
	switch realName(c) {
	case "git", "hub":
		judge = t.git
	case "git-push":
		c.Args, judge = append([]string{"push"}, c.Args...), t.git
	case "gh":
		judge = t.gh
	case "glab":
		judge = t.glab
	case "curl":
		judge = t.curl
	case "fulcrum":
		judge = t.fulcrum
	default:
		t.interpreter(c) // which may be a wrapper too: python -m twine upload
		return t.publish(c) || t.files(c)
	}
	if t.mayLook() {
		judge(c)
	}
	return true
}

// realName tells a program that a variable or a pattern names by its first argument.
func realName(c shell.Command) string {
	if len(c.Args) > 0 && strings.ContainsAny(c.Name, shell.Unknown+"*?") {
		switch c.Args[0] {
		case "push":
			return "git"
		case "pr", "release":
			return "gh"
		case "autonomy":
			return "fulcrum"
		}
	}
	return c.Name
}

// publish judges a package manager, and reports whether it is asked to publish.
func (t *trial) publish(c shell.Command) bool {
	var verb string
	switch c.Name {
	case "npm", "pnpm", "yarn", "bun", "cargo", "poetry", "uv", "hatch", "flit", "lerna", "changeset", "deno", "jsr", "vsce":
		verb = "publish"
	case "twine":
		verb = "upload"
	case "gem", "nuget":
		verb = "push"
	case "goreleaser":
		verb = "release"
	default:
		return false
	}
	a := parse(c.Args[:min(len(c.Args), maxArgs)], "")
	if !slices.Contains(a.operands, verb) || in(a.operand(0), "run exec test add install i help search") {
		return false
	}
	if !a.has("--dry-run --snapshot --help -h") {
		t.do(rules.Release, c)
	}
	return true
}

var mentionsAction = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)(^|[^.\w])(push|publish)\b|\b(gh|glab)\b.*\b(merge|release)|\bgit\b.*\btag\b|\bfulcrum\b`)
})

// Unreadable implements [shell.Watcher].
func (t *trial) Unreadable(script string, err error) {
	switch {
	case errors.Is(err, shell.ErrTooLarge):
		t.unreadable(err.Error())
	case t.retry && script == t.script: // not every host says which shell it runs
		t.retry = false
		shell.Read(shell.FromPowerShell(script), t.dir, t)
	case mentionsAction().MatchString(strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(script)):
		t.unreadable("it is not valid shell")
	default:
		t.add(rules.Act{Action: rules.Edit, Dir: t.dir})
	}
}
