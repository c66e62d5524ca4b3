package pr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"fulcrum/internal/github"
	"fulcrum/rules"
)

// Options say which pull requests to look after, and how far to go.
type Options struct {
	Dir      string
	Autonomy rules.Autonomy
	// Names are pull requests as the user gave them. With none, All takes every
	// open one, and otherwise the current branch's is taken.
	Names []string
	All   bool

	DryRun   bool   // change nothing on GitHub
	Method   string // MERGE, SQUASH or REBASE; empty is GitHub's choice
	NoChecks bool   // a pull request without checks can be green

	// Wait is how long to wait for GitHub in all, and Interval the first pause.
	Wait, Interval time.Duration
	Progress       func(string)
}

// A Shepherd looks after some of a repository's pull requests.
type Shepherd struct {
	Options
	repo    *github.Repo
	numbers []int
	pace    pacer

	did     map[int][]string // by pull request
	changes int              // how many things did holds
	reruns  map[int64]int    // by run
	retried map[int64]bool   // by job
}

// New finds the repository and the pull requests.
func New(ctx context.Context, o Options) (*Shepherd, error) {
	// Merging with nothing to show for it is as much as pushing to the base.
	if o.NoChecks && !o.Autonomy.Allows(rules.PushDefault) {
		return nil, fmt.Errorf("--no-checks needs %s, and the level is %s", rules.PushDefault.Needs(), o.Autonomy.Level)
	}
	s := &Shepherd{
		Options: o, pace: pacer{interval: o.Interval, deadline: time.Now().Add(o.Wait), show: o.Progress},
		did: map[int][]string{}, reruns: map[int64]int{}, retried: map[int64]bool{},
	}
	var err error
	if s.repo, err = persist(ctx, &s.pace, func() (*github.Repo, error) { return github.Open(ctx, o.Dir) }); err != nil {
		return nil, err
	}
	s.Method = cmp.Or(s.Method, s.repo.MergeMethod)
	s.numbers, err = persist(ctx, &s.pace, func() ([]int, error) { return s.choose(ctx) })
	return s, err
}

func (s *Shepherd) choose(ctx context.Context) (numbers []int, err error) {
	switch {
	case len(s.Names) > github.MaxOpen:
		return nil, fmt.Errorf("%d pull requests are over the limit of %d", len(s.Names), github.MaxOpen)
	case s.All:
		return s.repo.OpenNumbers(ctx)
	case len(s.Names) == 0:
		n, err := s.repo.Current(ctx)
		return []int{n}, err
	}
	for _, name := range s.Names {
		n, err := s.repo.Number(name)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}

func (s *Shepherd) chose(number int) bool { return slices.Contains(s.numbers, number) }

// Tend looks at each pull request once, and does what the level allows. With
// an error it still returns the reports that it has.
func (s *Shepherd) Tend(ctx context.Context) (Reports, error) {
	reports, err := s.round(ctx)
	s.quoteLogs(ctx, reports...)
	return reports, err
}

// Watch tends the pull requests until none is worth waiting for, or one has
// changed in a way that someone should see.
func (s *Shepherd) Watch(ctx context.Context) (reports Reports, err error) {
	defer func() { s.quoteLogs(ctx, reports...) }()
	before := map[int]string{}
	for {
		if reports, err = persist(ctx, &s.pace, func() (Reports, error) { return s.round(ctx) }); err != nil {
			return reports, err
		}
		var awaited *Report
		for _, r := range reports {
			if r.Context {
				continue
			}
			if was, seen := before[r.Number]; seen && was != r.gist() {
				if r.Status == Blocked || r.Status == Green {
					return reports, nil
				}
				s.pace.reset()
			}
			if before[r.Number] = r.gist(); !r.atRest() {
				awaited = cmp.Or(awaited, r)
			}
		}
		if awaited == nil {
			return reports, nil
		}
		if err := s.pace.pause(ctx, fmt.Sprintf("watching #%d, %s", awaited.Number, awaited.headline())); err != nil {
			return reports, err
		}
	}
}

// gist is the part of a report whose change is news. One more finished job is not.
func (r *Report) gist() string {
	gist := []any{r.Status, r.Head, r.has(Pending, Rerunning, Moved)}
	for _, b := range r.Blockers {
		if !b.Kind.passes() {
			gist = append(gist, b.Detail)
		}
	}
	return fmt.Sprint(gist)
}

// atRest reports whether there is nothing to wait for.
func (r *Report) atRest() bool {
	return r.Status == Green || r.Status == Merged || r.Status == Closed ||
		r.has(Refused) || len(r.Blockers) == 1 && r.has(NoChecks)
}

// round tends each pull request after those that it rests on.
func (s *Shepherd) round(ctx context.Context) (Reports, error) {
	reports, visited := Reports{}, map[int]bool{}
	var visit func(number int) error
	visit = func(number int) error {
		if visited[number] {
			return nil
		}
		visited[number] = true
		if s.Wait == 0 {
			s.Progress(fmt.Sprintf("reading #%d", number))
		}
		p, r, err := s.look(ctx, number)
		if err != nil {
			return err
		}
		changes := s.changes
		for _, b := range r.Blockers {
			// A description that names a pull request does not bring it in.
			if b.Kind == Stacked || s.chose(b.On) {
				if err := visit(b.On); err != nil {
					return err
				}
			}
		}
		if s.changes != changes {
			if p, r, err = s.look(ctx, number); err != nil {
				return err
			}
		}
		reports = append(reports, r)
		return s.act(ctx, p, r, s.retarget, s.rerun, s.merge)
	}
	for _, number := range s.numbers {
		if err := visit(number); err != nil {
			return reports, err
		}
	}
	return reports, nil
}

// look reads and assesses a pull request. It is safe for concurrent use.
func (s *Shepherd) look(ctx context.Context, number int) (*github.Pull, *Report, error) {
	p, err := s.repo.Pull(ctx, number)
	// GitHub starts working out whether one can merge only when asked.
	for tries := 0; err == nil && p.Undecided() && tries < 2; tries++ {
		if err = github.Sleep(ctx, min(s.Interval, time.Second)); err == nil {
			p, err = s.repo.Pull(ctx, number)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	f := facts{Pull: p, now: time.Now(), checksOptional: s.NoChecks}
	for _, n := range dependencies(p.Body, s.repo) {
		switch state, err := s.repo.State(ctx, n); {
		case n == number, errors.Is(err, github.ErrNoPull):
		case err != nil:
			return nil, nil, err
		default:
			f.needs = append(f.needs, dependency{n, state})
		}
	}
	r := assess(f)
	r.Context = !s.chose(number)
	return p, r, nil
}
