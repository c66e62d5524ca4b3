//go:build hosts

// Package githubtest is a GitHub with one repository, on loopback, for the real
// gh to talk to. Its shapes, paging and refusals follow GitHub's documentation.
package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// URL is the repository's address. For this host gh speaks plain HTTP, and it
// reaches the server as its proxy.
const URL = "http://github.localhost/acme/shop"

// A Pull is a pull request. Zero values make one that is open, mergeable and based on main.
type Pull struct {
	Number             int
	Title, Body, Base  string
	State              string
	MergeState, Review string
	Draft, Fork        bool
	Queued             bool
	Dequeued           string
	Updated            time.Time
	Pushes             int
	Checks             []Check
	Files              []string // "old => new" is a rename
	Threads            []Thread
	Attempt            int // of its workflow run

	// OnRead runs after each time that its checks are served, counted from 1.
	OnRead func(p *Pull, reads int)
	// OnRerun runs when its jobs are rerun.
	OnRerun func(p *Pull)
	reads   int
}

// Head is the commit at the tip of the pull request's branch.
func (p *Pull) Head() string { return fmt.Sprintf("%03d%04d%033d", p.Number, p.Pushes, 0) }

// Branch is the name of the pull request's branch.
func (p *Pull) Branch() string { return fmt.Sprint("topic-", p.Number) }

// A Check is a job of the workflow "CI", or with Status set a commit status.
type Check struct {
	Name, Conclusion, Log string // no conclusion means that it is running
	Status                bool
}

// A Thread is a review thread.
type Thread struct {
	Text     string
	Resolved bool
}

// A Server is the repository. Set it up before Start, or from its hooks.
type Server struct {
	Pulls      []*Pull
	MergeQueue bool
	// Stacks means that the pull requests are in stacks of GitHub's own, which merge only asynchronously.
	Stacks bool
	// Strict means that branches must be up to date, so each merge leaves the rest behind.
	Strict bool
	// Main is the checks of the default branch, and Protected the branches that may not be deleted.
	Main      []Check
	Protected []string
	// Intercept may answer a request itself, and says whether it did.
	Intercept func(w http.ResponseWriter, path, body string) bool

	mu     sync.Mutex
	writes []string
	put    struct { // the latest asynchronous merge
		SHA    string
		Method string `json:"merge_method"`
	}
}

// Start serves until the test ends, and returns the environment that sends all of gh's traffic here.
func (s *Server) Start(t *testing.T) []string {
	t.Helper()
	for _, p := range s.Pulls {
		p.Base, p.State, p.Attempt = cmp.Or(p.Base, "main"), cmp.Or(p.State, "OPEN"), max(p.Attempt, 1)
		p.Title = cmp.Or(p.Title, fmt.Sprint("Change ", p.Number))
	}
	routes := s.routes()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		var request graphQLRequest
		if r.URL.Path == "/graphql" {
			_ = json.NewDecoder(r.Body).Decode(&request) // an empty query fails below
		}
		t.Logf("%s %s %q %v", r.Method, r.URL, request.Query, request.Variables)
		switch {
		case s.Intercept != nil && s.Intercept(w, r.URL.Path, request.Query):
		case r.Host == "api.github.localhost" && r.Header.Get("Authorization") != "token dummy":
			Reply(w, http.StatusUnauthorized, object{"message": "Bad credentials"})
		case r.URL.Path == "/graphql":
			Reply(w, http.StatusOK, execute(request, s.root()))
		default:
			routes.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return []string{"GH_HOST=github.localhost", "GH_TOKEN=dummy", "GH_TELEMETRY=false", "HTTP_PROXY=" + server.URL, "HTTPS_PROXY=" + server.URL}
}

// Writes lists every change that was made, in order.
func (s *Server) Writes() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.writes, "; ")
}

func (s *Server) wrote(format string, args ...any) {
	s.writes = append(s.writes, fmt.Sprintf(format, args...))
}

// Reply sends a JSON response.
func Reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // gh reports a broken connection
}

