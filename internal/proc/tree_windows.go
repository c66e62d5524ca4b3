package proc

import (
	"errors"
	"os/exec"

	"golang.org/x/sys/windows"
)

// Shell returns the arguments that run script in a fresh shell.
func Shell(script string) []string {
	return []string{"powershell", "-NoProfile", "-NonInteractive", "-Command", script}
}

// start puts cmd in a job object, which its descendants join.
func start(cmd *exec.Cmd) (killTree func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	killTree = func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
	}
	if err := cmd.Start(); err != nil {
		killTree()
		return nil, err
	}
	var joined error
	held := cmd.Process.WithHandle(func(process uintptr) {
		joined = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err := errors.Join(held, joined); err != nil {
		killTree()
		return nil, errors.Join(err, cmd.Process.Kill())
	}
	return killTree, nil
}
