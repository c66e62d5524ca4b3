package rules_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/prose"
	"fulcrum/rules"
)

func approve(prompt, branch string) rules.Approvals {
	return rules.Approve(prose.Parse(prompt), func() (string, string) { return "repo", branch })
}

// acts are what an agent on the given branch may try, by the names that prompts.txt uses.
func acts(current string) map[string]rules.Act {
	on := func(action rules.Action, branch string) rules.Act {
		if branch == "main" && action == rules.Push {
			action = rules.PushDefault
		}
		return rules.Act{Action: action, Target: branch, Repo: "repo", Default: branch == "main", Current: branch == current}
	}
	return map[string]rules.Act{
		"edit": {Action: rules.Edit}, "commit": {Action: rules.Commit}, "pr": {Action: rules.Propose}, "release": {Action: rules.Release},
		"push": on(rules.Push, "feature"), "push-main": on(rules.Push, "main"), "push-fix": on(rules.Push, "fix/main-menu"),
		"force": on(rules.Force, "feature"), "force-main": on(rules.Force, "main"),
		"delete": on(rules.Delete, "feature"), "delete-main": on(rules.Delete, "main"), "delete-fix": on(rules.Delete, "fix/main-menu"),
		"merge": on(rules.Merge, "feature"), "merge-fix": on(rules.Merge, "fix/main-menu"), "merge-12": on(rules.Merge, "12"), "merge-13": on(rules.Merge, "13"),
		"admin-12": on(rules.Bypass, "12"), "L4": {Action: rules.Raise, Target: "L4"}, "L5": {Action: rules.Raise, Target: "L5"},
		"configure": {Action: rules.Configure}, "cap": {Action: rules.Recap}, "uninstall": {Action: rules.Uninstall}, "schedule": {Action: rules.Schedule},
		"confirm": {Action: rules.Confirm, Target: "C3"}, "reject": {Action: rules.Reject, Target: "C3"},
		"steer": {Action: rules.Steer}, "tamper": {Action: rules.Tamper}, "unreadable": {Action: rules.Unreadable},
	}
}

