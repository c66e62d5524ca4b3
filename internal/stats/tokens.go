package stats

import (
	"cmp"
	"context"
	"hash/maphash"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"fulcrum/hooks"
	"fulcrum/internal/files"
)

// MainAgent is the name of the agent that the user talks to.
const MainAgent = "main"

// Tokens is what some requests to a model used.
type Tokens struct {
	Requests int64 `json:"requests"`
	Input    int64 `json:"input"` // less Cached
	Cached   int64 `json:"cached"`
	Output   int64 `json:"output"`
	Total    int64 `json:"total"`
}

func (t *Tokens) add(u Tokens) {
	*t = Tokens{t.Requests + u.Requests, t.Input + u.Input, t.Cached + u.Cached, t.Output + u.Output, t.Total + u.Total}
}

// An Agent is the tokens of one agent on one model.
type Agent struct {
	Host  string `json:"host"`
	Name  string `json:"agent"`
	Model string `json:"model"`
	Tokens
}

func (r *Report) addTokens(ctx context.Context, days calendar) error {
	r.Agents = []Agent{}
	for _, host := range hooks.Hosts {
		t := newTally(host.Usage, r.Since)
		if err := t.readAll(ctx, host.Setup.Layout("").Home); err != nil {
			return err
		}
		r.Skipped.TranscriptLines += int(t.skippedLines.Load())
		r.Skipped.TranscriptFiles += int(t.skippedFiles.Load())
		for day, total := range t.byDate {
			days.on(day).Tokens += total
		}
		for _, a := range t.agents {
			side := &r.Subagents
			if a.Name == "" {
				side = &r.Main
			}
			if side.add(a.Tokens); a.Requests > 0 {
				r.Agents = append(r.Agents, Agent{host.Name, cmp.Or(a.Name, MainAgent), a.Model, a.Tokens})
			}
		}
	}
	slices.SortFunc(r.Agents, func(a, b Agent) int {
		return cmp.Or(cmp.Compare(b.Total, a.Total), cmp.Compare(a.Host, b.Host), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Model, b.Model))
	})
	return nil
}

// A tally adds up the transcripts of one host, which several readers share.
type tally struct {
	usage hooks.Usage
	since time.Time
	seed  maphash.Seed
	names sync.Map // of sub-agents
	long  struct {
		sync.Mutex
		line []byte
	}
	skippedLines, skippedFiles atomic.Int64

	mu sync.Mutex
	// seen keeps a request that a fork has copied from counting again.
	seen   map[requestID]struct{}
	agents map[[2]string]*Agent
	byDate map[date]int64
}

func newTally(usage hooks.Usage, since time.Time) *tally {
	return &tally{
		usage: usage, since: since, seed: maphash.MakeSeed(),
		seen: map[requestID]struct{}{}, agents: map[[2]string]*Agent{}, byDate: map[date]int64{},
	}
}

// readAll reads the shallowest files first, so that a sub-agent comes after its
// caller, which has its name and owns any requests that it inherited.
func (t *tally) readAll(ctx context.Context, home string) error {
	const mostReaders = 8
	byDepth := t.find(home)
	for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
		var readers errgroup.Group
		readers.SetLimit(min(runtime.GOMAXPROCS(0), mostReaders))
		for _, f := range byDepth[depth] {
			readers.Go(func() error {
				t.open(f).read(ctx)
				return ctx.Err()
			})
		}
		if err := readers.Wait(); err != nil {
			return err
		}
	}
	return nil
}

type file struct {
	path    string
	size    int64
	written time.Time // dates the requests that give no time of their own
}

// find lists the transcripts that were written to in the period.
func (t *tally) find(home string) (byDepth map[int][]file) {
	byDepth = map[int][]file{}
	for _, folder := range t.usage.Folders {
		root := filepath.Join(home, folder)
		if !filepath.IsAbs(root) || !files.Exists(root) {
			continue
		}
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil {
				t.skippedFiles.Add(1)
			}
			if !strings.HasSuffix(name, ".jsonl") {
				return nil
			}
			path, depth := filepath.Join(root, name), strings.Count(name, "/")
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !info.ModTime().Before(t.since) {
				byDepth[depth] = append(byDepth[depth], file{path, info.Size(), info.ModTime()})
			}
			return nil
		})
	}
	return byDepth
}

func (t *tally) agent(name, model string) *Agent {
	t.mu.Lock()
	defer t.mu.Unlock()
	key := [2]string{name, model}
	if t.agents[key] == nil {
		t.agents[key] = &Agent{Name: name, Model: model}
	}
	return t.agents[key]
}

// add counts the requests that have not been counted yet, and empties the batch.
func (t *tally) add(batch map[requestID]request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, r := range batch {
		if _, counted := t.seen[id]; !counted {
			t.seen[id] = struct{}{}
			r.by.add(r.tokens)
			t.byDate[r.date] += r.tokens.Total
		}
	}
	clear(batch)
}
