package github

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestNumber(t *testing.T) {
	repo := Repo{URL: "https://github.com/acme/shop"}
	for name, want := range map[string]int{
		"12": 12, "#12": 12, "https://github.com/Acme/Shop/pull/12": 12, "https://github.com/acme/shop/pull/12/files#r1": 12,
		"": 0, "0": 0, "-1": 0, "+1": 0, "12x": 0, "99999999999": 0, "https://github.com/acme/shop2/pull/12": 0, "https://github.com/acme/shop/issues/12": 0,
	} {
		if got, err := repo.Number(name); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %d, %v; want %d", name, got, err, want)
		}
	}
}

func TestRateLimitTakesItsTimeFromTheHeaders(t *testing.T) {
	fallback := time.Unix(1, 0)
	for head, want := range map[string]time.Time{
		"HTTP/2.0 403\nX-Ratelimit-Remaining: 0\r\nX-Ratelimit-Reset: 1800000000":  time.Unix(1800000000, 0),
		"HTTP/2.0 403\nX-Ratelimit-Remaining: 14\r\nX-Ratelimit-Reset: 1800000000": fallback,
		"HTTP/2.0 403\nAccess-Control-Expose-Headers: Retry-After: 5":              fallback,
	} {
		limit := RateLimit{fallback}
		if limit.readHeaders(head); !limit.Until.Equal(want) {
			t.Errorf("%q: got %v, want %v", head, limit.Until, want)
		}
	}
}

func TestAnUnreachableServerIsWorthAnotherTry(t *testing.T) {
	err := classify(1, "error connecting to api.github.com\ncheck your internet connection or https://githubstatus.com\n")
	if !errors.Is(err, ErrUnavailable) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %q", err)
	}
}

func TestABranchNameIsNoOutage(t *testing.T) {
	const said = `no pull requests found for branch "fix-timeout-and-rate-limit"`
	if err := classify(1, said); !errors.Is(err, Refusal(said)) {
		t.Errorf("got %q", err)
	}
}

func TestCollect(t *testing.T) {
	run := func(id int64, workflow, conclusion string) (s suiteNode) {
		s.Conclusion, s.WorkflowRun.DatabaseID, s.WorkflowRun.Workflow.ID, s.WorkflowRun.Workflow.Name = conclusion, id, workflow, workflow
		return s
	}
	job := func(id int64, workflow, conclusion string) contextNode {
		return contextNode{Name: "job", Conclusion: conclusion, CheckSuite: run(id, workflow, conclusion)}
	}
	for name, test := range map[string]struct {
		contexts []contextNode
		suites   []suiteNode
		want     string
	}{
		"a later run replaces a cancelled one": {[]contextNode{job(1, "ci", "CANCELLED"), job(2, "ci", "SUCCESS")}, []suiteNode{run(1, "ci", "CANCELLED")}, "ci / job success;"},
		"a skipped run hides no failure":       {[]contextNode{job(1, "ci", "FAILURE"), job(2, "ci", "SKIPPED")}, nil, "ci / job failure;ci / job skipped;"},
		"nor does another workflow":            {[]contextNode{job(1, "ci", "FAILURE"), job(2, "lint", "SUCCESS")}, nil, "ci / job failure;lint / job success;"},
		"a run between two jobs":               {[]contextNode{job(1, "ci", "SUCCESS")}, []suiteNode{run(1, "ci", "")}, "ci / job success;ci pending;"},
		"a run that could not start":           {nil, []suiteNode{run(1, "ci", "STARTUP_FAILURE")}, "ci startup_failure;"},
		"an idle app":                          {nil, []suiteNode{{}}, ""},
	} {
		var got strings.Builder
		for _, check := range collect(test.contexts, test.suites) {
			fmt.Fprintf(&got, "%s %s;", check.Name, check.Conclusion)
		}
		if got.String() != test.want {
			t.Errorf("%s: got %q, want %q", name, &got, test.want)
		}
	}
	if got := (suiteNode{}).check("A_NEW_CONCLUSION").Outcome; got != Failed {
		t.Errorf("an unknown conclusion is %v", got)
	}
}

const jobLog = `2026-03-02T10:11:12.1234567Z ##[group]Run make lint
2026-03-02T10:11:12.1234567Z ##[endgroup]
2026-03-02T10:11:12.1234567Z no error found
2026-03-02T10:11:13.1234567Z ##[group]Run make test
2026-03-02T10:11:13.1234567Z shell: /usr/bin/bash -e {0}
2026-03-02T10:11:13.1234567Z ##[endgroup]
2026-03-02T10:11:14.1234567Z got 3, want 4
2026-03-02T10:11:14.1234567Z ##[error]Process completed with exit code 2.
2026-03-02T10:11:15.1234567Z ##[group]Run actions/upload-artifact@v4
2026-03-02T10:11:15.1234567Z ##[endgroup]
2026-03-02T10:11:15.1234567Z uploaded
2026-03-02T10:11:16.1234567Z Post job cleanup.
`

func TestFailedSteps(t *testing.T) {
	for log, want := range map[string]string{jobLog: "got 3, want 4\nerror: Process completed with exit code 2.\n", "no marks\n": "no marks\n"} {
		if got := failedSteps(log); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzFailedSteps(f *testing.F) {
	f.Add(jobLog)
	f.Fuzz(func(t *testing.T, log string) {
		if got := failedSteps(log); len(got) > len(log) {
			t.Errorf("%q grew to %q", log, got)
		}
	})
}

func TestALongLogKeepsItsEnd(t *testing.T) {
	var log tail
	for range 5 {
		_, _ = log.Write(make([]byte, logLimit/2))
	}
	if fmt.Fprint(&log, "the end"); len(log) < logLimit || len(log) > 2*logLimit || string(log[len(log)-7:]) != "the end" {
		t.Errorf("it holds %d bytes", len(log))
	}
}
