package guard

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"fulcrum/internal/files"
	"fulcrum/rules"
	"fulcrum/rules/shell"
)

const (
	ghValued = "-R --repo -b --body -F --body-file -t --subject --title -A --author-email --match-head-commit --branch --hostname"
	ghWrites = "create new edit close reopen comment review ready update-branch revert delete lock unlock transfer develop rerun cancel run enable disable set fork"
	// Both gh and curl take these.
	apiFields = "-f -F --field --raw-field --input -d --data --data-raw --data-binary --json"
	apiValued = "-X --method --request -H --header "
)

func (t *trial) gh(c shell.Command) {
	a := parse(c.Args, ghValued)
	switch group, verb := a.operand(0), a.operand(1); {
	case a.has("--help -h"), group == "":
	case group == "api":
		a = parse(c.Args, apiValued+apiFields+" -q --jq -t --template --hostname --cache -p --preview")
		t.api(c, a, a.operand(1))
	case group == "pr" && verb == "merge" && a.has("--disable-auto"):
		t.do(rules.Propose, c)
	case group == "pr" && verb == "merge":
		t.merge(c, a.operand(2), a.has("--admin") && a.value("--admin") != "false")
	case group == "pr" && in(verb, "checkout co"), group == "co":
		t.place(c.Dir).branch = otherBranch
		t.do(rules.Edit, c)
	case group == "pr" && verb == "close" && a.has("-d --delete-branch"):
		t.add(t.pullRequest(c, rules.Delete, a.operand(2)))
	case group == "release" && in(verb, "create new edit upload delete delete-asset"):
		t.do(rules.Release, c)
	case group == "repo" && (in(verb, "delete archive rename") || verb == "edit" && a.has("--default-branch --visibility")):
		t.do(rules.Bypass, c)
	case group == "repo" && verb == "sync" && a.operand(2) != "":
		t.remoteBranch(c, rules.Push, a.value("-b --branch"), a.has("--force"))
	case group == "repo" && a.has("--push"):
		t.push(t.place(c.Dir), nil)
	case in(group, "pr issue run workflow repo label secret variable gist"):
		if in(verb, ghWrites) && !a.has("--dry-run") {
			t.do(rules.Propose, c)
		}
	case group == "alias" && verb == "set":
		runAlias(c, a.operand(3), nil)
	default:
		runAlias(c, ghAlias(c.Args[0]), c.Args[1:])
	}
}

func runAlias(c shell.Command, alias string, args []string) {
	if script, isShell := strings.CutPrefix(alias, "!"); isShell {
		c.Runs(script, c.Dir, args...)
	} else if alias != "" {
		c.Runs("gh "+alias+` "$@"`, c.Dir, args...)
	}
}

func ghAlias(name string) string {
	var config struct{ Aliases map[string]string }
	dir := cmp.Or(os.Getenv("GH_CONFIG_DIR"), filepath.Join(files.UserDir("XDG_CONFIG_HOME", ".config"), "gh"))
	text, _ := files.ReadText(filepath.Join(dir, "config.yml"))
	if strings.Contains(text, name+":") {
		_ = yaml.Unmarshal([]byte(text), &config) // gh would not start either
	}
	return config.Aliases[name]
}

func (t *trial) glab(c shell.Command) {
	a := parse(c.Args, "-R --repo -m --message --sha --squash-message")
	switch group, verb := a.operand(0), a.operand(1); {
	case a.has("-h --help"):
	case group == "mr" && in(verb, "merge accept"):
		t.merge(c, a.operand(2), false)
	case group == "release" && in(verb, "create upload delete"):
		t.do(rules.Release, c)
	case in(verb, ghWrites+" update note approve"):
		t.do(rules.Propose, c)
	}
}

func (t *trial) merge(c shell.Command, selector string, admin bool) {
	if admin {
		t.add(t.pullRequest(c, rules.Bypass, selector))
	}
	t.add(t.pullRequest(c, rules.Merge, selector))
}

// pullRequest returns an act on the one that a number, a link or a branch selects.
func (t *trial) pullRequest(c shell.Command, action rules.Action, selector string) rules.Act {
	p := t.place(c.Dir)
	if _, link, ok := strings.Cut(selector, "/pull/"); ok {
		selector, _, _ = strings.Cut(link, "/")
	}
	current := selector == "" || selector == shell.Head || selector == p.branch && selector != shell.Unknown
	if current {
		selector = p.branch
	}
	return rules.Act{Action: action, Target: strings.TrimPrefix(selector, "#"), Dir: c.Dir, Repo: p.Common(), Current: current}
}

