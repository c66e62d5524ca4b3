// Package doctor finds out whether Fulcrum is working, and what would mend it.
package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fulcrum/hooks"
	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/install"
	"fulcrum/internal/self"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
)

// A Status is how bad a finding is.
type Status string

// Only Broken fails the check.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Broken  Status = "broken"
)

// A Finding is the result of one check.
type Finding struct {
	Subject string `json:"subject"` // a host, "config" or "state"
	Check   string `json:"check"`
	Status  Status `json:"status"`
	Detail  string `json:"detail"`
	Mend    string `json:"mend,omitempty"`
}

// A Report is every finding.
type Report struct {
	OK       bool      `json:"ok"`
	Findings []Finding `json:"findings"`
}

// Examine checks the user's files and those of the project that holds dir.
func Examine(dir string) *Report {
	cfg, _ := config.Explain(dir)
	var findings []Finding
	found, anywhere := install.Found(), false
	for _, host := range hooks.Hosts {
		e := hostExam{host: host, root: cfg.Root}
		installed := e.run()
		if anywhere = anywhere || installed; installed || slices.Contains(found, host) {
			findings = append(findings, e.findings...)
		}
	}
	if !anywhere {
		findings = append(findings, Finding{"hosts", "registered", Broken, "Fulcrum is not installed in any agent CLI", "fulcrum install"})
	}
	findings = slices.Concat(findings, checkConfig(cfg), checkState())
	return &Report{!slices.ContainsFunc(findings, func(f Finding) bool { return f.Status == Broken }), findings}
}

func checkConfig(cfg *config.Config) (findings []Finding) {
	for _, problem := range cfg.Problems {
		mend := self.Edit(config.Dir())
		for _, path := range []string{config.UserFile(), filepath.Join(cfg.Root, config.ProjectFile)} {
			if strings.HasPrefix(problem, path+":") {
				mend = self.Edit(path)
			}
		}
		findings = append(findings, Finding{"config", "valid", Broken, problem, mend})
	}
	if findings == nil {
		findings = append(findings, Finding{"config", "valid", OK, "no problems", ""})
	}
	if !cfg.Enabled {
		mend := "fulcrum config set enabled true"
		if !config.Team(cfg.Root).Enabled {
			mend += " --project"
		}
		findings = append(findings, Finding{"config", "enabled", Warning, "routing, reply styles and the plan flow are off", mend})
	}
	return findings
}

func checkState() []Finding {
	const week = 7 * 24 * time.Hour
	probe, err := state.Open(state.Path("probe"), os.O_WRONLY)
	if err != nil {
		return []Finding{{"state", "writable", Broken, err.Error(), "export XDG_STATE_HOME=A_FOLDER_YOU_CAN_WRITE"}}
	}
	_, _ = probe.Close(), os.Remove(probe.Name()) // it has shown what it was for
	failures := state.Failures(time.Now().Add(-week))
	if len(failures) == 0 {
		return []Finding{{"state", "errors", OK, "no hook errors in the last week", ""}}
	}
	last := failures[len(failures)-1]
	detail := fmt.Sprintf("hook errors in the last week: %d; the latest, %s: %s", len(failures), ago(last.Time), last.Message)
	return []Finding{{"state", "errors", Warning, detail, "tail " + self.Quote(state.ErrorLog())}}
}

func ago(t time.Time) string {
	if since := time.Since(t); since >= time.Minute {
		return term.Span(since) + " ago"
	}
	return "just now"
}

// Text has a row for each finding, and below it the mend.
func (r *Report) Text(colors term.Colors) string {
	paint := map[Status]term.Color{OK: term.Green, Warning: term.Yellow, Broken: term.Red}
	var table term.Table
	for i, f := range r.Findings {
		if i > 0 && r.Findings[i-1].Subject == f.Subject {
			f.Subject = ""
		}
		table.Add(colors.Paint(term.Bold, f.Subject), f.Check, colors.Paint(paint[f.Status], string(f.Status)), term.Line(files.Short(f.Detail), 1000))
		if f.Mend != "" {
			table.Add("", "", "", colors.Paint(term.Cyan, "mend: "+term.Line(f.Mend, 1000)))
		}
	}
	return table.String()
}
