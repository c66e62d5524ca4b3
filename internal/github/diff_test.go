//go:build hosts

package github_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fulcrum/internal/github"
	"fulcrum/internal/github/githubtest"
)

func TestPullDiffIsOfTheCommitsThatItNames(t *testing.T) {
	pull, dir, path := &githubtest.Pull{Number: 7, Title: "Round totals"}, t.TempDir(), "/usr/bin:/bin"
	if programs := filepath.SplitList(os.Getenv("FULCRUM_GH")); len(programs) > 0 {
		path = filepath.Dir(programs[0]) + ":" + path
	} else {
		path = os.Getenv("PATH")
	}
	// gh inherits this process's environment, so nothing of the real one may remain.
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		t.Setenv(name, "")
		os.Unsetenv(name)
	}
	for _, variable := range append((&githubtest.Server{Pulls: []*githubtest.Pull{pull}}).Start(t), "HOME="+t.TempDir(), "PATH="+path) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	if out, err := exec.Command("sh", "-c", `git init -q "$0" && git -C "$0" remote add origin "$1"`, dir, githubtest.URL).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	got, err := github.PullDiff(t.Context(), dir, "#7")
	want := github.Diff{
		Number: 7, Title: "Round totals", Base: "main", Head: "topic-7", BaseCommit: "base", HeadCommit: pull.Head(),
		Patch: "application/vnd.github.diff of base..." + pull.Head() + "\n",
	}
	if err != nil || got != want {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}
