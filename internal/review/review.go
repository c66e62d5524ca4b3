// Package review gives one diff to several workers and keeps what they agree on.
package review

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/worker"
)

const (
	// maxPatch bounds the conversations that one review pays for.
	maxPatch = 10 << 20
	// copyPrefix starts the name of a reviewer's folder.
	copyPrefix = "fulcrum-review-"
)

// A Review is a change and who reads it.
type Review struct {
	Change  Change
	Workers worker.Pool
	Timeout time.Duration // of one conversation
	All     bool          // list the findings of a single reviewer too
	// Progress is told what is under way, by several goroutines.
	Progress func(string)
}

// A Reviewer is how one worker fared.
type Reviewer struct {
	Name     string `json:"name"`
	Answered int    `json:"answered"` // parts of the diff
	Findings int    `json:"findings"`
	// Dropped counts its findings whose place does not exist.
	Dropped  int           `json:"dropped"`
	Failures []string      `json:"failures,omitempty"`
	Tokens   worker.Tokens `json:"tokens"`

	answers [][]Remark // by part; nil for one that it failed
}

// A Report is the outcome of a review.
type Report struct {
	Change    string      `json:"change"`
	Files     int         `json:"files"`
	Parts     int         `json:"parts"`
	Reviewers []*Reviewer `json:"reviewers"`
	// Complete means that two workers, or the only one, answered on every part.
	Complete bool      `json:"complete"`
	Findings []Finding `json:"findings"`
	// Hidden counts the findings of a single reviewer that are not listed.
	Hidden int      `json:"hidden"`
	Notes  []string `json:"notes,omitempty"`
}

// Panel returns the named workers or else those available. Of the presets for
// one program it takes the strongest, since they would mostly echo each other.
func Panel(cfg *config.Config, names []string) (worker.Pool, error) {
	var panel worker.Pool
	for _, name := range names {
		w, err := worker.Named(cfg, name)
		if err != nil {
			return nil, err
		}
		if _, absent := panel.Find(w.Name); absent != nil {
			panel = append(panel, w)
		}
	}
	if len(panel) > 0 {
		return panel, nil
	}
	pool, err := worker.Available(cfg)
	panel = slices.DeleteFunc(slices.Clone(pool), func(w worker.Worker) bool {
		return w.Preset && slices.ContainsFunc(pool, func(other worker.Worker) bool {
			return other.Command[0] == w.Command[0] && other.Tier > w.Tier
		})
	})
	if len(panel) < 2 {
		return pool, err // two models of one host beat one
	}
	return panel, nil
}

// Run has every worker read every part of the diff.
func (r Review) Run(ctx context.Context) (*Report, error) {
	patches := splitFiles(r.Change.Patch)
	parts := pack(patches)
	switch {
	case len(parts) == 0:
		return nil, errors.New("there is nothing to review: name a ref, a range or a pull request")
	case len(r.Change.Patch) > maxPatch:
		return nil, fmt.Errorf("the diff is larger than the limit of %d MB: review a smaller range, or have git ignore generated files", maxPatch>>20)
	}
	prompts := make([]string, len(parts))
	for i, part := range parts {
		prompts[i] = prompt(part, i+1, len(parts))
	}
	report := &Report{Change: r.Change.Title, Files: len(patches), Parts: len(parts)}
	if r.Change.Commit == "" {
		report.Notes = append(report.Notes, "its commit could not be fetched from origin, so the reviewers saw only the diff")
	}

	var done atomic.Int32
	show := func(n int32) { r.Progress(fmt.Sprintf("reviewing: %d of %d answers", n, len(r.Workers)*len(parts))) }
	show(0)
	group, running := errgroup.WithContext(ctx)
	for _, w := range r.Workers {
		reviewer := &Reviewer{Name: w.Name}
		report.Reviewers = append(report.Reviewers, reviewer)
		group.Go(func() error { return r.consult(running, w, reviewer, prompts, func() { show(done.Add(1)) }) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	r.conclude(ctx, report, patches, parts)
	return report, ctx.Err()
}

// consult puts each prompt to one worker, in a copy of the files that is its
// own: it sees no other reviewer's traces, and its edits reach nobody.
func (r Review) consult(ctx context.Context, w worker.Worker, reviewer *Reviewer, prompts []string, answered func()) (err error) {
	dir, err := os.MkdirTemp("", copyPrefix)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := r.Change.Repo.Export(ctx, r.Change.Commit, dir); err != nil {
		return err
	}
	// A host would run the hooks and servers that the change's author put in these.
	for _, name := range []string{".claude", ".codex", ".gemini", ".env", ".mcp.json", ".github/hooks", ".github/copilot", ".github/mcp.json"} {
		_ = os.RemoveAll(filepath.Join(dir, name)) // the files are ours, and most are not there
	}
	for i, prompt := range prompts {
		result, err := w.Run(ctx, worker.Job{Dir: dir, Prompt: prompt, Timeout: r.Timeout, ReadOnly: true})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		var remarks []Remark
		if err == nil {
			remarks, err = remarksIn(result, prompt)
		}
		if err != nil && len(prompts) > 1 {
			err = fmt.Errorf("on part %d, %w", i+1, err)
		}
		if err != nil {
			reviewer.Failures = append(reviewer.Failures, err.Error())
		} else {
			reviewer.Answered++
		}
		reviewer.answers = append(reviewer.answers, remarks)
		reviewer.Tokens.Add(result.Tokens)
		answered()
	}
	return nil
}

// remarksIn returns the remarks of a conversation, which are not nil unless it failed.
func remarksIn(result worker.Result, prompt string) ([]Remark, error) {
	// A worker that repeats its prompt must not be credited with what the diff says.
	remarks, err := parseAnswer(strings.ReplaceAll(result.Answer, strings.TrimSpace(files.Text([]byte(prompt))), ""))
	if result.Failure != "" {
		err = errors.New(result.Failure)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (log: %s)", err, result.Log)
	}
	return append([]Remark{}, remarks...), nil
}

// conclude matches the remarks, and decides which findings are listed.
func (r Review) conclude(ctx context.Context, report *Report, patches []filePatch, parts [][]filePatch) {
	places := newPlaces(r.Change, patches)
	var remarks []Remark
	readers := make([]int, len(parts))
	for _, reviewer := range report.Reviewers {
		seen := map[Remark]bool{}
		for part, answer := range reviewer.answers {
			if answer != nil {
				readers[part]++
			}
			for _, remark := range answer {
				if remark.Worker = reviewer.Name; !places.locate(ctx, &remark) {
					reviewer.Dropped++
				} else if !seen[remark] {
					seen[remark], remarks = true, append(remarks, remark)
				}
			}
		}
		reviewer.Findings = len(seen)
	}
	report.Complete = slices.Min(readers) >= min(len(r.Workers), 2)

	// Where only one reviewer answered, nobody could have agreed.
	alone := map[string]bool{}
	for i, part := range parts {
		for _, patch := range part {
			alone[patch.path] = readers[i] < 2
		}
	}
	report.Findings = []Finding{}
	for _, f := range agree(remarks) {
		if r.All || f.Agreed || f.Severity == Critical || alone[f.File] || slices.Max(readers) < 2 {
			report.Findings = append(report.Findings, f)
		} else {
			report.Hidden++
		}
	}
}
