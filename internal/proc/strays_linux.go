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
	stopped, since := map[int]bool{}, statOf(os.Getpid()).started
	belongs := func(pid int) bool {
		stat := statOf(pid)
		return stat.started >= since && (stat.session == session || stopped[stat.parent] || isMarked(pid, mark))
	}
	for found := true; found; {
		found = false
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			if pid, err := strconv.Atoi(entry.Name()); err == nil && !stopped[pid] && belongs(pid) {
				stopped[pid] = true
				found = syscall.Kill(pid, syscall.SIGSTOP) == nil || found
			}
		}
	}
	for pid := range stopped {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may be another user's
	}
}

type stat struct{ parent, session, started int }

// statOf returns zeros for a process that has just gone.
func statOf(pid int) stat {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	afterName := bytes.Fields(data[bytes.LastIndexByte(data, ')')+1:])
	if len(afterName) < 20 {
		return stat{}
	}
	field := func(i int) int {
		n, _ := strconv.Atoi(string(afterName[i]))
		return n
	}
	return stat{parent: field(1), session: field(3), started: field(19)}
}

func isMarked(pid int, mark string) bool {
	environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
	return bytes.Contains(environment, []byte(mark))
}