func (s *Server) pull(number int) *Pull {
	if i := slices.IndexFunc(s.Pulls, func(p *Pull) bool { return p.Number == number }); i >= 0 {
		return s.Pulls[i]
	}
	return nil
}

// A run has its pull request's number. Each attempt has new jobs.
func jobID(p *Pull, index int) int { return p.Number*10_000 + p.Attempt*1000 + index }

func (s *Server) routes() *http.ServeMux {
	const repo = " api.github.localhost/repos/acme/shop/"
	mux := http.NewServeMux()
	id := func(r *http.Request) int { n, _ := strconv.Atoi(r.PathValue("id")); return n }
	mux.HandleFunc("GET"+repo+"pulls/{id}/files", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		size, _ := strconv.Atoi(cmp.Or(r.FormValue("per_page"), "30"))
		files := []object{}
		for i, file := range s.pull(id(r)).Files {
			if before, after, renamed := strings.Cut(file, " => "); i >= 3000 || i/min(size, 100)+1 != max(page, 1) {
				continue
			} else if renamed {
				files = append(files, object{"filename": after, "status": "renamed", "previous_filename": before})
			} else {
				files = append(files, object{"filename": file, "status": "modified"})
			}
		}
		Reply(w, http.StatusOK, files)
	})
	mux.HandleFunc("PUT"+repo+"pulls/{id}/merge-async", func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewDecoder(r.Body).Decode(&s.put) // every field is optional
		Reply(w, http.StatusAccepted, object{"status": "pending", "details": object{"uuid": "0a-1b"}})
	})
	mux.HandleFunc("GET"+repo+"pulls/{id}/merge-async/0a-1b", func(w http.ResponseWriter, r *http.Request) {
		p := s.pull(id(r))
		if s.put.SHA != "" && s.put.SHA != p.Head() {
			Reply(w, http.StatusOK, object{"status": "failed", "details": object{"message": "Pull request head branch was modified."}})
			return
		}
		s.land(p, s.put.Method)
		Reply(w, http.StatusOK, object{"status": "merged", "details": object{}})
	})
	mux.HandleFunc("GET"+repo+"compare/{range}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", r.Header.Get("Accept"))
		fmt.Fprintf(w, "%s of %s\n", r.Header.Get("Accept"), r.PathValue("range"))
	})
	mux.HandleFunc("GET"+repo+"actions/runs/{id}", func(w http.ResponseWriter, r *http.Request) {
		p := s.pull(id(r))
		Reply(w, http.StatusOK, object{"id": p.Number, "run_attempt": p.Attempt, "conclusion": orNull(strings.ToLower(conclusion(p.Checks)))})
	})
	mux.HandleFunc("POST"+repo+"actions/runs/{id}/rerun-failed-jobs", func(w http.ResponseWriter, r *http.Request) {
		p := s.pull(id(r))
		if conclusion(p.Checks) == "" {
			Reply(w, http.StatusForbidden, object{"message": "This workflow is already running"})
			return
		}
		s.wrote("rerun %d", p.Number)
		if p.Attempt++; p.OnRerun != nil {
			p.OnRerun(p)
		}
		Reply(w, http.StatusCreated, object{})
	})
	mux.HandleFunc("GET"+repo+"actions/jobs/{id}/logs", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "http://logs.localhost/"+r.PathValue("id"), http.StatusFound)
	})
	mux.HandleFunc("GET logs.localhost/{id}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprint(w, "\uFEFF")
		for line := range strings.Lines(s.pull(id(r) / 10_000).Checks[id(r)%1000].Log) {
			fmt.Fprint(w, "2026-03-02T10:11:12.1234567Z ", line)
		}
	})
	return mux
}

// conclusion is that of the run that holds the jobs, and empty while it lasts.
func conclusion(checks []Check) string {
	result := "SUCCESS"
	for _, check := range checks {
		switch {
		case check.Status:
		case check.Conclusion == "":
			return ""
		case check.Conclusion == "FAILURE":
			result = "FAILURE"
		}
	}
	return result
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
