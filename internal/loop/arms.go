package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/git"
	"fulcrum/internal/loop/card"
)

const (
	// MaxArms is the most arms of one experiment.
	MaxArms = 32
	// maxUnasked is the most runs that are made without being asked for by number.
	maxUnasked = 200
)

// An Experiment compares arms with a control by the terms of a card. The card
// is read once, from the user's tree: an arm's own copy counts for nothing.
type Experiment struct {
	Card    *card.Card
	Control string
	Refs    []string
	Ideas   []string
	Builder Builder // turns Ideas into arms
	Runs    int     // 0 takes the card's suggestion
	Again   bool    // measure arms that are on record too
	Combine bool    // merge the winners and measure that
	// Progress is told what is under way, by several goroutines.
	Progress func(string)
}

// An Arm is one change and what became of it.
type Arm struct {
	Ref     string   `json:"ref"`
	Idea    string   `json:"idea,omitempty"`
	Of      []string `json:"of,omitempty"` // the winners that it combines
	Commit  string   `json:"commit,omitempty"`
	Verdict Verdict  `json:"verdict"`
	Reason  string   `json:"reason"`
	// Median and Gain are nil unless every run was made.
	Median *float64  `json:"median,omitempty"`
	Gain   *Gain     `json:"gain,omitempty"`
	Values []float64 `json:"values,omitempty"`
	// Output is the lines that matter from a command that failed.
	Output string `json:"output,omitempty"`
	// Recorded is the date of the earlier trial whose verdict this is.
	Recorded string `json:"recorded,omitempty"`

	change string // a digest of its difference from the control
	made   bool   // by this experiment, so that only a branch can keep it
}

func (a *Arm) name() string { return cmp.Or(a.Idea, strings.Join(a.Of, " + "), a.Ref) }

func (a *Arm) drop(reason string) { a.Verdict, a.Reason = Drop, reason }

// A Control is what the arms are compared with.
type Control struct {
	Ref    string    `json:"ref"`
	Commit string    `json:"commit"`
	Median *float64  `json:"median,omitempty"`
	Values []float64 `json:"values,omitempty"`
}

