package lever

import (
	"context"
	"time"

	"fulcrum/internal/config"
	"fulcrum/internal/verify"
)

// A pass is true only of the files that were there. Check cannot rerun the
// user, so it compares the files that they saw with the ones that it finds.

const lapsed = "files changed after the user confirmed it"

// tree returns the project's fingerprint, or "" if it takes longer to read than a hook can wait.
func (l *Lever) tree(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	tree, err := verify.Fingerprint(ctx, config.Root(l.Root()))
	if err != nil {
		return ""
	}
	return tree
}

// treeIfConfirmed spares a lever with no confirmations the reading.
func (l *Lever) treeIfConfirmed(ctx context.Context) string {
	if len(l.record.Seen) == 0 {
		return ""
	}
	return l.tree(ctx)
}

func (l *Lever) changedSinceCheck(ctx context.Context) bool {
	return l.record.Checked != "" && l.record.Checked != l.tree(ctx)
}

func (l *Lever) see(id, tree string) {
	if l.record.Seen == nil {
		l.record.Seen = map[string]string{}
	}
	l.record.Seen[id] = tree
}

// carry keeps confirmations through what the verifiers themselves wrote, such as a report.
func (l *Lever) carry(before, after string) {
	for id, seen := range l.record.Seen {
		if seen == before && after != "" {
			l.record.Seen[id] = after
		}
	}
}

// lapse withdraws the confirmations that were of another tree.
func (l *Lever) lapse(tree string) {
	for _, point := range l.record.Points {
		if seen := l.record.Seen[point.ID]; seen != "" && tree != "" && seen != tree {
			l.log(point, false, lapsed, rerun)
		}
	}
}
