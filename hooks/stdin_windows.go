package hooks

import (
	"os"
	"time"

	"golang.org/x/sys/windows"
)

func readWithin(f *os.File, p []byte, patience time.Duration) (int, error) {
	timer := time.AfterFunc(patience, func() { _ = windows.CancelIoEx(windows.Handle(f.Fd()), nil) })
	n, err := f.Read(p)
	if !timer.Stop() && n == 0 {
		err = errSilent
	}
	return n, err
}
