package github

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"strconv"
	"strings"
	"time"

	json "github.com/goccy/go-json"
)

// A RateLimit says that GitHub wants no request before a time.
type RateLimit struct{ Until time.Time }

func (l *RateLimit) Error() string {
	return "GitHub's rate limit is spent: try again after " + l.Until.Format(time.TimeOnly)
}

// readHeaders takes the time from a response that names one.
func (l *RateLimit) readHeaders(head string) {
	number := func(name string) (int64, bool) {
		_, rest, _ := strings.Cut(strings.ToLower(head), "\n"+name+":")
		value, _, _ := strings.Cut(rest, "\n")
		n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		return n, err == nil
	}
	if seconds, ok := number("retry-after"); ok {
		l.Until = time.Now().Add(time.Duration(seconds) * time.Second)
	} else if left, ok := number("x-ratelimit-remaining"); ok && left == 0 {
		if reset, ok := number("x-ratelimit-reset"); ok {
			l.Until = time.Unix(reset, 0)
		}
	}
}

// withReset dates a rate limit that gh reported without headers. Asking costs no quota.
func (r *Repo) withReset(ctx context.Context, err error) error {
	limit, ok := errors.AsType[*RateLimit](err)
	if !ok {
		return err
	}
	var quotas struct {
		Resources map[string]struct{ Remaining, Reset int64 }
	}
	_ = r.api(ctx, nil, &quotas, "rate_limit") // with no answer, the default wait stands
	for _, name := range []string{"core", "graphql"} {
		if quota, ok := quotas.Resources[name]; ok && quota.Remaining == 0 {
			limit.Until = time.Unix(quota.Reset, 0)
		}
	}
	return limit
}

func (r *Repo) apiArgs(args ...string) []string {
	if r.host != "" {
		args = append(args, "--hostname", r.host)
	}
	return append([]string{"api"}, args...)
}

// api makes one request and decodes its JSON, unless into is nil.
func (r *Repo) api(ctx context.Context, stdin io.Reader, into any, args ...string) error {
	var out bytes.Buffer
	err := r.gh(ctx, stdin, &out, r.apiArgs(append(args, "--include")...)...)
	head, body, _ := bytes.Cut(out.Bytes(), []byte("\r\n\r\n"))
	if limit, ok := errors.AsType[*RateLimit](err); ok {
		limit.readHeaders(string(head))
	}
	if err != nil || into == nil {
		return err
	}
	return decode(body, into)
}

// download copies a response that is not JSON. The caller must clean it: newer
// versions of gh need a flag to print a coloured log, and older ones lack the flag.
func (r *Repo) download(ctx context.Context, to io.Writer, args ...string) error {
	args = r.apiArgs(args...)
	err := r.gh(ctx, nil, to, append(args, "--allow-escape-sequences")...)
	if err != nil && strings.HasPrefix(err.Error(), "unknown flag") {
		err = r.gh(ctx, nil, to, args...)
	}
	return r.withReset(ctx, err)
}

// path returns the address of a REST resource of the repository.
func (r *Repo) path(format string, args ...any) string {
	return "repos/" + r.owner + "/" + r.name + "/" + fmt.Sprintf(format, args...)
}

type variables map[string]any

func (r *Repo) graphQL(ctx context.Context, document string, vars variables, into any) error {
	request, err := json.Marshal(map[string]any{"query": document, "variables": vars})
	if err != nil {
		return err
	}
	return r.api(ctx, bytes.NewReader(request), into, "graphql", "--input", "-")
}

// query returns fields of the repository. Parameters declares vars.
func query[T any](ctx context.Context, r *Repo, parameters, fields string, vars variables) (T, error) {
	all := variables{"owner": r.owner, "name": r.name}
	maps.Copy(all, vars)
	var response struct{ Data struct{ Repository T } }
	document := "query($owner: String!, $name: String!, " + parameters + ") { repository(owner: $owner, name: $name) { " + fields + " } }"
	err := r.graphQL(ctx, document, all, &response)
	return response.Data.Repository, err
}

const pageInfo = "pageInfo { hasNextPage endCursor }"

// A page is part of a GraphQL connection.
type page[T any] struct {
	Nodes    []T
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

// all returns the nodes of p and of the pages after it.
func (p page[T]) all(next func(cursor string) (page[T], error)) ([]T, error) {
	nodes := p.Nodes
	for p.PageInfo.HasNextPage {
		var err error
		if p, err = next(p.PageInfo.EndCursor); err != nil {
			return nil, err
		}
		nodes = append(nodes, p.Nodes...)
	}
	return nodes, nil
}
