// Package automate writes GitHub Actions workflows that do a chore or shepherd
// pull requests. Each starts paused: it has no trigger but the manual one.
package automate

import (
	"cmp"
	_ "embed" // for the template
	"errors"
	"fmt"
	"strings"
	"text/template"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"fulcrum/internal/prose"
	"fulcrum/rules"
)

const (
	// Shepherd is the task that needs no agent.
	Shepherd = "shepherd"
	// MaxTask is the most bytes in a task. Escaped, it still fits in one
	// environment variable on Linux.
	MaxTask = 24 << 10
)

//go:embed workflow.yml.tmpl
var layout string

// A Spec describes a workflow.
type Spec struct {
	Task     string
	Name     string // by default, from the task's first words
	Host     string
	Schedule string // kept for Enable
	Install  string // by default, the repository variable FULCRUM_INSTALL
	Autonomy rules.Autonomy
}

// job is a checked Spec, as the template sees it.
type job struct {
	Spec
	Agent *agent // nil for the shepherd
}

func (s Spec) check() (j job, err error) {
	s.Task, s.Install = strings.TrimSpace(s.Task), strings.TrimSpace(s.Install)
	switch {
	case s.Task == "":
		return j, errors.New("the task is empty: say what the agent should do")
	case max(len(s.Task), len(s.Install)) > MaxTask:
		return j, fmt.Errorf("the text is over the limit of %d KB: commit it as a file, and name that file in its place", MaxTask>>10)
	case strings.Contains(s.Task+s.Install, "\x00"):
		return j, errors.New("the task holds a NUL byte: it is not text")
	}
	usual := "hourly"
	if !strings.EqualFold(s.Task, Shepherd) {
		usual = "daily"
		if j.Agent, err = findAgent(s.Host); err != nil {
			return j, err
		}
	}
	s.Name = slug(cmp.Or(s.Name, s.Task))
	s.Schedule, err = parseSchedule(cmp.Or(s.Schedule, usual))
	j.Spec = s
	return j, err
}

func (j job) render() (string, error) {
	var out strings.Builder
	t, err := template.New("").Delims("<%", "%>").Funcs(template.FuncMap{"text": inertText}).Parse(layout)
	if err == nil {
		err = t.Execute(&out, j)
	}
	return out.String(), err
}

func (j job) Mark() string { return mark(j.Schedule) }

// Pushes reports whether an agent needs git to be logged in.
func (j job) Pushes() bool { return j.Agent != nil && j.Autonomy.Allows(rules.Push) }

// OnlyEdits reports whether the agent's work would vanish with the runner.
func (j job) OnlyEdits() bool { return j.Autonomy.Allows(rules.Edit) && !j.Pushes() }

// Token prefers one of the user's own where the job writes, because what the
// built-in token pushes starts no checks.
func (j job) Token() string {
	if j.Permissions()["contents"] == "write" {
		return "${{ secrets.FULCRUM_TOKEN || github.token }}"
	}
	return "${{ github.token }}"
}

// Permissions are the least that the level can use.
func (j job) Permissions() map[string]string {
	access := func(action rules.Action) string {
		if j.Autonomy.Allows(action) {
			return "write"
		}
		return "read"
	}
	if j.Agent != nil {
		return map[string]string{"contents": access(rules.Push), "pull-requests": access(rules.Propose)}
	}
	return map[string]string{
		"actions": access(rules.Propose), "checks": "read", "statuses": "read",
		"contents": access(rules.Merge), "pull-requests": access(rules.Merge),
	}
}

// Settings is the runner's user config. The project's file still caps it there.
func (j job) Settings() (string, error) {
	var out strings.Builder
	autonomy := map[string]any{"level": j.Autonomy.Level}
	if j.Autonomy.Level == rules.L3 {
		autonomy["paths"] = j.Autonomy.Paths
	}
	err := toml.NewEncoder(&out).Encode(map[string]any{"autonomy": autonomy})
	return out.String(), err
}

func (j job) Command() string {
	if j.Autonomy.Allows(rules.Edit) {
		return j.Agent.command
	}
	return j.Agent.readOnly
}

// Prompt opens with words of ours, so that no host takes the task for one of its commands.
func (j job) Prompt() string {
	delivery := "Change nothing: report what you find."
	switch {
	case j.Pushes():
		delivery = "Deliver any change as a pull request from a new branch, unless an open one already has it."
	case j.OnlyEdits():
		delivery = "Leave any change in the working tree."
	}
	return fmt.Sprintf("This is an unattended run at autonomy level %s, and nobody can answer questions.\n%s\nThe task:\n\n%s", j.Autonomy.Level, delivery, j.Task)
}

// inertText writes text as the YAML value of a step's variable, for printf %b
// to restore. Actions expands "${{" in any value, however YAML quotes it, so
// that is escaped, along with whatever YAML or a reviewer might misread.
func inertText(text string) string {
	const indent = "\n            "
	var out strings.Builder
	out.WriteString("|-")
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		if line == "" {
			out.WriteByte('\n')
			continue
		}
		out.WriteString(indent)
		for at := 0; at < len(line); {
			r, size := utf8.DecodeRuneInString(line[at:])
			switch {
			case r == '\\':
				out.WriteString(`\\`)
			case !unicode.IsPrint(r), r == utf8.RuneError, strings.HasPrefix(line[at:], "${{"), r == ' ' && at+1 == len(line):
				for _, b := range []byte(line[at : at+size]) {
					fmt.Fprintf(&out, `\0%03o`, b)
				}
			default:
				out.WriteRune(r)
			}
			at += size
		}
	}
	return out.String()
}

// slug makes a file name of the first words of text.
func slug(text string) string {
	const maxWords, maxBytes = 6, 60
	words := strings.FieldsFunc(prose.Fold(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	name := strings.Join(words[:min(len(words), maxWords)], "-")
	return cmp.Or(strings.TrimSuffix(name[:min(len(name), maxBytes)], "-"), "task")
}
