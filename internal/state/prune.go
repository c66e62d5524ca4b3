package state

import (
	"os"
	"path/filepath"
	"time"
)

const (
	day = 24 * time.Hour
	// Retention is how long an untouched conversation, cache, verdict or log is kept.
	Retention = 90 * day
)

// DueForPruning reports, at most once a day, that it is time to prune.
func DueForPruning(now time.Time) bool {
	mark := Path("pruned")
	if info, err := os.Stat(mark); err == nil && now.Sub(info.ModTime()).Abs() < day {
		return false
	}
	f, err := Open(mark, os.O_WRONLY)
	return err == nil && f.Close() == nil && os.Chtimes(mark, now, now) == nil
}

// Prune deletes what has outlived Retention.
func Prune(now time.Time) {
	for _, name := range []string{"cache", "conversations", "logs", "verdicts"} {
		entries, _ := os.ReadDir(Path(name))
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > Retention {
				_ = os.RemoveAll(filepath.Join(Path(name), entry.Name())) // the next pass tries again
			}
		}
	}
}