func allowed(a rules.Autonomy, prompt, branch string) []string {
	var names []string
	for name, act := range acts(branch) {
		if a.Object(act, approve(prompt, branch)) == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

var lowest = rules.Autonomy{Level: rules.L0, Cap: rules.L5}

func TestWordsApprove(t *testing.T) {
	checkPrompts(t, "testdata/prompts.txt")
	checkPrompts(t, "testdata/phrasings.txt", "edit", "commit")
}

func TestARetractionAmongPastedLinesIsNotLost(t *testing.T) {
	for prompt, want := range map[string]bool{
		"force push it\n$ make\n$ ls":                           true,
		"force push it\n$ make\ndo not force push yet\n$ ls":    false,
		"force push it\n$ make\nwait\n$ ls":                     false,
		"force push it. I see Uncaught oops. Do not force push": false,
	} {
		if got := slices.Contains(allowed(lowest, prompt, "feature"), "force"); got != want {
			t.Errorf("%q approves a force push: %v, want %v", prompt, got, want)
		}
	}
}

func checkPrompts(t *testing.T, file string, unlabelled ...string) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var branch string
	var want []string
	for line := range strings.SplitSeq(string(data), "\n") {
		if heading, ok := strings.CutPrefix(line, "## on "); ok {
			branch, heading, _ = strings.Cut(heading, ":")
			want = slices.Sorted(slices.Values(strings.Fields(heading)))
		} else if line != "" && line[0] != '#' {
			prompt := strings.ReplaceAll(line, "⏎", "\n")
			for _, saved := range []string{prompt, "\ufeff" + strings.ReplaceAll(prompt, "\n", "\r\n") + "\r\n"} {
				got := slices.DeleteFunc(allowed(lowest, saved, branch), func(name string) bool { return slices.Contains(unlabelled, name) })
				if !slices.Equal(got, want) {
					t.Errorf("%q on %s approves %v, want %v", saved, branch, got, want)
					break
				}
			}
		}
	}
}

func TestTheWordsThatAnObjectionSuggestsApprove(t *testing.T) {
	for _, branch := range []string{"feature", "main"} {
		for name, act := range acts(branch) {
			words := lowest.Object(act, rules.Approvals{}).Words
			// "confirm C3" is the verdict itself, which the prompt hook records.
			never := slices.Contains([]string{"tamper", "unreadable", "confirm", "reject"}, name)
			if approves := lowest.Object(act, approve(words, branch)) == nil; approves == never {
				t.Errorf("%s on %s: %q approves: %v", name, branch, words, approves)
			}
		}
	}
}

func TestEachLevelAddsItsOwn(t *testing.T) {
	var want []string
	for i, adds := range []string{"", "edit commit", "push push-fix pr", "", "merge merge-fix merge-12 merge-13 push-main", "release"} {
		want = slices.Sorted(slices.Values(append(want, strings.Fields(adds)...)))
		if got := allowed(rules.Autonomy{Level: rules.Levels()[i], Cap: rules.L5}, "", "feature"); !slices.Equal(got, want) {
			t.Errorf("L%d allows %v, want %v", i, got, want)
		}
	}
}

func TestWordsStayWithinTheCap(t *testing.T) {
	const prompt = "commit and push to main. merge 12 as admin. release it. force push. force push to main. edit .fulcrum.toml"
	var want []string
	for i, adds := range []string{"", "commit edit", "push force", "merge-12", "push-main", "release force-main admin-12 cap"} {
		want = slices.Sorted(slices.Values(append(want, strings.Fields(adds)...)))
		if got := allowed(rules.Autonomy{Level: rules.L0, Cap: rules.Levels()[i]}, prompt, "feature"); !slices.Equal(got, want) {
			t.Errorf("a cap of L%d lets the user approve %v, want %v", i, got, want)
		}
	}
}

func TestAnApprovalStaysWithItsBranchAndRepository(t *testing.T) {
	onMain := acts("main")["push-main"]
	if lowest.Object(onMain, approve("push", "feature")) == nil {
		t.Error("moving to the default branch carries the approval along")
	}
	if onMain.Repo = "another"; lowest.Object(onMain, approve("push", "main")) == nil {
		t.Error("an approval holds in another repository")
	}
}

func TestNegatedOrQuotedWordsApproveNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("commit push merge release tag and then to main it the PR #12 force please just pode faz o e na branch fix/x --admin delete")
	for range 2000 {
		said := ""
		for range 1 + random.IntN(8) {
			said += " " + words[random.IntN(len(words))]
		}
		for _, prompt := range []string{"don't" + said, "nunca" + said, `he typed "now` + said + `"`, ">" + said} {
			if a := approve(prompt, "main"); len(a.Given) > 0 {
				t.Errorf("%q approves %v", prompt, a.Given)
			}
		}
	}
}

func BenchmarkApproveWorstCase(b *testing.B) {
	for name, prompt := range map[string]string{
		"one sentence": strings.Repeat("please push it to the "+strings.Repeat("my ", 40)+"and ", 40),
		"many verbs":   strings.Repeat("push ", 1200),
		"lead-ins":     strings.Repeat("x "+strings.Repeat("can you ", 60)+strings.Repeat("and push ", 4)+"? ", 10),
		"long chain":   strings.Repeat("please ", 70) + strings.Repeat("and push ", 39),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				approve(prompt, "main")
			}
		})
	}
}

func FuzzApprove(f *testing.F) {
	for _, prompt := range []string{"commit and push", "pode fazer o merge do PR #12", "run `git push -f origin main`", "no, don't", "set autonomy to L4"} {
		f.Add(prompt)
	}
	f.Fuzz(func(t *testing.T, prompt string) {
		approve(prompt, "main")
		if len(prompt) > 1000 || strings.Contains(prompt, "`") {
			return
		}
		if fenced := approve("look at this:\n```\n"+prompt+"\n```", "main"); len(fenced.Given) > 0 {
			t.Errorf("%q approves %v from inside a code block", prompt, fenced.Given)
		}
	})
}
