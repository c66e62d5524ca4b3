//go:build unix

package hooks

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// readWithin asks the kernel to wait. A timer would wake a second thread, which costs a hook more than its reading.
func readWithin(f *os.File, p []byte, patience time.Duration) (int, error) {
	for {
		ready, err := unix.Poll([]unix.PollFd{{Fd: int32(f.Fd()), Events: unix.POLLIN}}, int(patience.Milliseconds()))
		switch {
		case errors.Is(err, unix.EINTR):
		case ready == 0:
			return 0, errSilent
		default:
			return f.Read(p)
		}
	}
}
