package proc

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"syscall"
)

// killStrays ends each process that is in the session, has the mark, or
// descends from one that does. It stops them all first, so that none can fork
// unseen or lose the parent that gives it away.
func killStrays(session int, mark string) {
	stopped := map[int]bool{}
	for found := true; found; {
		found = false
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			if pid, err := strconv.Atoi(entry.Name()); err == nil && !stopped[pid] && belongs(pid, session, mark, stopped) {
				stopped[pid] = true
				found = syscall.Kill(pid, syscall.SIGSTOP) == nil || found
			}
		}
	}
	for pid := range stopped {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may be another user's
	}
}

func belongs(pid, session int, mark string, known map[int]bool) bool {
	// A process that has just gone has empty files, and belongs nowhere.
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	var state string
	var parent, group, itsSession int
	_, _ = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent, &group, &itsSession)
	if itsSession == session || known[parent] {
		return true
	}
	environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
	return bytes.Contains(environment, []byte(mark))
}
