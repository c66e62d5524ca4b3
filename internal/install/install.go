// Package install puts Fulcrum into a host's files, and takes it out again.
// Every edit is drafted before any is made, so a file that cannot be parsed
// stops the whole job with nothing written.
package install

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"fulcrum/agents"
	"fulcrum/hooks"
	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/self"
	"fulcrum/rules"
)

// Options says where to install, and how.
type Options struct {
	// Project is the root of the project to install into; empty is the user's own files.
	Project    string
	Statusline Statusline
	DryRun     bool
}

// A job is one run of Install, Uninstall or Pack.
type job struct {
	Options
	draft
	config  *config.Config
	program string
}

// Found returns the hosts that are on PATH or have been used.
func Found() []*hooks.Host {
	return slices.DeleteFunc(slices.Clone(hooks.Hosts), func(host *hooks.Host) bool {
		_, err := exec.LookPath(host.Program)
		home := host.Setup.Layout("").Home
		return err != nil && (!filepath.IsAbs(home) || !files.Exists(home))
	})
}

// Install registers the hooks, personas, skills and standing rules, or brings them up to date.
func Install(hosts []*hooks.Host, o Options) (*Report, error) {
	j, err := newJob(o)
	if err != nil {
		return nil, err
	}
	if j.program, err = programFor(o.Project); err != nil {
		return nil, err
	}
	if o.Project != "" && j.program != self.Name {
		j.advise("fulcrum is not on PATH, so the project's hooks name " + j.program + " and will not run for your team")
	}
	return j.run(hosts, j.install)
}

// Uninstall takes out what Install put in, and keeps whatever the user has changed since.
func Uninstall(hosts []*hooks.Host, o Options) (*Report, error) {
	j := &job{Options: o, config: config.User()}
	j.program, _ = self.Path() // it only helps to recognise a renamed binary
	return j.run(hosts, j.uninstall)
}

// Refresh brings the standing rules and the personas up to date with the
// settings, in the hosts that Fulcrum is installed into for the user or, if
// one is named, for a project. It reports whether there are any.
func Refresh(project string) (bool, error) {
	hosts := Installed(project)
	if len(hosts) == 0 {
		return false, nil
	}
	j, err := newJob(Options{Project: project})
	if err == nil {
		_, err = j.run(hosts, j.guide)
	}
	return true, err
}

// Installed returns the hosts that have Fulcrum's standing rules, in the user's files or a project's.
func Installed(project string) []*hooks.Host {
	return slices.DeleteFunc(slices.Clone(hooks.Hosts), func(host *hooks.Host) bool {
		return !(&draft{}).hasBlock(host, host.Setup.Layout(project))
	})
}

func newJob(o Options) (*job, error) {
	j := &job{Options: o, config: config.User()}
	if o.Project != "" {
		j.config = config.Team(o.Project)
	}
	return j, j.config.Err()
}

// run drafts a step for each host, and then makes the changes.
func (j *job) run(hosts []*hooks.Host, step func(*hooks.Host, hooks.Layout) error) (*Report, error) {
	var errs []error
	for _, host := range hosts {
		layout := host.Setup.Layout(j.Project)
		if !filepath.IsAbs(layout.Context) {
			return nil, fmt.Errorf("cannot tell where %s keeps its settings: set HOME", host.Title)
		}
		j.host = host
		errs = append(errs, step(host, layout))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("%w\nnothing was changed", err)
	}
	report := &Report{DryRun: j.DryRun, Changes: j.changes(), Notes: j.notes}
	if j.DryRun {
		return report, nil
	}
	if err := j.apply(); err != nil {
		return nil, fmt.Errorf("%w\nno file is left half written: mend that, and run the command again to finish", err)
	}
	return report, nil
}

// install registers the hooks last: until then, nothing refers to the rest.
func (j *job) install(host *hooks.Host, l hooks.Layout) error {
	if host.Events == nil {
		j.advise(host.Title + " is untested, and gets no hooks: only the standing rules, the personas in them, and the skills")
	}
	err := errors.Join(j.own(Skills, l.Skills, agents.Skills()), j.ownExtras(l.Extras, true), j.guide(host, l), j.register(host, l))
	if err == nil && host.Setup.Trust != "" && j.touches(l.Hooks) {
		j.advise("Next: " + host.Setup.Trust)
	}
	return err
}

// guide drafts what follows from the settings.
func (j *job) guide(host *hooks.Host, l hooks.Layout) error {
	return errors.Join(j.own(Personas, l.Agents, j.personas(host)), j.editBlock(host, l, true))
}

func (j *job) uninstall(host *hooks.Host, l hooks.Layout) error {
	err := errors.Join(j.deregister(host, l), j.editBlock(host, l, false), j.ownExtras(l.Extras, false), j.own(Personas, l.Agents, nil))
	shared := slices.ContainsFunc(hooks.Hosts, func(other *hooks.Host) bool {
		theirs := other.Setup.Layout(j.Project)
		return files.Target(theirs.Skills) == files.Target(l.Skills) && j.hasBlock(other, theirs)
	})
	if err != nil || shared {
		return err
	}
	return j.own(Skills, l.Skills, nil)
}

func (j *job) personas(host *hooks.Host) (rendered []agents.File) {
	for _, p := range agents.Personas() {
		if host.Setup.Persona != nil {
			rendered = append(rendered, host.Setup.Persona(p, j.config.Models[host.Name][p.Name]))
		}
	}
	return rendered
}

// standing returns the rules for a context file that these hosts read.
func (j *job) standing(hosts []*hooks.Host) string {
	var more []string
	inline := ""
	for _, host := range hosts {
		if more = append(more, host.Setup.Rules...); host.Setup.Persona == nil {
			inline = agents.Inline()
		}
	}
	if j.Project == "" {
		more = append(more, rules.RunAs(self.Command()))
	}
	return rules.Standing(append(more, j.config.Rules.Extra...)...) + inline
}

// programFor returns what the hooks are to run. A team's files cannot hold one person's path.
func programFor(project string) (string, error) {
	if project != "" && self.Command() == self.Name {
		return self.Name, nil
	}
	path, err := self.Path()
	if isTemporary(path) {
		return "", errors.New("this binary is a temporary one made by `go run`: run `go install ./cmd/fulcrum`, then `fulcrum install`")
	}
	return path, err
}

// isTemporary reports whether a binary is in a build's own folder, or in an entry of the build cache.
func isTemporary(path string) bool {
	return regexp.MustCompile(`/(go-build\d*|[0-9a-f]{64}-d)/`).MatchString(filepath.ToSlash(path))
}
