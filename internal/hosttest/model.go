//go:build hosts

package hosttest

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Every reply reports this usage. The cached tokens are part of the input.
const (
	inputTokens  = 4000
	cachedTokens = 3000
	outputTokens = 50
)

// Model is a scripted model server that records what it is sent.
type Model struct {
	URL string

	t       *testing.T
	project string

	mu       sync.Mutex
	scripts  []script
	requests Requests
	header   http.Header
}

type script struct {
	cue   string
	steps []Step
}

func newModel(t *testing.T, project string, hosts []*Host) *Model {
	t.Helper()
	m := &Model{t: t, project: project, header: http.Header{}}
	mux := http.NewServeMux()
	for _, host := range hosts {
		mux.HandleFunc(host.endpoint, func(w http.ResponseWriter, r *http.Request) { m.serve(host, w, r) })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	m.URL = server.URL
	return m
}

// On has the model take steps, one a reply, whenever cue is the newest cue in a conversation.
// Cues are looked for in prompts, briefs and hook feedback, not in tool results. With no step
// left, or no cue, the model says that it is done.
func (m *Model) On(cue string, steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts = append(m.scripts, script{cue, steps})
}

// SetHeader adds a header, such as a rate limit, to every later reply.
func (m *Model) SetHeader(key, value string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.header.Set(key, value)
}

// Requests returns the agents' requests so far, without chores such as titles.
func (m *Model) Requests() Requests {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Last returns the main agent's newest request, which holds the whole of its conversation.
func (m *Model) Last() *Request {
	m.t.Helper()
	return m.newest(m.Requests().Main(), "the main agent")
}

// Subagent returns the newest request of a sub-agent.
func (m *Model) Subagent() *Request {
	m.t.Helper()
	return m.newest(m.Requests().Subagents(), "a sub-agent")
}

func (m *Model) newest(requests Requests, sender string) *Request {
	m.t.Helper()
	if len(requests) == 0 {
		m.t.Fatalf("the model got no request from %s", sender)
	}
	return requests[len(requests)-1]
}

func (m *Model) serve(host *Host, w http.ResponseWriter, in *http.Request) {
	body, err := io.ReadAll(in.Body)
	if err != nil {
		return // The host hung up.
	}
	r := &Request{Host: host, Body: body, t: m.t, project: m.project}
	if err := host.decode(in, r); err != nil {
		m.t.Errorf("%s sent a request that the model cannot read: %v", host.Name, err)
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	r.answer = reply{text: "A summary."}
	if len(r.Tools) > 0 {
		r.answer = m.next(r)
		m.requests = append(m.requests, r)
	}
	r.answer.id = fmt.Sprintf("mock%d", len(m.requests))
	maps.Copy(w.Header(), m.header)
	host.encode(w, r, r.answer)
}

// next finds the newest cue and counts the replies since. The conversation alone decides, so
// sub-agents, retries and resumed conversations need no bookkeeping.
func (m *Model) next(r *Request) reply {
	given := 0
	for i, turn := range slices.Backward(r.turns) {
		if turn.role == roleModel && (i == 0 || r.turns[i-1].role != roleModel) {
			given++
		}
		steps, cued := m.cuedBy(turn)
		if !cued {
			continue
		}
		var replies []reply
		for _, step := range steps {
			replies = append(replies, step(r)...)
		}
		if given < len(replies) {
			return replies[given]
		}
		break
	}
	// The number tells this reply from earlier ones on the screen.
	return reply{text: fmt.Sprintf("Done with request %d.", len(m.requests)+1)}
}

// cuedBy returns the steps for the last cue in a turn. Of equal cues, the later script wins.
func (m *Model) cuedBy(t turn) (steps []Step, cued bool) {
	if t.role != roleUser {
		return nil, false
	}
	last := 0
	for _, s := range m.scripts {
		if at := strings.LastIndex(t.text, s.cue); at >= last {
			last, steps, cued = at, s.steps, true
		}
	}
	return steps, cued
}

// stream sends events as server-sent events, named by their type where they have one.
func stream(w http.ResponseWriter, events ...Args) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", toJSON(event))
	}
}

// respond sends one JSON value, to a request that asked for no stream.
func respond(w http.ResponseWriter, body Args) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, toJSON(body))
}

func toJSON(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // Only a script can hold such a value.
	}
	return string(data)
}
