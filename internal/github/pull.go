package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ErrNoPull means that a number is an issue's, or nothing's.
var ErrNoPull = errors.New("no such pull request")

// A State is where a pull request is in its life.
type State string

// The states, as GitHub spells them.
const (
	StateOpen   State = "OPEN"
	StateClosed State = "CLOSED"
	StateMerged State = "MERGED"
)

// A Pull is a pull request at one moment. Its text is its author's.
type Pull struct {
	ID, Title, Body, URL string
	Number, ChangedFiles int
	State                State
	UpdatedAt            time.Time
	Draft                bool   `json:"isDraft"`
	FromFork             bool   `json:"isCrossRepository"`
	Base                 string `json:"baseRefName"`
	Head                 string `json:"headRefOid"`
	Mergeable            string // MERGEABLE, CONFLICTING or UNKNOWN
	MergeState           string `json:"mergeStateStatus"` // CLEAN, BEHIND, BLOCKED, ...
	ReviewDecision       string
	HasQueue             bool `json:"isMergeQueueEnabled"`
	Queued               bool `json:"isInMergeQueue"`

	Checks  []Check  `json:"-"` // of Head
	Threads []Thread `json:"-"` // those that are unresolved
	// Objectors asked for changes; Awaited were asked for a review.
	Objectors, Awaited []string `json:"-"`
	// Parent is the pull request whose branch is Base, in a stack.
	Parent *Parent `json:"-"`
	// Dequeued says why Head was taken out of the merge queue, if it was.
	Dequeued string `json:"-"`
}

// Undecided reports whether GitHub is still working out if the pull request can merge.
func (p *Pull) Undecided() bool {
	return p.State == StateOpen && (p.Mergeable == "UNKNOWN" || p.MergeState == "UNKNOWN")
}

// A Parent is the pull request that another is stacked on.
type Parent struct {
	Number int
	State  State
	Base   string `json:"baseRefName"`
	Head   string `json:"headRefOid"`
	// Elsewhere means that it offers the branch to another repository.
	Elsewhere bool `json:"isCrossRepository"`
}

// A Thread is the comment that opened a review thread.
type Thread struct {
	Path, Author, Text string
	Line               int
}

const (
	threadFields = `nodes { isResolved path line comments(first: 1) { nodes { author { login } body } } } ` + pageInfo
	pullFields   = `id number title body url state updatedAt isDraft isCrossRepository changedFiles
baseRefName headRefOid mergeable mergeStateStatus reviewDecision isMergeQueueEnabled isInMergeQueue
baseRef {
	target { oid }
	refUpdateRule { allowsDeletions }
	rules(first: 100) { nodes { type } }
	associatedPullRequests(states: [OPEN, MERGED], last: 10) { nodes { number state baseRefName headRefOid isCrossRepository } }
}
reviewThreads(first: 100) { ` + threadFields + ` }
latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state author { login } } }
reviewRequests(first: 20) { nodes { requestedReviewer { ... on User { login } } } }
timelineItems(last: 1, itemTypes: [PULL_REQUEST_COMMIT, HEAD_REF_FORCE_PUSHED_EVENT, ADDED_TO_MERGE_QUEUE_EVENT, REMOVED_FROM_MERGE_QUEUE_EVENT]) {
	nodes { __typename ... on RemovedFromMergeQueueEvent { reason } }
}
commits(last: 1) { nodes { commit { ` + commitFields + ` } } }`
)

type (
	actor      struct{ Login string }
	threadNode struct {
		IsResolved bool
		Path       string
		Line       int
		Comments   page[struct {
			Author actor
			Body   string
		}]
	}
	refNode struct {
		Target                 struct{ Oid string }
		RefUpdateRule          *struct{ AllowsDeletions bool }
		Rules                  page[struct{ Type string }]
		AssociatedPullRequests page[Parent]
	}
	pullNode struct {
		Pull
		BaseRef                  refNode
		ReviewThreads            page[threadNode]
		LatestOpinionatedReviews page[struct {
			State  string
			Author actor
		}]
		ReviewRequests page[struct{ RequestedReviewer actor }]
		TimelineItems  page[struct {
			Type   string `json:"__typename"`
			Reason string
		}]
		Commits page[struct{ Commit commitNode }]
	}
)

