// Package github reaches the project's repository through the user's gh, which
// holds the login. It uses only what gh has had since version 2.23.
package github

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"fulcrum/internal/proc"
	"fulcrum/internal/term"
)

const callTimeout = 2 * time.Minute

var (
	errMissing   = errors.New("gh is not installed: get it from https://cli.github.com, then run `gh auth login`")
	errLoggedOut = errors.New("gh is not logged in: run `gh auth login`, or set GH_TOKEN")
	errNoRemote  = errors.New("this is not a clone of a GitHub repository that gh is logged in to: check `git remote -v` and `gh auth status`")

	// ErrUnavailable marks a failure that trying again may cure.
	ErrUnavailable = errors.New("GitHub did not answer")
)

// A Refusal is GitHub's reason for not doing what was asked.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// A Repo is the repository that gh associates with a folder.
type Repo struct {
	URL           string
	DefaultBranch string
	// MergeMethod is the one that the user chose last, or else the repository's.
	MergeMethod string

	dir, host, owner, name string
}

// Open finds the repository of the clone at dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	r := &Repo{dir: dir}
	var view struct {
		URL, NameWithOwner, ViewerDefaultMergeMethod string
		DefaultBranchRef                             struct{ Name string }
	}
	if err := r.view(ctx, &view, "repo", "url,nameWithOwner,viewerDefaultMergeMethod,defaultBranchRef"); err != nil {
		return nil, err
	}
	r.URL, r.DefaultBranch, r.MergeMethod = view.URL, view.DefaultBranchRef.Name, view.ViewerDefaultMergeMethod
	r.owner, r.name, _ = strings.Cut(view.NameWithOwner, "/")
	_, address, _ := strings.Cut(view.URL, "://")
	r.host, _, _ = strings.Cut(address, "/")
	return r, nil
}

// view leaves it to gh to work out which repository or pull request is meant.
func (r *Repo) view(ctx context.Context, into any, what, fields string) error {
	var out bytes.Buffer
	if err := r.gh(ctx, nil, &out, what, "view", "--json", fields); err != nil {
		return r.withReset(ctx, err)
	}
	return decode(out.Bytes(), into)
}

// gh runs the program with the settings that would decorate its output turned off.
func (r *Repo) gh(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) error {
	var stderr strings.Builder
	result, err := proc.Command{
		Args: append([]string{"gh"}, args...), Dir: r.dir, Timeout: callTimeout,
		Env:   []string{"GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1", "GH_FORCE_TTY=", "GH_DEBUG=0", "GH_REPO=", "CLICOLOR_FORCE=0"},
		Stdin: stdin, Stdout: stdout, Stderr: &stderr,
	}.Run(ctx)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return errMissing
	case err != nil, result.OK():
		return err
	case result.TimedOut:
		return fmt.Errorf("%w in %s", ErrUnavailable, callTimeout)
	}
	return classify(result.ExitCode, stderr.String())
}

// classify turns what a failed gh said into one line. Each phrase has a space,
// so that no branch name in the message can match.
func classify(exitCode int, stderr string) error {
	const needsLogin = 4 // see `gh help exit-codes`
	said := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(strings.ToLower(stderr), phrase) })
	}
	first, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n")
	first = cmp.Or(term.Line(strings.TrimPrefix(first, "gh: "), 300), fmt.Sprint("gh exited with code ", exitCode))
	switch {
	case exitCode == needsLogin, said("http 401", "bad credentials"):
		return errLoggedOut
	case said("not a git repository", "no git remotes", "none of the git remotes"):
		return errNoRemote
	case said("rate limit", "http 429"):
		return &RateLimit{Until: time.Now().Add(time.Minute)} // GitHub's advice when it names no time
	case said("http 5", "error connecting", "dial tcp", "connection reset", "i/o timeout", "handshake timeout", ": eof"):
		return fmt.Errorf("%w: %s", ErrUnavailable, first)
	}
	return Refusal(first)
}

func decode(data []byte, into any) error {
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("gh printed something other than GitHub's JSON: %w", err)
	}
	return nil
}

// Sleep pauses between requests, unless ctx ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
