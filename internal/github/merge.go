package github

import "context"

// Merge merges a pull request, or adds it to the merge queue where there is
// one. GitHub refuses if the head is no longer the commit that p was read at.
func (r *Repo) Merge(ctx context.Context, p *Pull, method string) error {
	if p.HasQueue {
		return r.mutate(ctx, "enqueuePullRequest", "EnqueuePullRequestInput", variables{"pullRequestId": p.ID, "expectedHeadOid": p.Head})
	}
	return r.mutate(ctx, "mergePullRequest", "MergePullRequestInput", variables{"pullRequestId": p.ID, "expectedHeadOid": p.Head, "mergeMethod": method})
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
