package github

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MaxOpen is the most open pull requests that are taken without being named.
const MaxOpen = 500

// Number reads a pull request as a user names it: 12, #12 or its address. One
// in another repository is refused, since this project's settings are not its.
func (r *Repo) Number(name string) (int, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(name), "#")
	if repo, rest, isAddress := strings.Cut(digits, "/pull/"); isAddress {
		if !strings.EqualFold(repo, r.URL) {
			return 0, fmt.Errorf("%s is not in %s: run this in a clone of its repository", name, r.URL)
		}
		digits = rest[:strings.IndexAny(rest+"/", "/?#")]
	}
	n, err := strconv.ParseUint(digits, 10, 31)
	if err != nil || n == 0 {
		return 0, fmt.Errorf("%q is not a pull request: give its number or its address", name)
	}
	return int(n), nil
}

// Current returns the pull request of the branch that is checked out.
func (r *Repo) Current(ctx context.Context) (int, error) {
	var view struct{ Number int }
	err := r.view(ctx, &view, "pr", "number")
	if refusal, ok := errors.AsType[Refusal](err); ok {
		err = fmt.Errorf("%w: name a pull request, or open one with `gh pr create`", refusal)
	}
	return view.Number, err
}

// OpenNumbers returns the open pull requests, oldest first.
func (r *Repo) OpenNumbers(ctx context.Context) ([]int, error) {
	type node struct{ Number int }
	list := func(after any) (page[node], error) {
		repo, err := query[struct {
			PullRequests page[node]
			Open         struct{ TotalCount int }
		}](ctx, r, "$after: String",
			"open: pullRequests(states: OPEN) { totalCount } pullRequests(states: OPEN, first: 100, after: $after) { nodes { number } "+pageInfo+" }",
			variables{"after": after})
		if repo.Open.TotalCount > MaxOpen {
			err = fmt.Errorf("%d pull requests are open, over the limit of %d: name the ones that you want", repo.Open.TotalCount, MaxOpen)
		}
		return repo.PullRequests, err
	}
	first, err := list(nil)
	if err != nil {
		return nil, err
	}
	nodes, err := first.all(func(cursor string) (page[node], error) { return list(cursor) })
	numbers := make([]int, len(nodes))
	for i, n := range nodes {
		numbers[i] = n.Number
	}
	return numbers, err
}
