//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// Shell returns the arguments that run script in a fresh shell.
func Shell(script string) []string { return []string{"/bin/sh", "-c", script} }

// start gives cmd a session of its own, so that one signal reaches its tree.
func start(cmd *exec.Cmd) (killTree func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start()
}
