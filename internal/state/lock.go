package state

import (
	"errors"
	"fmt"
	"os"
	"time"
)

// Lock takes an exclusive lock on the file at path, waiting for it no longer
// than patience. The system frees the lock of a process that dies.
func Lock(path string, patience time.Duration) (unlock func(), err error) {
	f, err := openLocked(path, patience)
	if err != nil {
		return nil, err
	}
	return func() { _ = f.Close() }, nil
}

// openLocked returns a file that is locked until it is closed. Locking
// libraries open the file again, through the poller that files.Open avoids.
func openLocked(path string, patience time.Duration) (*os.File, error) {
	f, err := Open(path, os.O_RDWR)
	if err != nil {
		return nil, err
	}
	for began := time.Now(); ; time.Sleep(time.Millisecond) {
		held, err := tryLock(f)
		if held {
			return f, nil
		}
		if err == nil && time.Since(began) > patience {
			err = fmt.Errorf("another process has held it for %v", patience)
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("locking %s: %w", path, err), f.Close())
		}
	}
}
