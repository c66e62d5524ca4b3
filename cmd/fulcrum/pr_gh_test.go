//go:build hosts

package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/github/githubtest"
)

func TestPRExplainsWhyGHCannotHelp(t *testing.T) {
	withEachGH(t, func(c *clone) {
		c.with("L2", &pull{Number: 2, Checks: passing()})
		c.pr(1, "shepherd").onlyError(`no pull requests found for branch "topic-1": name a pull request`)
		c.pr(1, "shepherd 9").onlyError("no such pull request: #9")
		c.pr(1, "land main").onlyError(`"main" is not a pull request`)
		c.pr(1, "shepherd https://github.com/other/repo/pull/2").onlyError("run this in a clone of its repository")

		c.env = append(c.env, "GH_FORCE_TTY=80", "CLICOLOR_FORCE=1", "GH_DEBUG=api", "GH_REPO=other/repo")
		c.pr(0, "shepherd 2").says("#2 green")

		for _, token := range []string{"expired", ""} {
			c.env = append(c.env, "GH_TOKEN="+token)
			c.pr(1, "shepherd 2 --watch").onlyError("gh is not logged in: run `gh auth login`")
		}
		c.git("remote", "remove", "origin")
		c.with("L2").pr(1, "land").onlyError("not a clone of a GitHub repository")
	})
}

// limitUntil refuses requests that hold mark, the first time and then until
// reset, which is two seconds later. It counts those that come too early.
func limitUntil(mark string, refuse func(http.ResponseWriter, time.Time)) (server *fakeGitHub, early *int) {
	var reset time.Time
	early = new(int)
	return &fakeGitHub{Pulls: []*pull{{Number: 1, Checks: passing()}}, Intercept: func(w http.ResponseWriter, path, body string) bool {
		switch {
		case path == "/rate_limit":
			githubtest.Reply(w, http.StatusOK, map[string]any{"resources": map[string]any{"graphql": map[string]any{"remaining": 0, "reset": reset.Unix()}}})
			return true
		case reset.IsZero() && strings.Contains(body, mark):
			reset = time.Now().Truncate(time.Second).Add(2 * time.Second)
		case time.Now().Before(reset):
			*early++
		default:
			return false
		}
		refuse(w, reset)
		return true
	}}, early
}

func TestPRRespectsRateLimits(t *testing.T) {
	primary := func(w http.ResponseWriter, reset time.Time) {
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset", fmt.Sprint(reset.Unix()))
		githubtest.Reply(w, http.StatusOK, map[string]any{"errors": []any{map[string]string{"type": "RATE_LIMITED", "message": "API rate limit exceeded for user ID 1."}}})
	}
	secondary := func(w http.ResponseWriter, _ time.Time) {
		w.Header().Set("Retry-After", "2")
		githubtest.Reply(w, http.StatusForbidden, map[string]string{"message": "You have exceeded a secondary rate limit."})
	}
	withEachGH(t, func(c *clone) {
		server, _ := limitUntil("pullRequest", primary)
		c.serve("L4", server).pr(1, "shepherd 1").onlyError("rate limit is spent: try again after")

		for mark, refuse := range map[string]func(http.ResponseWriter, time.Time){"nameWithOwner": primary, "pullRequest": primary, "mergePullRequest": secondary} {
			server, early := limitUntil(mark, refuse)
			c.serve("L4", server).pr(0, "shepherd 1 --watch").wrote("squash 1 into main")
			if *early > 0 {
				c.t.Errorf("%d requests came before the limit on %s ended", *early, mark)
			}
		}
	})
}

func TestPRRidesOutAnOutageAndReportsARefusal(t *testing.T) {
	refusing := func(mark string, times, status int, message string) *fakeGitHub {
		return &fakeGitHub{Pulls: []*pull{{Number: 1, Checks: passing()}, {Number: 2, Checks: failing()}}, Intercept: func(w http.ResponseWriter, path, body string) bool {
			if times == 0 || !strings.Contains(path+body, mark) {
				return false
			}
			times--
			githubtest.Reply(w, status, map[string]string{"message": message})
			return true
		}}
	}
	withEachGH(t, func(c *clone) {
		c.serve("L4", refusing("pullRequest", 2, 502, "Server Error")).pr(0, "shepherd 1 --watch").wrote("squash 1 into main")
		c.serve("L4", refusing("pullRequest", 99, 502, "Server Error")).pr(1, "shepherd 1 --watch").onlyError("GitHub did not answer")
		c.serve("L4", refusing("mergePullRequest", 99, 403, "Resource not accessible by integration"))
		c.pr(1, "shepherd 1 --watch").says("#1 blocked", "GitHub said: Resource not accessible").wrote("")
		c.serve("L1", refusing("/logs", 99, 410, "Gone")).pr(1, "shepherd 2").says("#2 blocked", "(no log: Gone")
	})
}
