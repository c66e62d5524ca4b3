//go:build hosts

package hosttest

import (
	"strconv"
	"testing"
	"time"
)

// subscribe makes Claude Code a subscriber's, which alone is told of its limits.
func subscribe(s *Sandbox) {
	s.Env = append(s.Env, "ANTHROPIC_API_KEY=", "CLAUDE_CODE_OAUTH_TOKEN=dummy")
	in := func(d time.Duration) string { return strconv.FormatInt(time.Now().Add(d).Unix(), 10) }
	for key, value := range map[string]string{
		"status":         "allowed",
		"5h-utilization": "0.58", "5h-reset": in(90 * time.Minute),
		"7d-utilization": "0.13", "7d-reset": in(76*time.Hour + 30*time.Minute),
	} {
		s.SetHeader("anthropic-ratelimit-unified-"+key, value)
	}
}

func TestStatusline(t *testing.T) {
	Each(t, func(_ *testing.T, s *Sandbox) {
		limits := ""
		if s.Host == Claude {
			subscribe(s)
			limits = `  5h ███░░ 58% 1h \d+m  7d █░░░░ 13% 3d 4h`
		}
		s.Fulcrum("install", s.Host.Name)
		term := s.Open()
		term.Prompt("why is this test failing?")
		term.Await(`project  main  ctx \d+%` + limits + `  → debugger  lite`)
	}, Claude, Copilot)
}
