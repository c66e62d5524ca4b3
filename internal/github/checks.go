package github

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// An Outcome is what a check says of a commit.
type Outcome int

// The outcomes. A conclusion that is not known here counts as Failed.
const (
	Failed Outcome = iota
	Pending
	Passed
	Skipped
)

// A Check is a job, another app's check run, a commit status, or a workflow
// run that has no job to show for its state.
type Check struct {
	Name, URL, Summary string
	Conclusion         string // GitHub's word, in lower case
	Outcome            Outcome
	Run, Job           int64 // in GitHub Actions

	trigger string // the workflow and the event that started it
}

const (
	runFields     = `workflowRun { databaseId url event workflow { id name } }`
	contextFields = `nodes {
	... on CheckRun { databaseId name conclusion title detailsUrl checkSuite { ` + runFields + ` } }
	... on StatusContext { context state description targetUrl }
} ` + pageInfo
	suiteFields  = `nodes { conclusion ` + runFields + ` } ` + pageInfo
	commitFields = `oid statusCheckRollup { contexts(first: 100) { ` + contextFields + ` } } checkSuites(first: 100) { ` + suiteFields + ` }`
)

type (
	suiteNode struct {
		Conclusion  string
		WorkflowRun struct {
			DatabaseID int64
			URL, Event string
			Workflow   struct{ ID, Name string }
		}
	}
	contextNode struct {
		DatabaseID                             int64
		Name, Conclusion, Title, DetailsURL    string
		CheckSuite                             suiteNode
		Context, State, Description, TargetURL string
	}
	commitNode struct {
		Oid               string
		StatusCheckRollup struct{ Contexts page[contextNode] }
		CheckSuites       page[suiteNode]
	}
)

// BranchChecks returns the checks of the commit at the tip of a branch.
func (r *Repo) BranchChecks(ctx context.Context, branch string) ([]Check, error) {
	repo, err := query[struct{ Ref struct{ Target commitNode } }](ctx, r, "$ref: String!",
		"ref(qualifiedName: $ref) { target { ... on Commit { "+commitFields+" } } }", variables{"ref": "refs/heads/" + branch})
	if err != nil {
		return nil, err
	}
	return r.checks(ctx, repo.Ref.Target)
}

func (r *Repo) checks(ctx context.Context, commit commitNode) ([]Check, error) {
	more := func(cursor, fields string) (commitNode, error) {
		repo, err := query[struct{ Object commitNode }](ctx, r, "$oid: GitObjectID!, $after: String",
			"object(oid: $oid) { ... on Commit { "+fields+" } }", variables{"oid": commit.Oid, "after": cursor})
		return repo.Object, err
	}
	contexts, err := commit.StatusCheckRollup.Contexts.all(func(cursor string) (page[contextNode], error) {
		c, err := more(cursor, "statusCheckRollup { contexts(first: 100, after: $after) { "+contextFields+" } }")
		return c.StatusCheckRollup.Contexts, err
	})
	if err != nil {
		return nil, err
	}
	suites, err := commit.CheckSuites.all(func(cursor string) (page[suiteNode], error) {
		c, err := more(cursor, "checkSuites(first: 100, after: $after) { "+suiteFields+" }")
		return c.CheckSuites, err
	})
	return collect(contexts, suites), err
}

func collect(contexts []contextNode, suites []suiteNode) []Check {
	var checks []Check
	unpassed := map[int64]bool{}
	for _, node := range contexts {
		check := node.CheckSuite.check(cmp.Or(node.Conclusion, node.State, "PENDING"))
		check.Name, check.Summary = node.Name+node.Context, node.Title+node.Description
		check.URL = node.DetailsURL + node.TargetURL
		if check.Run != 0 {
			check.Job, check.Name = node.DatabaseID, node.CheckSuite.WorkflowRun.Workflow.Name+" / "+node.Name
		}
		unpassed[check.Run] = unpassed[check.Run] || check.Outcome < Passed
		checks = append(checks, check)
	}
	// A run that is between jobs, awaits approval or could not start shows in no
	// job. Other apps' suites stay queued for ever when they have nothing to do.
	for _, suite := range suites {
		if check := suite.check(cmp.Or(suite.Conclusion, "PENDING")); check.Run != 0 && check.Outcome < Passed && !unpassed[check.Run] {
			checks = append(checks, check)
		}
	}

	// A later run replaces an earlier one of its kind, unless it skipped everything.
	latest := map[string]int64{}
	for _, check := range checks {
		if check.Outcome != Skipped {
			latest[check.trigger] = max(latest[check.trigger], check.Run)
		}
	}
	return slices.DeleteFunc(checks, func(check Check) bool { return check.Run < latest[check.trigger] })
}

func (s suiteNode) check(conclusion string) Check {
	run := s.WorkflowRun
	check := Check{Name: run.Workflow.Name, URL: run.URL, Conclusion: strings.ToLower(conclusion), Run: run.DatabaseID, trigger: run.Workflow.ID + run.Event}
	switch conclusion {
	case "SUCCESS":
		check.Outcome = Passed
	case "SKIPPED", "NEUTRAL":
		check.Outcome = Skipped
	case "PENDING", "EXPECTED":
		check.Outcome = Pending
	}
	return check
}
