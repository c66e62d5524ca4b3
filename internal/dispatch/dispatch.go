package dispatch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"fulcrum/internal/config"
	"fulcrum/internal/git"
	"fulcrum/internal/lever"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/spec"
	"fulcrum/internal/state"
	"fulcrum/internal/verify"
	"fulcrum/internal/worker"
	"fulcrum/rules/antipattern"
)

// notePrefix opens the note on the events that a dispatch leaves in a lever.
const notePrefix = "dispatched: "

// Options are the user's choices. The zero value leaves all to the settings and the evidence.
type Options struct {
	Worker string
	Type   string
	Lanes  int
	Setup  string // a command that prepares each worktree
}

// A Dispatcher hands levers to workers.
type Dispatcher struct {
	Options
	Harness
	pool     worker.Pool
	evidence Evidence
	// noWorker is why the pool is empty, which matters only if no worker is named.
	noWorker error
}

// New reads the workers, the catalogue and the evidence.
func New(cfg *config.Config, options Options) (*Dispatcher, error) {
	d := &Dispatcher{Options: options, Harness: Harness{Config: cfg}}
	d.pool, d.noWorker = worker.Available(cfg)
	var err error
	if d.Catalogue, err = antipattern.Load(config.Dir()); err != nil {
		return nil, err
	}
	d.evidence, err = ReadEvidence(time.Now().Add(-memory))
	return d, err
}

// A Plan is a lever compiled for the worker that should start on it.
type Plan struct {
	ID   int    `json:"id"`
	Slug string `json:"slug"`
	Type string `json:"type"`
	// Worker has no name if none is available.
	Worker worker.Worker `json:"worker"`
	Why    string        `json:"why,omitempty"`
	Split  *spec.Split   `json:"split,omitempty"`
	Spec   spec.Spec     `json:"-"`

	lever *lever.Lever
}

// Plan compiles a lever and chooses its worker. It changes nothing.
func (d *Dispatcher) Plan(ctx context.Context, l *lever.Lever) (Plan, error) {
	p := Plan{ID: l.ID, Slug: l.Slug, lever: l}
	switch {
	case l.Step == record.Cancel:
		return p, fmt.Errorf("lever %d was cancelled", l.ID)
	case len(l.Points()) == 0:
		return p, fmt.Errorf("lever %d has no criteria yet: plan it with `/lever %[1]d`, or add them to its lever.yaml", l.ID)
	}
	var err error
	if p.Spec, err = spec.Compile(ctx, l.Root(), spec.FromLever(l)); err != nil {
		return p, err
	}
	p.Type, p.Split = cmp.Or(d.Type, p.Spec.Type()), p.Spec.Split()
	switch {
	case d.Worker != "":
		if p.Worker, err = worker.All(d.Config).Find(d.Worker); p.Worker.Tier > 1 {
			p.Split = nil
		}
		p.Why = "you named it"
	case d.noWorker == nil:
		p.Worker, p.Why = d.roster(p.Type).first(p.Split != nil)
	}
	return p, err
}

// Prompt returns what the plan's worker is given, or else what one of the lowest tier would be.
func (d *Dispatcher) Prompt(p Plan) string {
	target := p.Worker.Target()
	if target.Worker == "" {
		target = antipattern.Target{Worker: antipattern.Headless, Tier: 1}
	}
	return p.Spec.Prompt(d.Catalogue.For(target))
}

func (d *Dispatcher) roster(taskType string) roster { return roster{d.pool, d.evidence, taskType} }

// Run dispatches one lever in the project, or several in lanes. Once a worker
// has started there is a report, even with an error.
func (d *Dispatcher) Run(ctx context.Context, levers []*lever.Lever) (Report, error) {
	err := d.noWorker
	if d.Worker != "" {
		_, err = worker.Named(d.Config, d.Worker)
	}
	if err != nil {
		return Report{}, err
	}
	var outcomes []*Outcome
	for _, l := range levers {
		unlock, err := claim(l)
		if err != nil {
			return Report{}, err
		}
		defer unlock()
		plan, err := d.Plan(ctx, l)
		if err = cmp.Or(err, plan.ready()); err != nil {
			return Report{}, err
		}
		outcomes = append(outcomes, &Outcome{Plan: plan, Verdict: Escalate, Attempts: Attempts{}})
	}
	repo, inRepo := git.Find(levers[0].Root())
	if !inRepo && len(levers) > 1 {
		return Report{}, errors.New("lanes need a git repository: run `git init`, or dispatch one lever at a time")
	}
	for _, l := range levers {
		if err := fix(ctx, l); err != nil {
			return Report{}, err
		}
	}

	report := Report{Verdict: Accepted, Levers: outcomes}
	if len(levers) > 1 {
		err = d.inLanes(ctx, repo, &report)
	} else {
		err = d.inPlace(ctx, &report)
	}
	for _, o := range outcomes {
		if o.Verdict != Accepted || err != nil {
			report.Verdict = Escalate
		}
		if o.Verdict != Accepted && o.Reason == "" && ctx.Err() != nil {
			o.escalate(ctx.Err())
		}
	}
	return report, cmp.Or(ctx.Err(), err)
}

