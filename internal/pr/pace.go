package pr

import (
	"context"
	"errors"
	"fmt"
	"time"

	"fulcrum/internal/github"
)

// ErrTimeout means that waiting brought no result in the time allowed.
var ErrTimeout = errors.New("still waiting when the time ran out: run it again, or raise --timeout")

const (
	// Each pause is half as long again as the last, up to this many intervals.
	longestPause = 12
	// maxFailures is how many requests in a row may go unanswered.
	maxFailures = 5
)

// A pacer spaces out looks at GitHub. With no deadline it never waits.
type pacer struct {
	interval, last time.Duration
	deadline       time.Time
	show           func(string)
}

// next returns the length of the coming pause.
func (p *pacer) next() time.Duration {
	p.last = min(max(p.last*3/2, p.interval), longestPause*p.interval)
	return p.last
}

func (p *pacer) reset() { p.last = 0 }

func (p *pacer) pause(ctx context.Context, why string) error {
	left := time.Until(p.deadline)
	if left <= 0 {
		return ErrTimeout
	}
	p.show(why)
	return github.Sleep(ctx, min(p.next(), left))
}

// persist calls look until it gets past rate limits and outages. Each try starts
// afresh, so that nothing is merged on the strength of what was read before a wait.
func persist[T any](ctx context.Context, p *pacer, look func() (T, error)) (T, error) {
	for failures := 1; ; failures++ {
		result, err := look()
		limit, limited := errors.AsType[*github.RateLimit](err)
		if !limited && !errors.Is(err, github.ErrUnavailable) || failures == maxFailures {
			return result, err
		}
		wait := p.next()
		if limited {
			wait += max(time.Until(limit.Until), 0)
		}
		if time.Now().Add(wait).After(p.deadline) {
			return result, err
		}
		p.show(fmt.Sprintf("waiting %s: %v", wait.Round(time.Second), err))
		if err := github.Sleep(ctx, wait); err != nil {
			return result, err
		}
	}
}
