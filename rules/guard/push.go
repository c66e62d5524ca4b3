package guard

import (
	"cmp"
	"strings"

	"fulcrum/rules"
	"fulcrum/rules/shell"
)

// A push is one `git push`.
type push struct {
	place
	remote                      string
	force, lease, delete, prune bool
}

func (t *trial) push(at place, words []string) {
	a := parse(words, "-o --push-option --repo --receive-pack --exec --recurse-submodules")
	a.spellOut("--force --force-with-lease --delete --mirror --all --branches --tags --follow-tags --prune --dry-run")
	if a.has("-n --dry-run -h --help") && !a.has("--no-dry-run") {
		return
	}
	config, branch := at.config(), "branch."+at.branch
	p := push{
		place:  at,
		remote: cmp.Or(a.operand(0), a.value("--repo"), config.Get(branch+".pushremote"), config.Get("remote.pushdefault"), config.Get(branch+".remote"), "origin"),
		force:  a.has("-f --force"),
		lease:  a.has("--force-with-lease"),
		delete: a.has("-d --delete"),
		prune:  a.has("--prune"),
	}
	if a.has("--tags --follow-tags") {
		t.add(rules.Act{Action: rules.Release, Dir: at.dir})
	}
	refspecs := a.operands[min(1, len(a.operands)):]
	switch {
	case a.has("--mirror") || config.Bool("remote."+p.remote+".mirror"):
		p.force, refspecs = true, []string{"*"}
	case a.has("--all --branches"):
		refspecs = []string{"*"}
	case len(refspecs) == 0 && !a.has("--tags"):
		refspecs = p.implied()
	}
	for i := 0; i < len(refspecs) && t.mayLook(); i++ {
		refspec := refspecs[i]
		if refspec == "tag" && i+1 < len(refspecs) {
			i++
			refspec = "refs/tags/" + refspecs[i]
		}
		t.add(p.act(refspec))
	}
}

// implied returns the refspecs of a push that names none.
func (p push) implied() []string {
	config := p.config()
	if refspecs := config.All("remote." + p.remote + ".push"); len(refspecs) > 0 {
		return refspecs
	}
	upstream := config.Get("branch." + p.branch + ".merge")
	switch mode := config.Get("push.default"); {
	case mode == "matching", mode == shell.Unknown:
		return []string{"*"}
	case mode != "current" && upstream != "" && config.Get("branch."+p.branch+".remote") == p.remote:
		return []string{shell.Head + ":" + upstream}
	}
	return []string{shell.Head}
}

// act returns what pushing one refspec is.
func (p push) act(refspec string) rules.Act {
	refspec, forced := strings.CutPrefix(refspec, "+")
	if refspec == ":" {
		refspec = "*"
	}
	source, destination, explicit := strings.Cut(refspec, ":")
	if !explicit && !p.delete && !in(source, "HEAD @ *") {
		var mappedByForce bool
		destination, mappedByForce = p.mapped(source)
		forced = forced || mappedByForce
	}
	ref := cmp.Or(destination, source)
	act := p.on(rules.Push, p.remote, p.branchOf(ref))
	if !act.Default && !act.Current && (p.isTag(ref) || explicit && !strings.HasPrefix(ref, "refs/") && p.has("refs/tags/"+source)) {
		return rules.Act{Action: rules.Release, Dir: p.dir}
	}
	// The current branch may go by another name on the remote.
	act.Current = act.Current || ref == shell.Head || !act.Default && p.branchOf(source) == p.branch
	switch {
	case p.delete || source == "" || p.prune && strings.Contains(ref, "*"):
		act.Action = rules.Delete
	case forced || p.force || p.lease && act.Default:
		act.Action = rules.Force
	}
	return act
}

// mapped returns where the settings send a branch that is pushed without a destination.
func (p push) mapped(source string) (destination string, forced bool) {
	config, name := p.config(), strings.TrimPrefix(source, "refs/heads/")
	for _, refspec := range config.All("remote." + p.remote + ".push") {
		refspec, forced := strings.CutPrefix(refspec, "+")
		from, to, _ := strings.Cut(refspec, ":")
		prefix, wild := strings.CutSuffix(from, "*")
		if rest, ok := strings.CutPrefix("refs/heads/"+name, prefix); ok && (wild || rest == "") {
			return strings.Replace(to, "*", rest, 1), forced
		}
	}
	if in(config.Get("push.default"), "upstream tracking") {
		return config.Get("branch." + name + ".merge"), false
	}
	return "", false
}

func (p push) branchOf(ref string) string {
	switch name := strings.TrimPrefix(strings.TrimPrefix(ref, "refs/"), "heads/"); name {
	case shell.Head, "@":
		return p.branch
	default:
		return name
	}
}

// isTag takes a version that is no branch for a tag that is yet to be made.
func (p push) isTag(ref string) bool {
	if strings.HasPrefix(strings.TrimPrefix(ref, "refs/"), "tags/") || p.has("refs/tags/"+ref) {
		return true
	}
	number := strings.TrimPrefix(ref, "v")
	rest := strings.TrimLeft(number, "0123456789")
	isVersion := rest != number && (strings.HasPrefix(rest, ".") || rest == "" && number != ref) || ref == "v"+shell.Unknown
	return isVersion && !p.has("refs/heads/"+ref)
}
