package git

import (
	"context"
	"path/filepath"
	"strings"

	"fulcrum/internal/files"
)

// A Dir is the folder that holds a repository's HEAD. It is empty outside any repository.
type Dir string

// FindDir returns the Dir of the working tree that holds dir.
func FindDir(dir string) Dir {
	if repo, ok := Find(dir); ok {
		return Dir(repo.GitDir())
	}
	return ""
}

// Common returns the folder that all of a repository's worktrees share.
func (d Dir) Common() string {
	common := d.read(string(d), "commondir")
	if filepath.IsAbs(common) {
		return common
	}
	return filepath.Join(string(d), common)
}

// Branch returns the branch that is checked out, or "".
func (d Dir) Branch() string { return d.follow(string(d), "HEAD", "refs/heads/") }

// DefaultBranch returns the branch that a remote's HEAD was last seen to name, or "".
func (d Dir) DefaultBranch(remote string) string {
	prefix := "refs/remotes/" + remote + "/"
	return d.follow(d.Common(), prefix+"HEAD", prefix)
}

// Has reports whether a ref, given by its full name, exists.
func (d Dir) Has(ref string) bool {
	if d.tabled() {
		return d.ask("show-ref", "--verify", ref) != ""
	}
	common := d.Common()
	return d.read(common, ref) != "" || strings.Contains(d.read(common, "packed-refs")+"\n", " "+ref+"\n")
}

// follow returns the name under prefix that a symbolic ref points to, or "".
func (d Dir) follow(folder, ref, prefix string) string {
	target := strings.TrimPrefix(d.read(folder, ref), "ref: ")
	if d.tabled() {
		target = d.ask("symbolic-ref", ref)
	}
	if name, ok := strings.CutPrefix(target, prefix); ok {
		return name
	}
	return ""
}

func (d Dir) read(folder, name string) string {
	if d == "" {
		return ""
	}
	data, _ := files.Read(filepath.Join(folder, name))
	return strings.TrimSpace(string(data))
}

// tabled reports whether refs are kept in a reftable, which only git can read.
func (d Dir) tabled() bool { return d != "" && files.Exists(filepath.Join(string(d), "reftable")) }

func (d Dir) ask(args ...string) string {
	answer, _ := Repo(d).Run(context.Background(), append([]string{"--git-dir=."}, args...)...) // a failure is a ref that is not there
	return answer
}
