package bench

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"fulcrum/internal/config"
	"fulcrum/internal/dispatch"
	"fulcrum/internal/spec"
	"fulcrum/internal/worker"
	"fulcrum/rules/antipattern"
)

// A Mode is how a worker is given a task.
type Mode string

const (
	// Bare is the brief, in one conversation.
	Bare Mode = "bare"
	// Harnessed is the loop of a dispatch, in which the worker repairs its own work.
	Harnessed Mode = "harnessed"
)

// A Bench runs a suite on some workers.
type Bench struct {
	suite   Suite
	workers worker.Pool
	harness dispatch.Harness
}

// New takes the workers that are named, or else those that a dispatch would choose from.
func New(cfg *config.Config, suite Suite, names []string) (*Bench, error) {
	catalogue, err := antipattern.Load(config.Dir())
	if err != nil {
		return nil, err
	}
	b := &Bench{suite: suite, harness: dispatch.Harness{Config: cfg, Catalogue: catalogue}}
	if len(names) == 0 {
		b.workers, err = worker.Available(cfg)
		return b, err
	}
	named := map[string]bool{}
	for _, name := range names {
		w, err := worker.Named(cfg, name)
		if err != nil {
			return nil, err
		}
		named[w.Name] = true
	}
	b.workers = slices.DeleteFunc(worker.All(cfg), func(w worker.Worker) bool { return !named[w.Name] })
	return b, nil
}

// A Plan is what a bench will spend.
type Plan struct {
	Tasks   []string    `json:"tasks"`
	Workers worker.Pool `json:"workers"`
	// LeastRuns and MostRuns count model runs with no repair, and with every one.
	LeastRuns int `json:"least_runs"`
	MostRuns  int `json:"most_runs"`
}

// Plan counts the model runs.
func (b *Bench) Plan() Plan {
	pairs := len(b.suite) * len(b.workers)
	return Plan{b.suite.Names(), b.workers, 2 * pairs, (2 + dispatch.MaxRepairs) * pairs}
}

// A Run is one worker's go at one task.
type Run struct {
	Task   string `json:"task"`
	Worker string `json:"worker"`
	Mode   Mode   `json:"mode"`
	Grade
	Cost
	// Failure is how the worker's process last failed, if it did.
	Failure string   `json:"failure,omitempty"`
	Logs    []string `json:"logs"`
}

// A Cost is what conversations took. It leaves out the checks.
type Cost struct {
	ModelRuns int           `json:"model_runs"`
	Seconds   float64       `json:"seconds"`
	Tokens    worker.Tokens `json:"tokens"`
}

func (c *Cost) add(more Cost) {
	c.ModelRuns, c.Seconds = c.ModelRuns+more.ModelRuns, round(c.Seconds+more.Seconds, 1000)
	c.Tokens.Add(more.Tokens)
}

// Run has every worker do every task in both modes. It does one at a time, so
// that no hidden check and no other answer is on disk while a worker runs.
// With an error, the report has the tasks that all workers had finished.
func (b *Bench) Run(ctx context.Context, progress func(string)) (Report, error) {
	progress("trying the checks on a solution")
	if err := b.rehearse(ctx); err != nil {
		return Report{}, err
	}
	plan := b.Plan()
	var runs []Run
	for _, task := range b.suite {
		finished := len(runs)
		for _, w := range b.workers {
			for _, mode := range []Mode{Bare, Harnessed} {
				label := fmt.Sprintf("%d/%d %s, %s: ", len(runs)+1, plan.LeastRuns, task.Name, mode)
				run, err := b.run(ctx, task, w, mode, func(text string) { progress(label + text) })
				if err != nil {
					return newReport(plan, runs[:finished]), err
				}
				runs = append(runs, run)
			}
		}
	}
	return newReport(plan, runs), nil
}

// rehearse scores one solution, so that no model run is spent on checks that cannot pass here.
func (b *Bench) rehearse(ctx context.Context) error {
	i := slices.IndexFunc(b.suite, func(t Task) bool { return len(t.Solution) > 0 })
	if i < 0 {
		return nil
	}
	task := b.suite[i]
	solved, err := task.try(ctx, task.Solution, b.checkTimeout())
	if problem := solved.problem(); err == nil && problem != "" {
		return fmt.Errorf("no worker was started, because task %s does not work here: %s", task.Name, problem)
	}
	return err
}

func (b *Bench) checkTimeout() time.Duration { return b.harness.Config.Verify.Timeout.Duration }

func (b *Bench) run(ctx context.Context, task Task, w worker.Worker, mode Mode, progress func(string)) (Run, error) {
	run := Run{Task: task.Name, Worker: w.Name, Mode: mode}
	err := inWorkspace(ctx, task, func(space *workspace) error {
		attempts, err := b.work(ctx, space, w, mode, progress)
		if err != nil && (ctx.Err() != nil || mode == Bare || len(attempts) == 0) {
			return err
		}
		for _, a := range attempts {
			run.add(Cost{1, a.Seconds, a.Tokens})
			if run.Logs = append(run.Logs, a.Log); a.Failure != "" {
				run.Failure = a.Failure
			}
		}
		if err != nil { // a worker that wrecks its copy loses that run, and no other
			run.Failure = "stopped the harness: " + err.Error()
		}
		progress("scoring " + w.Name)
		run.Grade, err = space.grade(ctx, b.checkTimeout())
		return err
	})
	return run, err
}

func (b *Bench) work(ctx context.Context, space *workspace, w worker.Worker, mode Mode, progress func(string)) (dispatch.Attempts, error) {
	defer setenv("TMPDIR", space.tmp)()
	h := b.harness
	if mode == Bare {
		progress(w.Name + " is working")
		ran, err := w.Run(ctx, worker.Job{Dir: space.dir, Prompt: space.task.prompt(), Timeout: h.Config.Dispatch.Timeout.Duration})
		return dispatch.Attempts{{Failure: ran.Failure, Seconds: ran.Elapsed.Seconds(), Tokens: ran.Tokens, Log: ran.Log}}, err
	}
	s, err := spec.Compile(ctx, space.dir, space.task.forHarness())
	if err != nil {
		return nil, err
	}
	h.Progress = progress
	return h.Run(ctx, space.dir, s, w)
}

// setenv sets a variable for every child until it is undone. Only a malformed name could fail.
func setenv(name, value string) (undo func()) {
	was, wasSet := os.LookupEnv(name)
	_ = os.Setenv(name, value)
	return func() {
		if _ = os.Unsetenv(name); wasSet {
			_ = os.Setenv(name, was)
		}
	}
}
