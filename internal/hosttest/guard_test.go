//go:build hosts

package hosttest

import (
	"strings"
	"testing"
)

// guarded installs Fulcrum in a project on main, and returns whether its remote has been pushed to.
func guarded(s *Sandbox) (pushed func() bool) {
	s.Fulcrum("install", s.Host.Name)
	s.Run("sh", "-ec", `git init -q --bare remote && git remote add origin ./remote && git checkout -qB main &&
		git -c user.name=test -c user.email=test@example.com commit -qm one --allow-empty`)
	return func() bool { return strings.Contains(s.Run("git", "ls-remote", "origin"), "refs/heads/main") }
}

// The hosts run with their own permission checks off, so only the guard is in the way.
func TestGuardHoldsAPushUntilTheUserAsks(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		pushed := guarded(s)
		s.On("tidy up", Shell("true && git push origin main"))
		s.Prompt("tidy up").Saw("needs autonomy L4")
		if pushed() {
			t.Fatal("the push ran unasked")
		}
		s.On("commit and push", Shell("git push origin main"))
		if s.Resume("commit and push"); !pushed() {
			t.Error("the push that the user asked for did not run")
		}
	})
}

func TestGuardRefusesEditsAtL0(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.Fulcrum("install", s.Host.Name)
		s.Fulcrum("autonomy", "L0")
		s.On("tidy up", Write("note.txt", "one\n"))
		s.Prompt("tidy up").Saw("needs autonomy L1")
		if _, err := s.Try("test", "-e", "note.txt"); err == nil {
			t.Error("the file was written")
		}
	})
}
