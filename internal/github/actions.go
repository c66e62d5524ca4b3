package github

import (
	"context"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/files"
)

// A Run is a run of a workflow.
type Run struct {
	Attempt    int    `json:"run_attempt"`
	Conclusion string // empty until it ends
}

// Run returns a workflow run's latest attempt.
func (r *Repo) Run(ctx context.Context, id int64) (Run, error) {
	var run Run
	err := r.api(ctx, nil, &run, r.path("actions/runs/%d", id))
	return run, err
}

// RerunFailed starts another attempt at the failed jobs of a run that has ended.
func (r *Repo) RerunFailed(ctx context.Context, run int64) error {
	return r.api(ctx, nil, nil, r.path("actions/runs/%d/rerun-failed-jobs", run), "--method", "POST")
}

// FailureLog returns what the failed steps of a job printed. It is not cleaned.
func (r *Repo) FailureLog(ctx context.Context, job int64) (string, error) {
	var log tail
	err := r.download(ctx, &log, r.path("actions/jobs/%d/logs", job))
	return failedSteps(files.Text(log)), err
}

// logLimit is how much of a log's end is sure to be read.
const logLimit = 16 << 20

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	if *t = append(*t, p...); len(*t) > 2*logLimit {
		*t = slices.Delete(*t, 0, len(*t)-logLimit)
	}
	return len(p), nil
}

// failedSteps takes out of a job's log all that the runner added: times, each
// step's script and environment, the steps that passed, and the clean-up.
func failedSteps(log string) string {
	var kept, step strings.Builder
	var inHeader, failed bool
	endStep := func() {
		if failed {
			kept.WriteString(step.String())
		}
		step.Reset()
		failed = false
	}
	for line := range strings.Lines(log) {
		if stamp, rest, ok := strings.Cut(line, " "); ok && strings.HasSuffix(stamp, "Z") {
			if _, err := time.Parse(time.RFC3339, stamp); err == nil {
				line = rest
			}
		}
		if strings.HasPrefix(line, "Post job cleanup.") && (failed || kept.Len() > 0) {
			break
		}
		switch message, isError := strings.CutPrefix(line, "##[error]"); {
		case isError:
			failed = true
			step.WriteString("error: " + message)
		case strings.HasPrefix(line, "##[group]Run "):
			endStep()
			inHeader = true
		case strings.HasPrefix(line, "##[endgroup]"):
			inHeader = false
		case !inHeader:
			step.WriteString(strings.TrimPrefix(line, "##[group]"))
		}
	}
	failed = failed || kept.Len() == 0 // with no step marked, the last one is the likeliest
	endStep()
	return kept.String()
}
