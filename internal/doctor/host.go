package doctor

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"fulcrum/hooks"
	"fulcrum/internal/files"
	"fulcrum/internal/install"
	"fulcrum/internal/ledger"
	"fulcrum/internal/self"
)

// A hostExam is the checks of one host.
type hostExam struct {
	host     *hooks.Host
	root     string
	findings []Finding
}

func (e *hostExam) find(check string, status Status, detail, mend string) {
	f := Finding{e.host.Name, check, status, detail, mend}
	if !slices.Contains(e.findings, f) {
		e.findings = append(e.findings, f)
	}
}

// run reports whether Fulcrum is installed in the host in any way.
func (e *hostExam) run() bool {
	user := e.host.Setup.Layout("")
	installed := e.checkInstall("")
	if e.host.Setup.Layout(e.root).Skills != user.Skills { // run in the home folder, they are the same
		installed = e.checkInstall(e.root) || installed
	}
	switch plugin := e.checkPlugins(user); {
	case plugin && installed:
		e.find("overlap", Warning, "installed twice, so the model sees each persona and skill twice", "fulcrum uninstall "+e.host.Name)
	case !plugin && !installed:
		e.find("registered", Warning, "not installed", "fulcrum install "+e.host.Name)
		return false
	}
	if e.host.Events == nil {
		e.find("firing", Warning, "this host has no hooks, and is untested", "")
	} else if last, ok := ledger.Latest(e.host.Name); ok {
		at := time.Unix(last.Time, 0)
		e.find("firing", OK, fmt.Sprintf("last event %s, %s (%s)", last.Event, ago(at), at.Format(time.DateTime)), "")
	} else {
		e.find("firing", Warning, "no recent event: start it and send a prompt", e.host.Program)
	}
	return true
}

// checkInstall checks the user's install, or a project's, and reports whether there is one.
func (e *hostExam) checkInstall(project string) bool {
	layout, reinstall := e.host.Setup.Layout(project), "fulcrum install "+e.host.Name
	if project != "" {
		reinstall += " --project"
	}
	place, program := layout.Context, ""
	if e.host.Events != nil {
		handlers, err := install.Handlers(e.host, layout.Hooks)
		if err != nil {
			e.find("registered", Broken, err.Error(), self.Edit(layout.Hooks))
			return true
		}
		for _, handler := range handlers {
			e.checkRival(handler.Command, self.Edit(layout.Hooks))
		}
		place, program = layout.Hooks, ourProgram(handlers)
	}
	if program == "" && !slices.Contains(install.Installed(project), e.host) {
		return false
	}
	path, err := exec.LookPath(program)
	switch {
	case e.host.Events == nil:
	case program == "":
		e.find("registered", Broken, "not running: the hooks are gone from "+files.Short(place), reinstall)
		return true
	case err != nil:
		e.find("registered", Broken, "not running: the hooks call "+program+", which is missing", reinstall)
		return true
	}
	e.find("registered", OK, files.Short(place), "")
	e.checkTrust()
	if program != "" && !self.Is(path) {
		e.find("current", Warning, "the hooks call another copy of Fulcrum, "+program, reinstall)
	} else {
		e.checkCurrent(project, reinstall)
	}
	return true
}

func ourProgram(handlers []install.Handler) string {
	for _, handler := range handlers {
		if handler.Program != "" {
			return handler.Program
		}
	}
	return ""
}

func (e *hostExam) checkTrust() {
	if e.host.Setup.Silenced == nil {
		return
	}
	// A switch in either place silences the hooks of both.
	for _, l := range []hooks.Layout{e.host.Setup.Layout(e.root), e.host.Setup.Layout("")} {
		if why, mend := e.host.Setup.Silenced(l); why != "" {
			e.find("trusted", Broken, "not running: "+why, mend)
			return
		}
	}
	e.find("trusted", OK, "nothing in its settings holds the hooks back", "")
}

func (e *hostExam) checkCurrent(project, reinstall string) {
	pending, err := install.Install([]*hooks.Host{e.host}, install.Options{Project: project, DryRun: true})
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		e.find("current", Broken, cause+"; mend that first", reinstall)
		return
	}
	// Whether to have the statusline is the user's choice.
	stale := slices.DeleteFunc(pending.Changes, func(c install.Change) bool { return c.Part == install.Status || c.Part == install.Records })
	if len(stale) == 0 {
		e.find("current", OK, "up to date", "")
		return
	}
	status := Warning
	if slices.ContainsFunc(stale, func(c install.Change) bool { return c.Action == install.Create }) || !e.hasEveryEvent(project) {
		status = Broken
	}
	e.find("current", status, fmt.Sprintf("files missing or out of date: %d, such as %s", len(stale), files.Short(stale[0].Path)), reinstall)
}

func (e *hostExam) hasEveryEvent(project string) bool {
	handlers, _ := install.Handlers(e.host, e.host.Setup.Layout(project).Hooks) // it has parsed once already
	return !slices.ContainsFunc(e.host.Events, func(event hooks.Registration) bool {
		return !slices.ContainsFunc(handlers, func(h install.Handler) bool { return h.Event == event.Name && h.Program != "" })
	})
}

// checkPlugins reports whether one of the host's plugins is Fulcrum.
func (e *hostExam) checkPlugins(user hooks.Layout) (ours bool) {
	plugin := e.host.Setup.Plugin
	if plugin.Enabled == nil {
		return false
	}
	for _, id := range slices.Sorted(slices.Values(plugin.Enabled(user))) {
		if name, _, _ := strings.Cut(id, "@"); name != self.Name {
			e.checkRival(name, plugin.Remove+" "+self.Quote(id))
			continue
		}
		ours = true
		e.find("registered", OK, "as the plugin "+id, "")
		e.checkTrust()
	}
	return ours
}

// checkRival looks in a plugin's name, or a hook's command, for a tool that injects what Fulcrum does.
func (e *hostExam) checkRival(text, mend string) {
	for _, rival := range []struct{ name, injects string }{
		{"caveman", "a terse reply style"},
		{"lightstrator", "routing and a plan flow"},
		{"superpowers", "brainstorming and planning rules"},
		{"oh-my-claudecode", "routing"},
	} {
		if strings.Contains(strings.ToLower(text), rival.name) {
			e.find("overlap", Warning, rival.name+" also injects "+rival.injects, mend)
		}
	}
}
