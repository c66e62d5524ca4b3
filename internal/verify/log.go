package verify

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	// A longer output loses its middle.
	logHead, logTail = 30 << 20, 2 << 20
	// A folder keeps its newest logs, within both of these limits.
	keptLogs, keptLogBytes = 200, 256 << 20
)

// A log takes a check's output. A write never fails, so that a full disk
// cannot change a verdict.
type log struct {
	mu         sync.Mutex
	file       *os.File // nil when no folder is writable
	head, tail []byte
	size       int64
}

func openLog(root string) *log {
	file, _ := create(root, "logs", fmt.Sprintf("%s-%04x.log", time.Now().UTC().Format("20060102-150405.000000"), rand.N(1<<16)))
	if file != nil {
		pruneLogs(filepath.Dir(file.Name()))
	}
	return &log{file: file}
}

func (l *log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.size += int64(len(p))
	room := min(len(p), logHead-len(l.head))
	if room > 0 {
		l.head = append(l.head, p[:room]...)
		_, _ = l.file.Write(p[:room])
	}
	if l.tail = append(l.tail, p[room:]...); len(l.tail) > 2*logTail {
		l.tail = slices.Delete(l.tail, 0, len(l.tail)-logTail)
	}
	return len(p), nil
}

// rest is what follows the head.
func (l *log) rest() string {
	tail := l.tail[max(len(l.tail)-logTail, 0):]
	if lost := l.size - int64(len(l.head)+len(tail)); lost > 0 {
		return fmt.Sprintf("\n[%d bytes left out]\n%s", lost, tail)
	}
	return string(tail)
}

func (l *log) text() string { return string(l.head) + l.rest() }

// close completes the file and returns its path.
func (l *log) close() string {
	if l.file == nil {
		return ""
	}
	_, _ = l.file.WriteString(l.rest())
	_ = l.file.Close()
	return l.file.Name()
}

func pruneLogs(dir string) {
	entries, _ := os.ReadDir(dir) // by name, and so by age
	var size int64
	for i, entry := range slices.Backward(entries) {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".log" {
			if size += info.Size(); size > keptLogBytes || len(entries)-i > keptLogs {
				_ = os.Remove(filepath.Join(dir, entry.Name())) // the next run tries again
			}
		}
	}
}
