//go:build hosts

package githubtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func (s *Server) root() object {
	return object{
		"repository":       s.repository(),
		"mergePullRequest": s.mutation(s.merge),
		"enqueuePullRequest": s.mutation(func(p *Pull, _ object) error {
			p.Queued = true
			s.wrote("enqueue %d", p.Number)
			return nil
		}),
		"updatePullRequestBranch": s.mutation(func(p *Pull, _ object) error {
			p.Pushes, p.MergeState = p.Pushes+1, ""
			s.wrote("update %d", p.Number)
			return nil
		}),
		"updatePullRequest": s.mutation(func(p *Pull, input object) error {
			p.Base = fmt.Sprint(input["baseRefName"])
			s.wrote("retarget %d to %s", p.Number, p.Base)
			return nil
		}),
	}
}

func (s *Server) mutation(change func(*Pull, object) error) resolver {
	return func(args object) any {
		input, _ := args["input"].(object)
		p := s.pull(number(input["pullRequestId"]))
		if s.Stacks {
			return errors.New("this pull request is part of a stack and must be merged using the asynchronous merge REST API")
		}
		if head, pinned := input["expectedHeadOid"]; pinned && head != p.Head() {
			return errors.New("Head branch was modified. Review and try the merge again.") //nolint:revive,staticcheck // GitHub's words
		}
		if err := change(p, input); err != nil {
			return err
		}
		return object{"clientMutationId": nil}
	}
}

// merge lets anything through but a queue, as GitHub does for an administrator.
func (s *Server) merge(p *Pull, input object) error {
	if s.MergeQueue {
		return errors.New("changes must be made through the merge queue")
	}
	s.land(p, strings.ToLower(fmt.Sprint(input["mergeMethod"])))
	return nil
}

func (s *Server) land(p *Pull, method string) {
	p.State = "MERGED"
	s.wrote("%s %d into %s", method, p.Number, p.Base)
	for _, other := range s.Pulls {
		if s.Strict && other.State == "OPEN" {
			other.MergeState = "BEHIND"
		}
	}
}

func (s *Server) repository() object {
	return object{
		"id": "R", "name": "shop", "owner": object{"id": "O", "login": "acme"}, "nameWithOwner": "acme/shop", "url": URL,
		"viewerDefaultMergeMethod": "SQUASH", "defaultBranchRef": object{"name": "main"},
		"ref": object{"target": commit(&Pull{Number: 999, Checks: s.Main})},
		"object": func(args object) any {
			return commit(s.Pulls[slices.IndexFunc(s.Pulls, func(p *Pull) bool { return p.Head() == args["oid"] })])
		},
		"pullRequest": func(args object) any {
			if p := s.pull(number(args["number"])); p != nil {
				return s.pullRequest(p)
			}
			return fmt.Errorf("Could not resolve to a PullRequest with the number of %v.", args["number"]) //nolint:revive,staticcheck // GitHub's words
		},
		"pullRequests": func(args object) any { return s.pullRequests(args["headRefName"], args) },
	}
}

func (s *Server) pullRequests(branch any, args object) any {
	var nodes []object
	for _, p := range s.Pulls {
		if (branch == nil || branch == p.Branch()) && (args["states"] == nil || strings.Contains(fmt.Sprint(args["states"]), p.State)) {
			nodes = append(nodes, s.pullRequest(p))
		}
	}
	return connection(nodes)(args)
}

func (s *Server) pullRequest(p *Pull) object {
	var threads, reviews, timeline []object
	for i, thread := range p.Threads {
		comment := object{"author": object{"login": "reviewer"}, "body": thread.Text}
		threads = append(threads, object{"isResolved": thread.Resolved, "path": "cart.go", "line": i + 1, "comments": connection([]object{comment})})
	}
	if p.Review == "CHANGES_REQUESTED" {
		reviews = append(reviews, object{"state": p.Review, "author": object{"login": "reviewer"}})
	}
	if p.Dequeued != "" {
		timeline = append(timeline, object{"__typename": "RemovedFromMergeQueueEvent", "reason": p.Dequeued})
	}
	base := s.ref(p.Base)
	return object{
		"id": fmt.Sprint(p.Number), "number": p.Number, "title": p.Title, "body": p.Body, "url": fmt.Sprint(URL, "/pull/", p.Number),
		"state": p.State, "updatedAt": p.Updated, "isDraft": p.Draft, "isCrossRepository": p.Fork, "changedFiles": len(p.Files),
		"baseRefName": p.Base, "baseRefOid": "base", "baseRef": base, "headRefName": p.Branch(), "headRefOid": p.Head(),
		"headRepositoryOwner": object{"id": "O", "login": "acme"},
		"mergeable":           cmp.Or(map[string]string{"DIRTY": "CONFLICTING", "UNKNOWN": "UNKNOWN"}[p.MergeState], "MERGEABLE"),
		"mergeStateStatus":    cmp.Or(p.MergeState, "CLEAN"), "reviewDecision": orNull(p.Review),
		"isMergeQueueEnabled": s.MergeQueue, "isInMergeQueue": p.Queued,
		"reviewThreads": connection(threads), "latestOpinionatedReviews": connection(reviews), "timelineItems": connection(timeline),
		"reviewRequests": connection(nil),
		"commits": func(args object) any {
			nodes := []object{{"commit": commit(p)}}
			if p.reads++; p.OnRead != nil {
				p.OnRead(p, p.reads)
			}
			return connection(nodes)(args)
		},
	}
}

func (s *Server) ref(name string) object {
	tip := "base"
	if i := slices.IndexFunc(s.Pulls, func(p *Pull) bool { return p.Branch() == name }); i >= 0 {
		tip = s.Pulls[i].Head()
	}
	var rules []object
	if slices.Contains(s.Protected, name) {
		rules = append(rules, object{"type": "DELETION"})
	}
	return object{
		"target": object{"oid": tip}, "refUpdateRule": nil, "rules": connection(rules),
		"associatedPullRequests": func(args object) any { return s.pullRequests(name, args) },
	}
}

func commit(p *Pull) object {
	run := object{"databaseId": p.Number, "url": fmt.Sprint(URL, "/actions/runs/", p.Number), "event": "pull_request", "workflow": object{"id": "W", "name": "CI"}}
	suite := object{"conclusion": orNull(conclusion(p.Checks)), "workflowRun": run}
	suites := []object{{"conclusion": nil, "workflowRun": nil}} // of an app with nothing to do
	var contexts []object
	for i, check := range p.Checks {
		if check.Status {
			contexts = append(contexts, object{
				"__typename": "StatusContext", "context": check.Name, "state": cmp.Or(check.Conclusion, "PENDING"), "description": check.Log, "targetUrl": nil,
			})
			continue
		}
		suites = append(suites[:1], suite)
		contexts = append(contexts, object{
			"__typename": "CheckRun", "databaseId": jobID(p, i), "name": check.Name, "conclusion": orNull(check.Conclusion), "title": nil,
			"detailsUrl": fmt.Sprint(run["url"], "/job/", jobID(p, i)), "checkSuite": suite,
		})
	}
	node := object{"__typename": "Commit", "oid": p.Head(), "statusCheckRollup": nil, "checkSuites": connection(suites)}
	if len(contexts) > 0 {
		node["statusCheckRollup"] = object{"contexts": connection(contexts)}
	}
	return node
}
