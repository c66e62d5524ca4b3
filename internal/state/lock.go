package state

import (
	"context"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// Lock takes an exclusive lock on the file at path, whose folder must exist,
// waiting for it no longer than patience. The system frees the lock of a
// process that dies.
func Lock(path string, patience time.Duration) (unlock func(), err error) {
	lock := flock.New(path)
	held, err := lock.TryLock()
	if !held && err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		_, err = lock.TryLockContext(ctx, time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
