package pr

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/github"
)

var shop = &github.Repo{URL: "https://github.com/acme/shop"}

func TestDependencies(t *testing.T) {
	for description, want := range map[string][]int{
		"Depends on #12": {12},
		"**DEPENDS ON:** #1, #2 and PR #3. Fixes #4": {1, 2, 3},
		"_Depends on #1_": {1},
		"Depends on:\r\n- [ ] #1\r\n- [x] #2\r\n\r\nSee #3":                                  {1, 2},
		"Depends on:\n- #1 (the schema)\n- #2 the API":                                       {1, 2},
		"Depends on #1\n\n- #2 is unrelated":                                                 {1},
		"Blocked by #1; depends on #1":                                                       {1},
		"Depends on #1 (the schema) and #2":                                                  {1, 2},
		"Depende do #7 e #8":                                                                 {7, 8},
		"Depends-On: https://github.com/acme/shop/pull/5":                                    {5},
		"Depends on [#5](https://github.com/acme/shop/pull/5), Acme/Shop#6 and other/repo#7": {5, 6},
		"Depends on https://github.com/other/shop/pull/5":                                    nil,
		"It depends on the weather, see #3":                                                  nil,
		"No longer depends on #1, doesn't depend on #2, não depende do #3":                   nil,
		"<!-- e.g. Depends on #1 -->\n> depends on #2\n`depends on #3` ~~depends on #4~~":    nil,
		"```\ndepends on #1\n```":                                                            nil,
		"Depends on #0 and #99999999999999999999":                                            nil,
	} {
		if got := dependencies(description, shop); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", description, got, want)
		}
	}
}

func FuzzDependencies(f *testing.F) {
	f.Add("Depends on #1, acme/shop#2 <!-- and #3 -->\n- #4")
	f.Fuzz(func(t *testing.T, description string) {
		got := dependencies(description, shop)
		if len(got) > maxDependencies || slices.ContainsFunc(got, func(n int) bool { return n < 1 }) {
			t.Errorf("got %v", got)
		}
	})
}

func TestOnlyWhatIsShownGreenIsGreen(t *testing.T) {
	outcome := func(o github.Outcome) func(*facts) { return func(f *facts) { f.Checks[0].Outcome = o } }
	for want, change := range map[string]func(*facts){
		"green ":               func(*facts) {},
		"blocked failing":      outcome(github.Failed),
		"waiting pending":      outcome(github.Pending),
		"blocked no-checks":    outcome(github.Skipped),
		"blocked conflict":     func(f *facts) { f.Mergeable, f.MergeState = "CONFLICTING", "UNKNOWN" },
		"blocked protected":    func(f *facts) { f.MergeState = "A_NEW_STATE" },
		"blocked changes":      func(f *facts) { f.Objectors = []string{"reviewer"} },
		"blocked depends":      func(f *facts) { f.needs = []dependency{{2, github.StateMerged}, {3, github.StateClosed}} },
		"blocked draft review": func(f *facts) { f.Draft, f.ReviewDecision, f.HasQueue = true, "REVIEW_REQUIRED", true },
	} {
		f := facts{now: time.Now(), Pull: &github.Pull{State: github.StateOpen, MergeState: "CLEAN", Checks: []github.Check{{Outcome: github.Passed}}}}
		change(&f)
		r := assess(f)
		var kinds []string
		for _, b := range r.Blockers {
			kinds = append(kinds, string(b.Kind))
		}
		if got := string(r.Status) + " " + strings.Join(kinds, " "); got != want || (r.Next == "") != (r.Status == Green) {
			t.Errorf("got %q with next %q, want %q", got, r.Next, want)
		}
	}
}

func TestABranchNameStaysText(t *testing.T) {
	r := assess(facts{Pull: &github.Pull{Number: 2, State: github.StateOpen, Parent: &github.Parent{State: github.StateMerged, Base: "a;$(id)"}}})
	if want := "gh pr edit 2 --base 'a;$(id)'"; !strings.Contains(r.Next, want) {
		t.Errorf("got %q, want %q", r.Next, want)
	}
}

func TestPausesGrowToALimit(t *testing.T) {
	p := pacer{interval: 10 * time.Second}
	var pauses []time.Duration
	for range 9 {
		pauses = append(pauses, p.next().Truncate(time.Second))
	}
	if got, want := fmt.Sprint(pauses), "[10s 15s 22s 33s 50s 1m15s 1m53s 2m0s 2m0s]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryPlanIsSound(t *testing.T) {
	const n = 12
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		entries, needs := make([]*Entry, n), map[int][]int{}
		for i := range entries {
			e := &Entry{Number: i + 1, held: random.IntN(10) == 0, files: []string{fmt.Sprint(random.IntN(8)), fmt.Sprint(random.IntN(30))}}
			for range random.IntN(3) {
				if other := 1 + random.IntN(n+1); other != e.Number && random.IntN(2) == 0 {
					e.After, needs[e.Number] = append(e.After, Link{Number: other, Kind: Depends}), append(needs[e.Number], other)
				}
			}
			entries[i] = e
		}
		plan := arrange(entries)

		landed := map[int]bool{}
		ready := func(e *Entry) bool {
			return !slices.ContainsFunc(needs[e.Number], func(n int) bool { return !landed[n] })
		}
		for _, wave := range plan.Waves {
			owner := map[string]int{}
			for _, e := range wave {
				for _, file := range e.files {
					if e.held || !ready(e) || owner[file] != 0 && owner[file] != e.Number {
						t.Fatalf("#%d is too early:\n%s", e.Number, plan.Text(false))
					}
					owner[file] = e.Number
				}
			}
			for _, e := range wave {
				landed[e.Number] = true
			}
		}
		if len(landed)+len(plan.Held) != n || slices.ContainsFunc(plan.Held, func(e *Entry) bool { return !e.held && ready(e) }) {
			t.Fatalf("one is lost, or held for nothing:\n%s", plan.Text(false))
		}
		for _, ring := range plan.Cycles {
			for i, number := range ring {
				if !slices.Contains(needs[number], ring[(i+1)%len(ring)]) {
					t.Fatalf("%v is no cycle:\n%s", ring, plan.Text(false))
				}
			}
		}
	}
}

func TestEachCycleIsReportedOnce(t *testing.T) {
	var entries []*Entry
	for i, need := range []int{2, 3, 1, 1, 6, 5} {
		entries = append(entries, &Entry{Number: i + 1, After: []Link{{Number: need}}})
	}
	if got, want := fmt.Sprint(arrange(entries).Cycles), "[[1 2 3] [5 6]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
