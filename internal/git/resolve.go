package git

import (
	"cmp"
	"context"
	"strings"

	"fulcrum/internal/suggest"
)

// Resolve returns the commit that a user's ref names, or suggests another ref.
func (r Repo) Resolve(ctx context.Context, ref string) (string, error) {
	commit, err := r.Run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err == nil {
		return commit, nil
	}
	refs, err := r.Run(ctx, "for-each-ref", "--format=%(refname:short)")
	return "", cmp.Or(ctx.Err(), err, suggest.Unknown("ref", ref, strings.Fields(refs)))
}
