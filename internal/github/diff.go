package github

import (
	"context"
	"strings"
)

// A Diff is a pull request's change, for a reviewer. Its text is not cleaned.
type Diff struct {
	Number                 int
	Title, Body, Patch     string
	Base, Head             string // branches
	BaseCommit, HeadCommit string
}

// PullDiff returns the change of the pull request that name stands for, in the
// repository of the clone at dir. See [Repo.Number].
func PullDiff(ctx context.Context, dir, name string) (Diff, error) {
	r, err := Open(ctx, dir)
	if err != nil {
		return Diff{}, err
	}
	number, err := r.Number(name)
	if err != nil {
		return Diff{}, err
	}
	p, err := pullQuery[struct{ Title, Body, BaseRefName, HeadRefName, BaseRefOid, HeadRefOid string }](
		ctx, r, number, "title body baseRefName headRefName baseRefOid headRefOid")
	if err != nil {
		return Diff{}, err
	}
	// Naming the commits keeps the patch true to them if the branch moves meanwhile.
	var patch strings.Builder
	err = r.download(ctx, &patch, r.path("compare/%s...%s", p.BaseRefOid, p.HeadRefOid), "--header", "Accept: application/vnd.github.diff")
	return Diff{number, p.Title, p.Body, patch.String(), p.BaseRefName, p.HeadRefName, p.BaseRefOid, p.HeadRefOid}, err
}

// Files returns the paths that a pull request touches, a renamed file under
// both names. GitHub lists no more than 3,000, and complete says if that was all.
func (r *Repo) Files(ctx context.Context, p *Pull) (paths []string, complete bool, err error) {
	const perPage = 100
	listed := 0
	for number := 1; listed < p.ChangedFiles; number++ {
		var files []struct {
			Filename string
			Previous string `json:"previous_filename"`
		}
		if err := r.api(ctx, nil, &files, r.path("pulls/%d/files?per_page=%d&page=%d", p.Number, perPage, number)); err != nil {
			return nil, false, err
		}
		for _, file := range files {
			if paths = append(paths, file.Filename); file.Previous != "" {
				paths = append(paths, file.Previous)
			}
		}
		if listed += len(files); len(files) < perPage {
			break
		}
	}
	return paths, listed == p.ChangedFiles, nil
}
