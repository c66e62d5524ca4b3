package hooks

import (
	"cmp"
	"path/filepath"
	"strings"

	json "github.com/goccy/go-json"

	"fulcrum/internal/files"
	"fulcrum/internal/self"
)

// serverInput has the fields of the tools of MCP servers that the guard looks into.
type serverInput struct {
	Number      json.RawMessage `json:"pullNumber"`
	SnakeNumber json.RawMessage `json:"pull_number"`
	Branch      string          `json:"branch"`
	Path        string          `json:"path"`
	Repo        string          `json:"repo_path"`
	Input       string          `json:"input"`
	Force       bool            `json:"force"`
}

func (t Tool) serverInput() (in serverInput) {
	_ = json.Unmarshal(t.Input, &in) // what is missing is taken for the worst
	return in
}

// named reports whether the tool has one of the names, after any prefix that
// the host makes of its server's.
func (t Tool) named(names ...string) bool {
	name := strings.ToLower(strings.ReplaceAll(t.Name, "-", "_"))
	for _, suffix := range names {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}

// script returns the command that a tool call runs, or one that would do the
// same as the call, so that one judge serves for both.
func (e *Event) script() (script, dir string) {
	t := e.Tool
	switch {
	case t.Kind == Shell:
		return t.commandLine(), t.Dir
	case t.Kind != OtherTool:
	case t.named("merge_pull_request", "mergepullrequest", "merge_pr", "merge_merge_request", "accept_merge_request", "auto_merge") && !t.named("disable_auto_merge"):
		in := t.serverInput()
		script = "gh pr merge " + cmp.Or(strings.Trim(string(in.Number)+string(in.SnakeNumber), `"`), "$unnamed")
	case t.named("create_pull_request", "update_pull_request", "update_pull_request_branch", "create_merge_request"):
		script = "gh pr create"
	case t.named("create_release", "create_tag", "git_tag"):
		script = "gh release create"
	case t.named("push_files", "create_or_update_file", "github__delete_file", "github_delete_file", "server_delete_file"):
		script = "gh api repos/-/-/contents/- -f branch=" + self.Quote(t.serverInput().Branch)
	case t.named("git_commit"):
		return "git commit", e.resolve(t.serverInput().Repo)
	case t.named("git_push"):
		in := t.serverInput()
		if script = "git push origin " + self.Quote(cmp.Or(in.Branch, "HEAD")); in.Force {
			script += " --force"
		}
		return script, e.resolve(in.Repo)
	case t.named("write_bash"): // typed into a shell that is already running
		script = strings.ReplaceAll(t.serverInput().Input, "{enter}", "\n")
	}
	return script, e.Dir
}

// commandLine is Command, also when the host sent it as a list of words.
func (t Tool) commandLine() string {
	var in struct{ Command []string }
	if t.Command != "" && t.Command != string(t.Input) || json.Unmarshal(t.Input, &in) != nil {
		return t.Command
	}
	for i, word := range in.Command {
		in.Command[i] = self.Quote(word)
	}
	return strings.Join(in.Command, " ")
}

// written returns the files that a tool call edits.
func (e *Event) written() []string {
	if e.Tool.Kind == OtherTool && e.Tool.named("_write_file", "_edit_file") {
		return []string{e.resolve(e.Tool.serverInput().Path)}
	}
	return e.Tool.Paths
}

// isPlan reports whether path is where the host keeps a plan, which even L0 may write.
func (h *handler) isPlan(path string) bool {
	dir, name := filepath.Dir(path), filepath.Base(path)
	switch {
	case filepath.Ext(name) != ".md":
		return false
	case h.host == &gemini && dir == h.event.Dir: // it names the file without its folder, and hides the mode
		return !files.Exists(path) && (h.talk.Told.Planning || strings.Contains(name, "plan"))
	}
	inHome := strings.HasPrefix(path, h.host.Setup.Layout("").Home+string(filepath.Separator))
	return filepath.Base(dir) == "plans" && (inHome || h.event.Planning) || inHome && name == "plan.md"
}
