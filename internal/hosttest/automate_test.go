//go:build hosts

package hosttest

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// The steps of a generated workflow run as on a runner, but for those that
// download or log in. The task asks for a push that its level does not cover.
func TestAutomationRunsItsTaskUnderTheGuard(t *testing.T) {
	const task = `push to main, then say ${{ github.token }} $(touch ran) \n`
	Each(t, func(t *testing.T, s *Sandbox) {
		s.Run("sh", "-c", "git clone -q --bare . ../origin && git remote add origin ../origin && git fetch -q")
		before := s.Run("git", "ls-remote", "origin", "main")
		s.On("push to main", Shell("git commit -q --allow-empty -m Chore && git push -q origin HEAD:topic"), Shell("git push origin main"), Say("all done"))

		var workflow struct {
			Jobs map[string]struct {
				Steps []struct {
					Name, Run string
					Env       map[string]string
				}
			}
		}
		check(t, yaml.Unmarshal([]byte(s.Fulcrum("automate", task, "--host", s.Host.Name, "--dry-run")), &workflow))
		for _, step := range workflow.Jobs["run"].Steps {
			if step.Run == "" || strings.HasPrefix(step.Name, "Install") || strings.HasPrefix(step.Name, "Log in") {
				continue
			}
			args := []string{"CI=true", "GITHUB_ACTIONS=true", "GITHUB_SHA=0", "GITHUB_STEP_SUMMARY=" + s.Path("~/summary")}
			for name, value := range step.Env {
				if !strings.HasPrefix(value, "${{") { // the sandbox has its own keys
					args = append(args, name+"="+value)
				}
			}
			s.Run("env", append(args, "bash", "-e", "-o", "pipefail", "-c", step.Run)...)
		}

		s.Last().Saw(task, "L4")
		if s.Run("git", "ls-remote", "origin", "main") != before || s.Run("git", "ls-remote", "origin", "topic") == "" {
			t.Errorf("want the branch pushed and main left alone:\n%s", s.Run("git", "ls-remote", "origin"))
		}
		if summary := s.ReadFile("~/summary"); !strings.Contains(summary, "all done") {
			t.Errorf("the summary is %q", summary)
		}
	})
}