// A Report is the outcome of an experiment.
type Report struct {
	Card       string       `json:"card"`
	Bar        card.Percent `json:"bar"`
	Unit       string       `json:"unit"`
	Runs       int          `json:"runs"`
	Confidence card.Percent `json:"confidence"` // of each interval
	Control    Control      `json:"control"`
	Arms       []*Arm       `json:"arms"`
	// Combined is the second experiment, on the winners together.
	Combined *Report  `json:"combined,omitempty"`
	Notes    []string `json:"notes,omitempty"`
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Run builds the ideas, measures the arms and records with the card those that
// were not kept. An interrupt before the end leaves no trace.
func (e *Experiment) Run(ctx context.Context) (*Report, error) {
	if n := len(e.Refs) + len(e.Ideas); n > MaxArms {
		return nil, fmt.Errorf("%d arms are more than the limit of %d: compare them in groups", n, MaxArms)
	}
	report, err := e.start(ctx)
	if err != nil {
		return nil, err
	}
	for _, ref := range e.Refs {
		commit, err := e.repo().Resolve(ctx, ref)
		if err != nil {
			return nil, err
		}
		report.Arms = append(report.Arms, &Arm{Ref: ref, Commit: commit})
	}
	if dirty, _ := e.repo().Run(ctx, "status", "--porcelain", "--untracked-files=no", "--", notCards); dirty != "" {
		report.note("your uncommitted changes are in neither the control nor the arms")
	}
	if err := e.buildIdeas(ctx, report); err != nil {
		return nil, err
	}
	if err := e.compare(ctx, report); err != nil {
		return nil, err
	}
	if err := e.combine(ctx, report); err != nil {
		return nil, err
	}
	return report, e.remember(context.WithoutCancel(ctx), report)
}

func (e *Experiment) repo() git.Repo { return git.Repo(e.Card.Root) }

// start returns a report that has its control and no arms.
func (e *Experiment) start(ctx context.Context) (*Report, error) {
	if _, ok := git.Find(e.Card.Root); !ok {
		return nil, errors.New("this is not a git repository, and versions are compared as commits")
	}
	commit, err := e.repo().Resolve(ctx, e.Control)
	if err != nil {
		return nil, fmt.Errorf("the control: %w", err)
	}
	return &Report{Card: e.Card.Name, Bar: e.Card.Bar, Control: Control{Ref: e.Control, Commit: commit}}, nil
}

// compare gives a verdict to each of the report's arms that has none.
func (e *Experiment) compare(ctx context.Context, report *Report) error {
	r := rig{card: e.Card, progress: e.Progress, control: &version{name: "the control", commit: report.Control.Commit}}
	run := scripts(e.Card, e.Card.Command, projectFiles(ctx, e.Card))
	var open []*Arm
	for _, arm := range report.Arms {
		if arm.Verdict == "" {
			e.screen(ctx, report, arm, run)
		}
		if arm.Verdict == "" {
			open, r.arms = append(open, arm), append(r.arms, &version{name: arm.name(), commit: arm.Commit})
		}
	}
	if len(open) == 0 {
		return ctx.Err()
	}
	report.Runs, report.Confidence = e.runs(report, len(open)), card.Percent(100*confidence(len(open)))
	if err := r.measure(ctx, report.Runs); err != nil {
		return err
	}
	report.Unit = r.control.warmUp.unit
	for i, arm := range open {
		v := r.arms[i]
		if v.failure != nil {
			arm.drop(v.failure.reason)
			arm.Output = v.failure.output
			continue
		}
		report.Control.Values, report.Control.Median = r.control.values, new(median(r.control.values))
		arm.Values, arm.Median = v.values, new(median(v.values))
		arm.Gain = new(gainOf(r.control.values, v.values, e.Card.Better, len(open)))
		arm.Verdict, arm.Reason = arm.Gain.judge(e.Card.Bar)
	}
	return nil
}

// screen gives the verdicts that need no run, and notes what may mislead, such
// as a change to one of the scripts that are run.
func (e *Experiment) screen(ctx context.Context, report *Report, arm *Arm, run []string) {
	repo, control := e.repo(), report.Control.Commit
	changes := func(path string) bool { return differs(ctx, repo, control+".."+arm.Commit, path) }
	if i := slices.IndexFunc(e.Card.Protect, changes); i >= 0 {
		arm.drop(fmt.Sprintf("changes %s, which the card protects: take it out of `protect` if that is the work", e.Card.Protect[i]))
		return
	}
	// The files' contents before and after name the change under any ref, even once rebased.
	change, _ := repo.Run(ctx, "diff-tree", "-r", "--no-renames", control, arm.Commit, "--", notCards)
	arm.change = card.Digest(cmp.Or(change, arm.Commit))
	if e.recall(arm) {
		return
	}
	if i := slices.IndexFunc(run, changes); i >= 0 {
		report.note("%s changes %s, which the card runs: see that it still does the same work", arm.name(), run[i])
	}
	if !arm.made && differs(ctx, repo, arm.Commit+"..."+control, notCards) {
		report.note("%s lacks changes that the control has, and their effect is measured too: rebase it, or pass --control", arm.name())
	}
	if !arm.made && differs(ctx, repo, control+"..."+arm.Commit, e.Card.File()) {
		report.note("%s changes the card, but is judged by yours", arm.name())
	}
}

// runs returns how often each of that many arms runs.
func (e *Experiment) runs(report *Report, arms int) int {
	runs := e.Runs
	if runs == 0 {
		if runs = e.Card.Runs; runs == 0 || arms > plannedArms {
			runs = max(runs, runsNeeded(e.Card.Noise, e.Card.Bar, arms))
		}
		if runs > maxUnasked {
			report.note("this noise and bar need %d runs and only %d were made, so a real gain may be missed: --runs sets the number", runs, maxUnasked)
			return maxUnasked
		}
	}
	if least := leastRuns(arms); runs < least {
		report.note("%d runs are too few for an interval, so %d were made", runs, least)
		return least
	}
	return runs
}

// arms returns the arms of both experiments.
func (r *Report) arms() []*Arm {
	if r.Combined == nil {
		return r.Arms
	}
	return slices.Concat(r.Arms, r.Combined.Arms)
}
