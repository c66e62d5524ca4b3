//go:build unix

package proc

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"syscall"
)

// Shell returns the arguments that run script in a fresh shell.
func Shell(script string) []string { return []string{"/bin/sh", "-c", script} }

// start gives cmd a session of its own, so that one signal reaches its tree,
// and a mark in its environment that shows up whatever leaves the session.
func start(cmd *exec.Cmd) (killTree func(), err error) {
	mark := fmt.Sprintf("FULCRUM_RUN_%X=1", rand.Uint64())
	cmd.Env = append(cmd.Env, mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error {
		killStrays(cmd.Process.Pid, mark)
		return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	}
	reaper, leader, err := startReaper()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, leader.Close(), reaper.Wait())
	}
	fmt.Fprintln(leader, cmd.Process.Pid)
	return func() {
		_ = cmd.Cancel() // usually nothing is left
		_ = reaper.Process.Kill()
		_ = reaper.Wait()
	}, nil
}

// startReaper starts a process that is told a group's leader, and ends the
// group when the pipe closes. That covers a host that kills this process outright.
func startReaper() (reaper *exec.Cmd, leader io.WriteCloser, err error) {
	reaper = exec.Command("/bin/sh", "-c", `read -r group || exit 0; read -r _; kill -s KILL -- "-$group"`) //nolint:noctx // It must outlive everything.
	reaper.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if leader, err = reaper.StdinPipe(); err != nil {
		return nil, nil, err
	}
	return reaper, leader, reaper.Start()
}
