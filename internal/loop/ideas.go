package loop

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"fulcrum/internal/loop/card"
	"fulcrum/internal/worker"
)

// A Builder is who turns ideas into commits.
type Builder struct {
	Worker  worker.Worker
	Lanes   int // how many run at once
	Timeout time.Duration
}

// buildIdeas adds an arm for each idea. Every worker has ended when it
// returns, so that none disturbs a measurement.
func (e *Experiment) buildIdeas(ctx context.Context, report *Report) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(e.Builder.Lanes, 1))
	var done atomic.Int32
	show := func(n int32) {
		e.Progress(fmt.Sprintf("%s is building the ideas: %d of %d done", e.Builder.Worker.Name, n, len(e.Ideas)))
	}
	for _, idea := range e.Ideas {
		arm := &Arm{Idea: idea}
		report.Arms = append(report.Arms, arm)
		group.Go(func() error {
			show(done.Load())
			defer func() { show(done.Add(1)) }()
			if e.recall(arm) {
				return nil
			}
			return e.build(ctx, arm, report.Control.Commit)
		})
	}
	return group.Wait()
}

// build has a worker try an idea on the control, in a worktree of its own. A
// worker's failure says nothing about the idea, and so is not recorded.
func (e *Experiment) build(ctx context.Context, arm *Arm, control string) (err error) {
	worktree, err := e.repo().AddWorktree(ctx, control, "")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, worktree.Remove()) }()
	w := e.Builder.Worker
	result, err := w.Run(ctx, worker.Job{Dir: string(worktree.Repo), Prompt: brief(e.Card, arm.Idea), Timeout: e.Builder.Timeout})
	if err != nil {
		return err
	}
	if result.Failure != "" {
		arm.drop(fmt.Sprintf("worker %s %s", w.Name, result.Failure))
		arm.Output = "its log is " + result.Log
		return nil
	}
	commit, err := worktree.Commit(ctx, arm.Idea)
	switch {
	case err != nil:
		return err
	case differs(ctx, e.repo(), control+".."+commit, card.Folder):
		arm.drop(fmt.Sprintf("worker %s changed a card", w.Name))
	case !differs(ctx, e.repo(), control+".."+commit):
		arm.drop(fmt.Sprintf("worker %s changed nothing", w.Name))
	default:
		arm.Ref, arm.Commit, arm.made = short(commit), commit, true
	}
	return nil
}

// brief is the prompt of the worker that builds an idea.
func brief(c *card.Card, idea string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Make this one change in the repository that you are in. Edit the files now; do not answer with a plan.\n\nIdea: %s\n\n", idea)
	measure := "wall time of"
	if c.Metric == card.Output {
		measure = "last number printed by"
	}
	fmt.Fprintf(&text, "The aim is to make the %s this command %s by at least %s:\n    %s\n", measure, c.Better, c.Bar, c.Command)
	if c.Guard != "" {
		fmt.Fprintf(&text, "This must keep passing:\n    %s\n", c.Guard)
	}
	if c.Dir != "" {
		fmt.Fprintf(&text, "Commands run in the folder %s.\n", c.Dir)
	}
	fmt.Fprintf(&text, "\nKeep the behaviour and keep to the idea. Do not change what measures or checks the work, nor %s. ", strings.Join(append([]string{card.Folder}, c.Protect...), ", "))
	text.WriteString("Do not commit or push. The change is measured afterwards, so there is no need to time it.\n")
	return text.String()
}
