package guard

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/rules"
	"fulcrum/rules/shell"
)

// otherBranch stands for a branch of which all that is known is that it is not the default.
const otherBranch = "other/" + shell.Unknown

// A repo is a working tree as the script has left it so far.
type repo struct {
	git.Dir
	branch   string   // shell.Unknown also if HEAD is detached
	left     string   // the branch that the script last moved from
	created  []string // refs
	settings git.Config
	loaded   bool
}

// A place is a repo as one command sees it.
type place struct {
	*repo
	dir       string
	overrides git.Config
}

func (t *trial) place(dir string) place {
	for worktree, r := range t.worktrees {
		if isUnder(worktree, dir) {
			return place{repo: r, dir: dir}
		}
	}
	if !files.Exists(dir) {
		return place{repo: t.open(git.Dir(dir)), dir: dir}
	}
	return place{repo: t.open(git.FindDir(dir)), dir: dir}
}

func (t *trial) open(dir git.Dir) *repo {
	if t.repos[dir] == nil {
		t.repos[dir] = &repo{Dir: dir, branch: cmp.Or(dir.Branch(), shell.Unknown)}
	}
	return t.repos[dir]
}

func (r *repo) stored() git.Config {
	if !r.loaded {
		r.settings, r.loaded = r.Config(), true
	}
	return r.settings
}

func (p place) config() git.Config { return append(slices.Clip(p.stored()), p.overrides...) }

func (r *repo) has(ref string) bool { return slices.Contains(r.created, ref) || r.Has(ref) }

// defaults returns the default branch of a remote, or the usual names if git has not noted it.
func (p place) defaults(remote string) []string {
	if name := p.DefaultBranch(remote); name != "" {
		return []string{name}
	}
	if remote != "origin" {
		return p.defaults("origin")
	}
	return []string{"main", "master", "trunk", cmp.Or(p.config().Get("init.defaultbranch"), "main")}
}

// isDefault takes a name that may be a pattern or partly unknown.
func (p place) isDefault(remote, branch string) bool {
	pattern := strings.ReplaceAll(branch, shell.Unknown, "*")
	return strings.Trim(pattern, "*") == "" || slices.ContainsFunc(p.defaults(remote), func(name string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

// on returns an act on a remote's branch.
func (p place) on(action rules.Action, remote, branch string) rules.Act {
	act := rules.Act{
		Action: action, Target: branch, Dir: p.dir, Repo: p.Common(),
		Default: p.isDefault(remote, branch), Current: branch == p.branch && branch != shell.Unknown,
	}
	if strings.Contains(branch, "*") {
		act.Target = ""
	}
	if act.Default && action == rules.Push {
		act.Action = rules.PushDefault
	}
	return act
}

// checkout follows a change of branch.
func (p place) checkout(verb string, a args) {
	name, from := a.operand(0), p.branch
	switch created := a.value("-b -B -c -C --create --force-create --orphan"); {
	case created == shell.Unknown:
		p.branch = otherBranch
	case created != "":
		p.branch, p.created = created, append(p.created, "refs/heads/"+created)
	case name == "", len(a.operands) > 1, a.has("-- -p --patch"):
	case in(name, "- @{-1}"):
		p.branch = cmp.Or(p.left, shell.Unknown)
	case strings.HasPrefix(name, "@{"), a.has("--detach -d"):
		p.branch = shell.Unknown
	case a.has("-t --track"):
		_, p.branch, _ = strings.Cut(name, "/")
	case name != shell.Head && (verb == "switch" || p.has("refs/heads/"+name) || p.has("refs/remotes/origin/"+name) || p.isDefault("origin", name)):
		p.branch = name // anything else is a file
	}
	if p.branch != from {
		p.left = from
	}
}
