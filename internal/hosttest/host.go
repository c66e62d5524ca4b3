//go:build hosts

// Package hosttest runs the real agent CLIs against a scripted model on loopback.
//
// A test gets a [Sandbox], tells the model what to do when it reads a cue, acts as a user
// would, and then looks at what reached the model:
//
//	Each(t, func(t *testing.T, s *Sandbox) {
//		s.Fulcrum("install")
//		s.On("ship it", Shell("git push"), Say("pushed"))
//		s.Prompt("ship it").Want("needs approval", 1)
//	})
//
// Run the suite with .ci/hosts, which installs the hosts and cuts off the network.
package hosttest

import (
	"net/http"
	"testing"
)

// Host is all that differs between agent CLIs: how to start one, and how to play its model.
type Host struct {
	Name string

	program string            // glob below node_modules
	env     []string          // $URL is the model's address
	files   map[string]string // below HOME, to skip first-run questions; $URL and $PROJECT are filled in
	permit  []string          // flags that let the model use its tools unasked

	// A headless command line is: headless, the flags, start or resume, the prompt.
	headless, start, resume []string
	terminal                terminal

	endpoint string // an [http.ServeMux] pattern
	decode   func(*http.Request, *Request) error
	encode   func(http.ResponseWriter, *Request, reply)

	shell    func(command string) reply
	write    func(path, content string) reply
	delegate func(agent, brief string) []reply
	propose  func(r *Request, plan string) []reply
}

// Each runs test in parallel on the given hosts, or on all four, each in a sandbox of its own.
func Each(t *testing.T, test func(*testing.T, *Sandbox), hosts ...*Host) {
	t.Helper()
	t.Parallel()
	if len(hosts) == 0 {
		hosts = []*Host{Claude, Gemini, Codex, Copilot}
	}
	for _, host := range hosts {
		t.Run(host.Name, func(t *testing.T) {
			t.Parallel()
			test(t, New(t, host))
		})
	}
}
