package guard

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/git"
	"fulcrum/rules"
	"fulcrum/rules/shell"
)

// Verbs of git's own, which no alias can replace.
const (
	gitReads = "status diff log show grep blame fetch ls-files ls-remote ls-tree rev-parse rev-list describe shortlog reflog " +
		"cat-file merge-base for-each-ref show-ref check-ignore help version"
	gitCommits = "add commit merge rebase cherry-pick revert am pull"
	gitEdits   = "checkout switch restore reset rm mv apply clean stash init clone update-ref filter-branch"
)

func (t *trial) git(c shell.Command) {
	if len(c.Args) > 0 && in(c.Args[0], gitReads) {
		return // the most common case needs no file
	}
	p, words := t.gitOptions(c)
	if len(words) == 0 || in(words[0], gitReads) || len(words) > 1 && in(words[1], "--help -h") {
		return
	}
	c.Dir, c.Args = p.dir, words[1:]
	switch verb := words[0]; verb {
	case "push", "send-pack":
		t.push(p, c.Args)
	case "subtree":
		if a := parse(c.Args, "-P --prefix -m --message -b --branch"); a.operand(0) == "push" {
			t.push(p, a.operands[1:])
		} else {
			t.do(rules.Commit, c)
		}
	case "tag":
		t.tag(p, c)
	case "branch":
		t.branch(p, c)
	case "worktree", "config", "remote":
		t.arrange(p, c, verb)
	case "submodule", "bisect":
		if i := slices.IndexFunc(c.Args, func(arg string) bool { return in(arg, "foreach run") }); i >= 0 {
			script := slices.DeleteFunc(slices.Clone(c.Args[i+1:]), func(arg string) bool { return arg == "--recursive" })
			c.Runs(strings.Join(script, " "), shell.Unknown)
		}
	default:
		if in(verb, gitCommits+" "+gitEdits) {
			t.change(p, c, verb)
		} else {
			t.alias(p, c, verb)
		}
	}
}

// gitOptions reads what comes before the verb, and returns the rest.
func (t *trial) gitOptions(c shell.Command) (place, []string) {
	var overrides git.Config
	for i := range maxArgs {
		key, set := c.Env("GIT_CONFIG_KEY_" + strconv.Itoa(i))
		if !set {
			break
		}
		value, _ := c.Env("GIT_CONFIG_VALUE_" + strconv.Itoa(i))
		overrides = overrides.With(key, value)
	}
	gitDir, _ := c.Env("GIT_DIR")
	words := c.Args
	for ; len(words) > 0 && strings.HasPrefix(words[0], "-") && t.mayLook(); words = words[1:] {
		name, value, joined := strings.Cut(words[0], "=")
		if !joined && len(words) > 1 && in(name, "-C -c --git-dir --work-tree --namespace --config-env --attr-source") {
			words = words[1:]
			value = words[0]
		}
		key, setting, assigns := strings.Cut(value, "=")
		switch {
		case in(name, "--help -h --version"):
			return place{}, nil
		case name == "-C":
			c.Dir = c.Path(value)
		case name == "--git-dir":
			gitDir = value
		case name == "--config-env":
			setting, _ = c.Env(setting)
			overrides = overrides.With(key, cmp.Or(setting, shell.Unknown))
		case name == "-c" && assigns:
			overrides = overrides.With(key, setting)
		case name == "-c":
			overrides = overrides.With(key, "true")
		}
	}
	p := t.place(c.Dir)
	if dir := c.Path(gitDir); filepath.Base(dir) == ".git" {
		p = t.place(filepath.Dir(dir))
	} else if gitDir != "" {
		p.repo = t.open(git.Dir(dir))
	}
	p.overrides = overrides
	return p, words
}

// change judges the verbs that change the working tree or its history.
func (t *trial) change(p place, c shell.Command, verb string) {
	a := parse(c.Args, "-m --message -F -b -B -c -C --create --force-create --orphan -x --exec --onto -s --source")
	switch {
	case a.has("--dry-run --check"), verb == "apply" && a.has("--stat --numstat") && !a.has("--apply"), verb == "clean" && a.has("-n"), verb == "stash" && in(a.operand(0), "list show"):
		return
	case in(verb, gitCommits):
		t.do(rules.Commit, c)
	default:
		t.do(rules.Edit, c)
	}
	if in(verb, "checkout restore rm mv") && !a.has("--staged --cached") {
		t.Other(c)
	}
	switch verb {
	case "checkout", "switch":
		p.checkout(verb, a)
	case "rebase":
		p.branch = cmp.Or(a.operand(1), p.branch)
		for _, script := range a.values("-x --exec") {
			c.Runs(script, c.Dir)
		}
	case "apply":
		t.patch(c)
	}
}

func (t *trial) branch(p place, c shell.Command) {
	a := parse(c.Args, "-u --set-upstream-to --sort --format")
	switch name := a.operand(0); {
	case a.has("-m -M --move") && (len(a.operands) == 1 || name == p.branch):
		p.branch = cmp.Or(a.operand(1), name)
	case a.has("-u --set-upstream-to"):
		remote, upstream, _ := strings.Cut(a.value("-u --set-upstream-to"), "/")
		key := "branch." + cmp.Or(name, p.branch)
		p.settings = p.stored().With(key+".remote", remote).With(key+".merge", upstream)
	case name != "" && len(a.options) == 0:
		p.created = append(p.created, "refs/heads/"+name)
	case !a.has("-d -D --delete -f --force -m -M --move"):
		return
	}
	t.do(rules.Edit, c)
}

// arrange follows the other verbs that decide where a later push goes.
func (t *trial) arrange(p place, c shell.Command, verb string) {
	a := parse(c.Args, "-b -B --file")
	switch first := a.operand(0); {
	case verb == "config" && first == "set":
		p.settings = p.stored().With(a.operand(1), a.operand(2))
	case verb == "config" && len(a.operands) == 2:
		p.settings = p.stored().With(first, a.operand(1))
	case verb == "remote" && first == "set-head" && !a.has("-a --auto") && !slices.Contains(p.defaults(a.operand(1)), a.operand(2)):
		t.do(rules.Bypass, c) // it changes which branch is taken for the default
	case verb == "worktree" && first == "add":
		dir := c.Path(a.operand(1))
		t.worktrees[dir] = &repo{Dir: p.Dir, branch: cmp.Or(a.value("-b -B"), a.operand(2), filepath.Base(dir))}
		t.do(rules.Edit, c)
	}
}

func (t *trial) tag(p place, c shell.Command) {
	a := parse(c.Args, "-m --message -F --file -u --local-user --sort --format")
	switch {
	case len(a.operands) == 0, a.has("-l --list -n -v --verify --contains --no-contains --merged --no-merged --points-at"):
	case a.has("-d --delete"):
		t.do(rules.Commit, c)
	default:
		p.created = append(p.created, "refs/tags/"+a.operands[0])
		t.do(rules.Release, c)
	}
}

func (t *trial) alias(p place, c shell.Command, name string) {
	if strings.Contains(name, shell.Unknown) && strings.Contains(t.script, "push") {
		t.unreadable("git's verb is a variable")
	}
	text := p.config().Get("alias." + strings.ToLower(name))
	if text == "" {
		return
	}
	// The alias runs with the same options, and cannot call itself.
	defer func(stored git.Config) { p.settings = stored }(p.stored())
	p.settings = p.config().With("alias."+name, "")
	script, isShell := strings.CutPrefix(text, "!")
	if !isShell {
		script = "git " + text
	}
	if len(c.Args) > 0 {
		script += ` "$@"`
	}
	c.Runs(script, c.Dir, c.Args...)
}
