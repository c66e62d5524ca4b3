//go:build hosts

package hosttest

import (
	"strings"
	"testing"
)

func TestReviewByPreset(t *testing.T) {
	Each(t, func(t *testing.T, s *Sandbox) {
		s.WriteFile("mean.py", "mean = sum(values) / len(values)\n")
		s.On("Review the diff below", Say("```json\n"+`{"findings": [{"file": "mean.py", "line": 1, "severity": "major", "problem": "Divides by zero."}]}`+"\n```"))

		out := s.Fulcrum("review")
		if want := "major mean.py:1 (" + s.Host.Name + ", " + s.Host.Name + "-cheap)"; !strings.Contains(out, want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
		s.Last().Saw("+mean = sum(values)")
	})
}
