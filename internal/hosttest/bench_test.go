//go:build hosts

package hosttest

import (
	"regexp"
	"testing"
)

func TestBenchPresets(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.Run("sh", "-c", `mkdir tasks && echo 'version = 1' >tasks/suite.txtar && cat >tasks/greet.txtar <<END
title = "Leave a greeting"
visible = [{cmd = "cat note.txt"}]
scored = [{cmd = "grep hello note.txt"}]
END`)
		s.On("Leave a greeting", func(r *Request) []reply {
			return []reply{r.Host.write(s.Path("~/../tmp/"+r.Find(`fulcrum-bench-\d+`)+"/project/note.txt"), "hello\n")}
		})
		out := s.Fulcrum("bench", "--suite", "tasks", "--worker", s.Host.Name)
		if !regexp.MustCompile(`(?m)^greet +100 +100$`).MatchString(out) {
			t.Error(out)
		}
	})
}
