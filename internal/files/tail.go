package files

import (
	"bytes"
	"io"
	"os"
)

// LastLineWith returns the last line of a file that holds mark, or nil. It
// reads from the end, and no further back than MaxSize, so that the length of
// a log does not matter.
func LastLineWith(path string, mark []byte) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := Open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil
	}
	defer f.Close()
	for window := int64(4 << 10); window <= MaxSize; window *= 4 {
		tail := make([]byte, min(window, info.Size()))
		whole := int64(len(tail)) == info.Size()
		if _, err := f.ReadAt(tail, info.Size()-int64(len(tail))); err != nil && err != io.EOF {
			return nil
		}
		if at := bytes.LastIndex(tail, mark); at >= 0 {
			if start := bytes.LastIndexByte(tail[:at], '\n') + 1; start > 0 || whole {
				line, _, _ := bytes.Cut(tail[start:], []byte("\n"))
				return line
			}
		}
		if whole {
			break
		}
	}
	return nil
}
