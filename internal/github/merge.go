package github

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
)

// Merge merges a pull request, or adds it to the merge queue where there is
// one. GitHub refuses if the head is no longer the commit that p was read at.
func (r *Repo) Merge(ctx context.Context, p *Pull, method string) (err error) {
	if p.HasQueue {
		err = r.mutate(ctx, "enqueuePullRequest", "EnqueuePullRequestInput", variables{"pullRequestId": p.ID, "expectedHeadOid": p.Head})
	} else {
		err = r.mutate(ctx, "mergePullRequest", "MergePullRequestInput", variables{"pullRequestId": p.ID, "expectedHeadOid": p.Head, "mergeMethod": method})
	}
	// A stack made with GitHub's own feature needs an API that older servers lack.
	// That one also merges all that is below, so it is used only at the bottom.
	if err != nil && strings.Contains(err.Error(), "asynchronous merge") && p.Base == r.DefaultBranch {
		return r.mergeAsync(ctx, p, method)
	}
	return err
}

func (r *Repo) mergeAsync(ctx context.Context, p *Pull, method string) error {
	var job struct {
		Status  string
		Details struct{ UUID, Message string }
	}
	path := r.path("pulls/%d/merge-async", p.Number)
	args := []string{path, "--method", "PUT", "--raw-field", "sha=" + p.Head}
	if !p.HasQueue { // a queue has its own method, and refuses another
		args = append(args, "--raw-field", "merge_method="+strings.ToLower(method))
	}
	err := r.api(ctx, nil, &job, args...)
	path += "/" + job.Details.UUID
	for pause := time.Second / 4; err == nil && job.Status == "pending"; pause *= 2 {
		if pause > callTimeout {
			return fmt.Errorf("GitHub is still merging #%d: run this again later", p.Number)
		}
		if err = Sleep(ctx, pause); err == nil {
			err = r.api(ctx, nil, &job, path)
		}
	}
	if err == nil && job.Status != "merged" && job.Status != "enqueued" {
		return Refusal(cmp.Or(job.Details.Message, "the merge failed"))
	}
	return err
}

// UpdateBranch merges the base into the pull request's branch, some seconds later.
func (r *Repo) UpdateBranch(ctx context.Context, p *Pull) error {
	return r.mutate(ctx, "updatePullRequestBranch", "UpdatePullRequestBranchInput", variables{"pullRequestId": p.ID, "expectedHeadOid": p.Head})
}

// Retarget changes the branch that a pull request merges into.
func (r *Repo) Retarget(ctx context.Context, p *Pull, base string) error {
	return r.mutate(ctx, "updatePullRequest", "UpdatePullRequestInput", variables{"pullRequestId": p.ID, "baseRefName": base})
}

func (r *Repo) mutate(ctx context.Context, name, inputType string, input variables) error {
	return r.graphQL(ctx, "mutation($input: "+inputType+"!) { "+name+"(input: $input) { clientMutationId } }", variables{"input": input}, nil)
}