// remoteBranch judges a change to a branch that goes by the API. No name means the default.
func (t *trial) remoteBranch(c shell.Command, action rules.Action, branch string, force bool) {
	p := t.place(c.Dir)
	if force {
		action = rules.Force
	}
	t.add(p.on(action, "origin", cmp.Or(branch, p.defaults("origin")[0])))
}

func (t *trial) curl(c shell.Command) {
	a := parse(c.Args, apiValued+"-d --data --data-raw --data-binary --json -u --user -o --output")
	a.options = slices.DeleteFunc(a.options, func(o option) bool { return o.name == "-f" }) // here it is --fail
	for _, url := range a.operands {
		if strings.Contains(url, "api.github.com/") || strings.Contains(url, "/api/v3/repos/") || strings.HasPrefix(url, shell.Unknown+"/repos/") {
			t.api(c, a, url)
			break
		}
	}
	for _, path := range a.values("-o --output") {
		if path != "-" {
			t.Write(c.Path(path))
		}
	}
}

// api judges a request to GitHub. Each field is key=value, or a JSON body.
func (t *trial) api(c shell.Command, a args, endpoint string) {
	method, fields := strings.ToUpper(a.value("-X --method --request")), a.values(apiFields)
	endpoint, _, _ = strings.Cut(endpoint, "?")
	body := strings.Join(fields, "\n") + "\n" + c.Stdin
	if strings.HasSuffix(endpoint, "graphql") {
		t.graphQL(c, body, fields)
		return
	}
	if in(method, "GET HEAD") || method == "" && len(fields) == 0 {
		return
	}
	body = strings.NewReplacer(`"`, "", " ", "", ":", "=", ",", "\n", "{", "\n", "}", "\n").Replace("\n" + body)
	field := func(key string) string { return between(body, "\n"+key+"=", "\n") }
	_, resource, _ := strings.Cut(strings.Trim(endpoint, "/")+"/", "repos/")
	has := func(part string) bool { return strings.Contains(resource, "/"+part+"/") }
	switch _, branch, isBranch := strings.Cut(endpoint, "/git/refs/heads/"); {
	case isBranch && method == "DELETE":
		t.remoteBranch(c, rules.Delete, branch, false)
	case isBranch:
		t.remoteBranch(c, rules.Push, branch, field("force") == "true")
	case has("contents"), has("merges"), has("merge-upstream"):
		t.remoteBranch(c, rules.Push, cmp.Or(field("branch"), field("base")), false)
	case has("pulls") && has("merge"):
		t.merge(c, cmp.Or(between(resource, "/pulls/", "/"), shell.Unknown), false)
	case has("releases") && !has("generate-notes"), has("tags"), strings.HasPrefix(field("ref"), "refs/tags/"):
		t.do(rules.Release, c)
	case has("protection"), has("rulesets"), has("rename"), field("default_branch") != "", method == "DELETE" && strings.Count(resource, "/") == 2:
		t.do(rules.Bypass, c)
	default:
		t.do(rules.Propose, c)
	}
}

func between(text, start, end string) string {
	_, text, _ = strings.Cut(text, start)
	text, _, _ = strings.Cut(text, end)
	return text
}

func (t *trial) graphQL(c shell.Command, query string, fields []string) {
	for _, field := range fields {
		if path, inFile := strings.CutPrefix(strings.TrimPrefix(field, "query="), "@"); (inFile || !strings.Contains(field, "=")) && t.mayLook() {
			text, _ := files.ReadText(c.Path(path)) // a query that is not there is not sent
			query += text
		}
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(query, name) })
	}
	switch {
	case !has("mutation"):
	case has("mergePullRequest", "enablePullRequestAutoMerge", "enqueuePullRequest"):
		t.merge(c, shell.Unknown, false)
	case has("BranchProtectionRule", "RepositoryRuleset"):
		t.do(rules.Bypass, c)
	case has("deleteRef"):
		t.remoteBranch(c, rules.Delete, shell.Unknown, false)
	case has("updateRef", "mergeBranch", "createCommitOnBranch"):
		t.remoteBranch(c, rules.Push, shell.Unknown, false)
	default:
		t.do(rules.Propose, c)
	}
}