// Pull reads all that bears on merging a pull request: in one request, unless
// it has over a hundred checks or threads.
func (r *Repo) Pull(ctx context.Context, number int) (*Pull, error) {
	node, err := pullQuery[pullNode](ctx, r, number, pullFields)
	if err != nil {
		return nil, err
	}
	p := &node.Pull
	if p.Base != r.DefaultBranch {
		p.Parent = node.BaseRef.parent()
	}
	for _, review := range node.LatestOpinionatedReviews.Nodes {
		if review.State == "CHANGES_REQUESTED" {
			p.Objectors = append(p.Objectors, review.Author.Login)
		}
	}
	for _, request := range node.ReviewRequests.Nodes {
		if login := request.RequestedReviewer.Login; login != "" {
			p.Awaited = append(p.Awaited, login)
		}
	}
	for _, last := range node.TimelineItems.Nodes {
		if last.Type == "RemovedFromMergeQueueEvent" {
			p.Dequeued = cmp.Or(last.Reason, "no reason given")
		}
	}
	if p.Threads, err = r.threads(ctx, number, node.ReviewThreads); err != nil {
		return nil, err
	}
	for _, last := range node.Commits.Nodes {
		// Just after a push, the last commit listed can still be the one before.
		if last.Commit.Oid == p.Head {
			p.Checks, err = r.checks(ctx, last.Commit)
		}
	}
	return p, err
}

// State returns no more of a pull request than its state.
func (r *Repo) State(ctx context.Context, number int) (State, error) {
	p, err := pullQuery[struct{ State State }](ctx, r, number, "state")
	return p.State, err
}

func pullQuery[T any](ctx context.Context, r *Repo, number int, fields string) (T, error) {
	repo, err := query[struct{ PullRequest T }](ctx, r, "$number: Int!", "pullRequest(number: $number) { "+fields+" }", variables{"number": number})
	if err != nil && strings.Contains(err.Error(), "Could not resolve to a PullRequest") {
		err = fmt.Errorf("%w: #%d in %s", ErrNoPull, number, r.URL)
	}
	return repo.PullRequest, err
}

// parent returns the pull request that the branch exists for. A branch that
// may not be deleted, such as develop, outlives its pull requests and has none.
func (ref refNode) parent() *Parent {
	if ref.RefUpdateRule != nil && !ref.RefUpdateRule.AllowsDeletions ||
		slices.Contains(ref.Rules.Nodes, struct{ Type string }{"DELETION"}) {
		return nil
	}
	for _, p := range slices.Backward(ref.AssociatedPullRequests.Nodes) {
		if !p.Elsewhere && (p.State == StateOpen || p.Head == ref.Target.Oid) {
			return &p
		}
	}
	return nil
}

func (r *Repo) threads(ctx context.Context, number int, first page[threadNode]) ([]Thread, error) {
	nodes, err := first.all(func(cursor string) (page[threadNode], error) {
		repo, err := query[struct{ PullRequest pullNode }](ctx, r, "$number: Int!, $after: String",
			"pullRequest(number: $number) { reviewThreads(first: 100, after: $after) { "+threadFields+" } }",
			variables{"number": number, "after": cursor})
		return repo.PullRequest.ReviewThreads, err
	})
	var threads []Thread
	for _, node := range nodes {
		if node.IsResolved {
			continue
		}
		thread := Thread{Path: node.Path, Line: node.Line}
		for _, opening := range node.Comments.Nodes {
			thread.Author, thread.Text = opening.Author.Login, opening.Body
		}
		threads = append(threads, thread)
	}
	return threads, err
}
