package dispatch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/internal/lever"
	"fulcrum/internal/self"
	"fulcrum/internal/term"
)

// A Report is what came of a dispatch. It is accepted if every lever is.
type Report struct {
	Verdict Verdict    `json:"verdict"`
	Levers  []*Outcome `json:"levers"`
	Merge   *Merge     `json:"merge,omitempty"`
	// Backup is a commit of the tree as it was before any worker's changes reached it.
	Backup string `json:"backup,omitempty"`
	// Reverted is the files in which a worker threw the user's uncommitted changes away.
	Reverted []string `json:"reverted,omitempty"`
}

// compare notes the backup, and what of it the attempts have left out of the tree at root.
func (r *Report) compare(ctx context.Context, root string, backup git.Backup, attempts Attempts) {
	r.Backup = backup.Commit
	r.Reverted, _ = git.Repo(root).Reverted(context.WithoutCancel(ctx), backup, attempts.edited()) // the backup is named even so
}

// An Outcome is what came of one lever.
type Outcome struct {
	Plan
	Verdict  Verdict  `json:"verdict"`
	Repairs  int      `json:"repairs"`
	Attempts Attempts `json:"attempts"`
	// ChangedTests is the existing tests that a worker edited or deleted.
	ChangedTests []string `json:"changed_tests,omitempty"`
	// Reason is why it is escalated, if the attempts do not say.
	Reason string `json:"reason,omitempty"`
	// Branch holds a lane's work that has not reached the user's tree.
	Branch string `json:"branch,omitempty"`
	// Waiting is the points that only the user can confirm.
	Waiting []string `json:"waiting,omitempty"`
	Next    string   `json:"next,omitempty"`

	commit string
}

func (o *Outcome) escalate(err error) { o.Verdict, o.Reason = Escalate, reason(err) }

func reason(err error) string {
	if errors.Is(err, context.Canceled) {
		return "interrupted"
	}
	return err.Error()
}

// Faulted reports whether any attempt at a lever went wrong.
func (r Report) Faulted() bool {
	return slices.ContainsFunc(r.Levers, func(o *Outcome) bool { return o.Repairs > 0 || o.Attempts.Last().Fault != "" })
}

// Text has each lever's attempts, and ends with the verdict.
func (r Report) Text(colors term.Colors) string {
	w := writer{colors: colors}
	for _, o := range r.Levers {
		w.line(0, "Lever %d (%s): %s", o.ID, o.Slug, w.verdict(o.Verdict))
		w.line(2, "Worker %s: %s", o.Worker.Name, o.Why)
		w.attempts(o.Attempts)
		if o.Verdict == Accepted && len(o.Attempts.Changed()) == 0 {
			w.warn(2, "no file changed, so the checks may have passed before the work too.")
		}
		w.tests(o.ChangedTests)
		w.leftovers(o.Reason, o.Branch)
		if o.Split != nil && o.Verdict != Accepted {
			w.line(2, "%s", o.Split.String())
		}
		if o.Next != "" {
			w.line(2, "Next: %s", o.Next)
		}
	}
	if m := r.Merge; m != nil {
		w.line(0, "Merge: %s", w.verdict(m.Verdict))
		if w.attempts(m.Attempts); m.Verdict == Accepted {
			w.line(2, "%s together, and the work is in your tree, uncommitted.", tally(m.Results))
		}
		w.tests(m.ChangedTests)
		w.leftovers(m.Reason, m.Branch)
	}
	if len(r.Reverted) > 0 {
		quoted := make([]string, len(r.Reverted))
		for i, path := range r.Reverted {
			quoted[i] = self.Quote(path)
		}
		w.warn(0, "a worker discarded your uncommitted changes to %s. To have them back, run this at the project's top:", few(r.Reverted))
		w.line(2, "git restore --source=%s -- %s", r.Backup[:12], strings.Join(quoted, " "))
	} else if r.Backup != "" {
		w.line(0, "Your tree before the worker started: git show %s", r.Backup[:12])
	}
	w.line(0, "Verdict: %s", w.verdict(r.Verdict))
	return w.String()
}

type writer struct {
	strings.Builder
	colors term.Colors
}

// painted is text that is ours, and so needs no cleaning.
type painted string

// line writes at an indent. Any string among args may be a worker's or a repository's.
func (w *writer) line(indent int, format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = term.Clean(text)
		}
	}
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		w.WriteString(strings.Repeat(" ", indent) + strings.TrimSuffix(line, "\n") + "\n")
	}
}

func (w *writer) warn(indent int, format string, args ...any) {
	w.line(indent, w.colors.Paint(term.Yellow, "Warning:")+" "+format, args...)
}

func (w *writer) tests(changed []string) {
	if len(changed) > 0 {
		w.warn(2, "existing tests were edited or deleted, so see that none was weakened: %s", few(changed))
	}
}

func (w *writer) verdict(v Verdict) painted {
	return painted(w.colors.Paint(map[Verdict]term.Color{Accepted: term.Green, Repair: term.Yellow, Escalate: term.Red}[v], string(v)))
}

func (w *writer) attempts(attempts Attempts) {
	for i, a := range attempts {
		facts := []string{tally(a.Results), "changed " + few(a.Changed), fmt.Sprintf("%.1fs", a.Seconds)}
		if tokens := a.Tokens.Total(); tokens > 0 {
			facts = append(facts, fmt.Sprintf("%d tokens", tokens))
		}
		w.line(2, "%d. %s: %s (%s)", i+1, a.Worker.Name, w.verdict(a.Verdict), strings.Join(facts, "; "))
		if a.Failure != "" {
			w.line(5, "The worker %s", a.Failure)
		}
		if len(a.Restored) > 0 {
			w.line(5, "Edits to the checks were undone: %s", few(a.Restored))
			if files.Exists(a.Log + discarded) {
				w.line(5, "Copies are in %s", a.Log+discarded)
			}
		}
		if a.Verdict != Escalate || a.Log == "" {
			continue
		}
		for _, result := range a.failed() {
			w.line(5, "%s %s", result.ID, result.Description)
			w.line(8, "$ %s (%s)\n%s", strings.TrimSpace(result.Command), result.Reason(), result.Excerpt)
		}
		if len(a.Restored) > 0 {
			w.line(5, "If the work needs a test to change, say in the Brief to edit that file.")
		}
		if a.Answer != "" {
			w.line(5, "It said: %s", a.Answer)
		}
		w.line(5, "Log: %s", a.Log)
	}
}

func (w *writer) leftovers(reason, branch string) {
	if reason != "" {
		w.line(2, "Reason: %s", reason)
	}
	if branch != "" {
		w.line(2, "The work is on the branch %s.", branch)
	}
}

func tally(results []lever.Result) string {
	if len(results) == 0 {
		return "not checked"
	}
	return fmt.Sprintf("%d/%d checks pass", len(results)-len(Attempt{Results: results}.failed()), len(results))
}

func few(paths []string) string {
	const shown = 4
	switch {
	case len(paths) == 0:
		return "nothing"
	case len(paths) > shown:
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:shown-1], ", "), len(paths)-shown+1)
	}
	return strings.Join(paths, ", ")
}
