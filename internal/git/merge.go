package git

import (
	"context"
	"fmt"
	"strings"
)

// Merge returns the commit that merges two others, or else the paths in which
// they conflict. It touches no working tree and moves no branch.
func (r Repo) Merge(ctx context.Context, first, second, message string) (commit string, conflicts []string, err error) {
	out, err := r.Run(ctx, "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", first, second)
	fields := strings.Split(strings.TrimRight(out, "\x00"), "\x00") // the tree, then the conflicts
	switch {
	case len(fields) > 1:
		return "", fields[1:], nil
	case err != nil:
		return "", nil, fmt.Errorf("merging, which needs git 2.38 or later: %w", err)
	}
	commit, err = r.CommitTree(ctx, fields[0], message, first, second)
	return commit, nil, err
}
