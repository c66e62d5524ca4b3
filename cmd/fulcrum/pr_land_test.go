//go:build hosts

package main

import "testing"

func release() []*pull {
	return []*pull{
		{Number: 1, Checks: passing(), Files: []string{"go.mod"}},
		{Number: 2, Checks: passing(), Files: []string{"b.go"}, Base: "topic-1"},
		{Number: 3, Checks: passing(), Files: []string{"docs/c.md"}},
		{Number: 4, Checks: passing(), Files: []string{"go.mod"}},
		{Number: 5, Checks: passing(), Files: []string{"e.go"}, Body: "Depends on #2"},
		{Number: 6, Checks: passing(), Draft: true},
		{Number: 7, Checks: passing(), Fork: true},
		{Number: 8, Checks: passing(), Body: "depends on #7"},
	}
}

func TestPRLandPlansAndMergesOnlyWhenAskedAndAllowed(t *testing.T) {
	withEachGH(t, func(c *clone) {
		c.with("L4", release()...).pr(0, "land").says(
			"wave 1 #1 green", "#3", "wave 2 #2 green", "stacked on #1", "#4", "shares go.mod with #1", "wave 3 #5", "depends on #2",
			"held #6", "a draft", "#7", "from a fork", "#8", "does not land #7", "Nothing was merged",
		).wrote("")
		c.pr(0, "land --merge").says("#1 merged", "#5 merged").wrote(
			"squash 1 into main; squash 3 into main; retarget 2 to main; squash 2 into main; squash 4 into main; squash 5 into main")

		c.with("L2", release()...).pr(1, "land 1 --merge").says("wave 1 #1", "merging needs L3").wrote("")
		c.with("L3", release()...).pr(1, "land 3 4 --merge").says("does not grant go.mod", "stopped at #4, with 1 merged").wrote("squash 3 into main")
		c.with("L4", release()...).pr(1, "land 5 --merge").says("#5 was not merged: this plan does not land #2").wrote("")
		c.with("L4").pr(0, "land --json").says(`"waves": []`)
	})
}

func TestPRLandReportsACycle(t *testing.T) {
	withEachGH(t, func(c *clone) {
		c.with("L4", &pull{Number: 1, Body: "Depends on #2"}, &pull{Number: 2, Base: "topic-1"}, &pull{Number: 3, Checks: passing()})
		c.pr(1, "land").says("wave 1 #3", "cycle: #1 -> #2 -> #1")
		c.pr(1, "land --merge").says("break the cycle").wrote("")
		c.pr(1, "shepherd 1 2").says("#2 blocked", "#1 blocked").wrote("")
	})
}

func TestPRLandStopsOnRed(t *testing.T) {
	withEachGH(t, func(c *clone) {
		pulls := release()
		pulls[2].Checks = failing()
		c.with("L4", pulls...).pr(1, "land 1 3 4 --merge").says("#3 blocked", "| boom", "stopped at #3").wrote("squash 1 into main")

		c.serve("L4", &fakeGitHub{Pulls: release(), Main: failing()}).pr(1, "land 1 4 --merge").says("main is red").wrote("squash 1 into main")
	})
}

func TestPRLandWaitsForWhatPasses(t *testing.T) {
	withEachGH(t, func(c *clone) {
		c.serve("L4", &fakeGitHub{Pulls: release(), Strict: true}).pr(0, "land 1 3 --merge").wrote("squash 1 into main; update 3; squash 3 into main")

		pulls := release()
		for _, p := range pulls {
			p.OnRead = at(3, func(p *pull) { p.State = "MERGED" })
		}
		c.serve("L4", &fakeGitHub{Pulls: pulls, MergeQueue: true}).pr(0, "land 1 4 --merge").says("#1 merged", "#4 merged").wrote("enqueue 1; enqueue 4")
	})
}

func TestPRLandReadsEveryPage(t *testing.T) {
	drafts := func(n int) (pulls []*pull) {
		for i := range n {
			pulls = append(pulls, &pull{Number: i + 1, Draft: true})
		}
		return pulls
	}
	withEachGH(t, func(c *clone) {
		c.with("L2", drafts(101)...).pr(0, "land").says("#1 ", "#101 ")
		c.with("L2", drafts(501)...).pr(1, "land").onlyError("over the limit of 500")
	})
}
