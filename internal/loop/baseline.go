package loop

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/internal/loop/card"
)

// BaselineRuns is how often each of the baseline's two copies runs by default.
const BaselineRuns = 15

// notCards is the pathspec of everything but the cards, which are not code.
const notCards = ":(exclude)" + card.Folder

// A Baseline is a card that has just been measured.
type Baseline struct {
	*card.Card
	File        string `json:"file"`
	InsideNoise bool   `json:"inside_noise"`
	// ReadFrom is the line that an output metric was found in.
	ReadFrom string `json:"read_from,omitempty"`
	// Verifier is the command that makes the card a lever's criterion.
	Verifier string   `json:"verifier"`
	Notes    []string `json:"notes,omitempty"`
}

// WriteCard measures two copies of the working tree against each other, just as
// arms will be, and saves the card with what they showed.
func WriteCard(ctx context.Context, c *card.Card, runs int, progress func(string)) (*Baseline, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	b := &Baseline{Card: c, File: c.File()}
	if files.Exists(c.Path()) {
		b.Notes = append(b.Notes, "this replaces the card that was there, and keeps its record of what was tried")
	}
	repo := git.Repo(c.Root)
	head, err := repo.Resolve(ctx, "HEAD")
	snapshot := ""
	if err != nil {
		b.Notes = append(b.Notes, "there is no commit here, so the commands ran in this folder itself; arms need a git repository")
	} else if snapshot, err = repo.Snapshot(ctx, "Baseline"); err != nil {
		return nil, err
	} else if differs(ctx, repo, head+".."+snapshot, notCards) {
		b.Notes = append(b.Notes, "the baseline includes uncommitted changes, but arms and checks start from a commit: commit them and run `fulcrum loop card "+c.Name+"`")
	}

	first, second := &version{name: "the baseline", commit: snapshot}, &version{name: "the baseline", commit: snapshot}
	r := rig{card: c, progress: progress, control: first, arms: []*version{second}}
	if err := cmp.Or(r.measure(ctx, max(runs, leastRuns(1))), second.err()); err != nil {
		return nil, err
	}
	c.Measured = card.Measured{
		Date: today(), Commit: head, Unit: first.warmUp.unit,
		Baseline: card.Round(median(slices.Concat(first.values, second.values)), 6),
		Noise:    noiseOf(first.values, second.values),
	}
	c.Runs = runsNeeded(c.Noise, c.Bar, plannedArms)
	b.InsideNoise, b.ReadFrom = c.Bar <= c.Noise, first.warmUp.text
	b.Verifier = fmt.Sprintf("fulcrum loop check %s --pin %s", c.Name, c.Pin())
	if snapshot != "" && strings.Contains(c.Command, c.Root+string(filepath.Separator)) {
		b.Notes = append(b.Notes, "the command names this checkout by its full path, so every arm would run the same files: use relative paths")
	}
	if c.Baseline == 0 {
		b.Notes = append(b.Notes, "the baseline is zero, so any steady change from it counts as 100%")
	}
	return b, c.Save()
}

func today() string { return time.Now().Format(time.DateOnly) }

// differs reports whether two commits, given as a range, differ in any of the paths.
func differs(ctx context.Context, repo git.Repo, commits string, paths ...string) bool {
	changed, _ := repo.Run(ctx, append([]string{"diff", "--name-only", commits, "--"}, paths...)...) // unrelated histories have no base
	return changed != ""
}
