package loop

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/internal/loop/card"
	"fulcrum/internal/proc"
	"fulcrum/internal/verify"
)

// A rig runs a card's commands on several versions of the code, one at a time.
type rig struct {
	card     *card.Card
	progress func(string)
	control  *version
	arms     []*version
}

// A version is the control or an arm, while it is measured.
type version struct {
	name, commit string
	dir          string
	warmUp       reading
	values       []float64 // by round, in the unit of the control's warm-up
	failure      *failure
}

// A failure is why a version left the measurement.
type failure struct{ reason, output string }

func (f *failure) Error() string { return f.reason + "\n" + f.output }

// measure gives each version a worktree for the length of the measurement. A
// version that fails drops out, and the control's failure is an error.
func (r *rig) measure(ctx context.Context, rounds int) (err error) {
	versions := append([]*version{r.control}, r.arms...)
	for _, v := range versions {
		r.progress("preparing " + v.name)
		v.dir = r.card.Root // without a commit there is only the folder itself
		if v.commit != "" {
			worktree, addErr := git.Repo(r.card.Root).AddWorktree(ctx, v.commit, "")
			if addErr != nil {
				return addErr
			}
			defer func() { err = errors.Join(err, worktree.Remove()) }()
			v.dir = string(worktree.Repo)
		}
		v.dir = filepath.Join(v.dir, r.card.Dir)
		if err := r.settle(v, r.prepare(ctx, v)); err != nil {
			return err
		}
	}
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	current := 0
	for round, i := range schedule(len(versions), rounds, random) {
		// A round is always finished: if the control fails in it too, the arms are not to blame.
		if round > current && !slices.ContainsFunc(r.arms, func(v *version) bool { return v.failure == nil }) {
			break
		}
		current = round
		if v := versions[i]; v.failure == nil {
			if err := r.settle(v, r.run(ctx, v, round, rounds)); err != nil {
				return err
			}
		}
	}
	return nil
}

// settle keeps an arm's failure, and returns any error that ends the measurement.
func (r *rig) settle(v *version, err error) error {
	failed, ok := errors.AsType[*failure](err)
	if !ok {
		return err
	}
	if v.failure = failed; v == r.control {
		return v.err()
	}
	return nil
}

// err describes the failure of a version that nothing can be measured without.
func (v *version) err() error {
	if v.failure == nil {
		return nil
	}
	const hint = "commands run in a fresh checkout: commit what they need, and make ignored files with the card's --setup"
	return fmt.Errorf("on %s, %s\n%s", v.name, strings.TrimSpace(v.failure.Error()), hint)
}

// prepare runs the setup and the guard. The control runs them too, so that no
// arm has warmer caches.
func (r *rig) prepare(ctx context.Context, v *version) error {
	if !files.Exists(v.dir) {
		return &failure{reason: "there is no folder " + r.card.Dir}
	}
	for _, step := range []struct{ name, command string }{{"setup", r.card.Setup}, {"guard", r.card.Guard}} {
		if step.command == "" {
			continue
		}
		r.progress(fmt.Sprintf("running the %s on %s", step.name, v.name))
		result, err := verify.Check{Command: step.command, Dir: v.dir, Timeout: r.card.Timeout.Duration}.Run(ctx)
		if err != nil {
			return err
		}
		if !result.OK() {
			return &failure{fmt.Sprintf("the %s failed (%s)", step.name, result.Reason()), result.Excerpt}
		}
	}
	return nil
}

// run takes one reading.
func (r *rig) run(ctx context.Context, v *version, round, rounds int) error {
	name := fmt.Sprintf("run %d of %d", round, rounds)
	if round == 0 {
		name = "the warm-up"
	}
	r.progress(name + ": " + v.name)
	var stdout, stderr proc.Tail
	ended, err := proc.Command{Args: proc.Shell(r.card.Command), Dir: v.dir, Stdout: &stdout, Stderr: &stderr, Timeout: r.card.Timeout.Duration}.Run(ctx)
	fail := func(how any) error {
		return &failure{fmt.Sprint(name, " ", how), verify.Excerpt(string(stdout) + "\n" + string(stderr))}
	}
	switch {
	case err != nil:
		return err
	case ended.TimedOut:
		return fail("timed out after " + r.card.Timeout.String())
	case !ended.OK():
		return fail(fmt.Sprintf("failed (exit %d)", ended.ExitCode))
	}
	got := reading{value: ended.Elapsed.Seconds(), unit: "s"}
	if r.card.Metric == card.Output {
		if got, err = lastNumber(files.Text(stdout)); errors.Is(err, errNoNumber) {
			got, err = lastNumber(files.Text(stderr))
		}
	}
	if err != nil {
		return fail(err)
	}
	if round == 0 {
		v.warmUp = got
		return nil
	}
	value, err := got.in(r.control.warmUp.unit)
	if err != nil {
		return fail(err)
	}
	v.values = append(v.values, value)
	return nil
}
