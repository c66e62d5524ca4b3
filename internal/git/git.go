// Package git asks a repository questions: from its files where a hook needs
// the answer at once, and from the git program otherwise.
package git

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"fulcrum/internal/files"
)

// A Repo is a folder inside a working tree.
type Repo string

// Find returns the top of the working tree that holds dir.
func Find(dir string) (Repo, bool) {
	for !files.Exists(filepath.Join(dir, ".git")) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
	return Repo(dir), true
}

// Command prepares git to run in the repository without taking optional locks
// or starting the file monitor that its config may name.
func (r Repo) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = string(r)
	return cmd
}

// Run runs git and returns its output, less the final newline.
func (r Repo) Run(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := r.Command(ctx, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// GitDir returns the folder that holds HEAD, for a Repo that Find returned.
func (r Repo) GitDir() string {
	dir := filepath.Join(string(r), ".git")
	pointer, _ := files.Read(dir) // a file only in a linked worktree or a submodule
	linked, ok := strings.CutPrefix(strings.TrimSpace(string(pointer)), "gitdir: ")
	switch {
	case !ok:
		return dir
	case filepath.IsAbs(linked):
		return filepath.Clean(linked)
	}
	return filepath.Join(string(r), linked)
}

// Head returns the branch that is checked out, or else the commit.
func (r Repo) Head() (branch, commit string) {
	data, _ := files.Read(filepath.Join(r.GitDir(), "HEAD"))
	head := strings.TrimSpace(string(data))
	if branch, ok := strings.CutPrefix(head, "ref: refs/heads/"); ok {
		return branch, ""
	}
	return "", head
}