// claim keeps a second dispatch of the lever out.
func claim(l *lever.Lever) (unlock func(), err error) {
	unlock, err = state.Lock(state.Path("cache", "dispatch-"+strconv.FormatUint(state.Hash(l.Dir), 36)), 0)
	if _, unwritable := errors.AsType[*fs.PathError](err); err != nil && !unwritable && !errors.Is(err, state.ErrNoHome) {
		err = fmt.Errorf("lever %d is being dispatched already", l.ID)
	}
	return unlock, err
}

// ready says why the lever cannot be dispatched, if it cannot.
func (p Plan) ready() error {
	switch l := p.lever; {
	case l.Step == record.Act || l.Step == record.Done:
		return fmt.Errorf("lever %d is at step %s, so there is nothing to dispatch", l.ID, l.Step)
	case l.Pause != "":
		return fmt.Errorf("lever %d is paused (%s): `fulcrum lever status %[1]d` says why", l.ID, l.Pause)
	case len(record.Commands(l.Points())) == 0:
		return fmt.Errorf("lever %d has no shell verifier, so nothing could check a worker: add one", l.ID)
	case len(p.Spec.Missing) > 0 && !dispatchedBefore(l): // a worker may have been asked to remove it
		return fmt.Errorf("lever %d: %w", l.ID, p.Spec.Err())
	}
	return nil
}

func dispatchedBefore(l *lever.Lever) bool {
	return slices.ContainsFunc(l.Criteria, func(c lever.Criterion) bool {
		return slices.ContainsFunc(c.Events, func(e lever.Event) bool { return strings.HasPrefix(e.Note, notePrefix) })
	})
}

// fix makes the criteria as they are now the ones that count.
func fix(ctx context.Context, l *lever.Lever) error {
	if l.Step != record.Plan {
		return l.Adopt()
	}
	_, err := l.Advance(ctx, lever.Runner{})
	return err
}

func (d *Dispatcher) inPlace(ctx context.Context, report *Report) error {
	o := report.Levers[0]
	root := o.lever.Root()
	tree, err := startWatch(ctx, root)
	if err != nil {
		return err
	}
	defer tree.stop()
	backup := tree.backup(ctx, "Before dispatching "+o.lever.Name())
	err = d.work(ctx, tree, o, d.Progress)
	report.compare(ctx, root, backup, o.Attempts)
	if err != nil {
		return err
	}
	d.vouch(ctx, root, o.Attempts.Last().Results)
	return o.settle(o.Attempts.Last().Results)
}

// vouch tells the stop gate how the project's own checks did on the tree in
// dir. Naming the tree takes time, so it is not done for other checks.
func (d *Dispatcher) vouch(ctx context.Context, dir string, results []lever.Result) {
	var verdict verify.Verdict
	for _, result := range results {
		if slices.Contains(d.Config.Verify.Commands, result.Command) {
			verdict = append(verdict, result.Result)
		}
	}
	if len(verdict) == 0 {
		return
	}
	if tree, err := verify.Fingerprint(ctx, dir); err == nil {
		_ = verify.Record(d.Config.Root, tree, verdict) // without it, the gate asks for a run
	}
}

// work runs the loop on a lever, and adds its attempts to the evidence.
func (d *Dispatcher) work(ctx context.Context, tree *watch, o *Outcome, progress func(string)) error {
	h := d.Harness
	if h.Progress = progress; d.Worker == "" {
		h.Next = d.roster(o.Type).next
	}
	attempts, err := h.run(ctx, tree, o.Spec, o.Worker)
	o.Attempts, o.Repairs, o.Verdict = append(o.Attempts, attempts...), max(len(attempts)-1, 0), attempts.Last().Verdict
	o.ChangedTests = attempts.changedTests(o.Spec)
	return errors.Join(err, attempts.record(o.Type))
}

// settle writes results that are true of the user's tree into the lever.
func (o *Outcome) settle(results []lever.Result) error {
	if err := o.lever.Settle(results, notePrefix+o.Attempts.Last().Worker.Name); err != nil {
		return err
	}
	for _, point := range o.lever.Waiting() {
		o.Waiting = append(o.Waiting, point.ID)
	}
	if o.Verdict == Accepted {
		o.Next = o.lever.Report("", nil).Next
	}
	return nil
}
