package hooks

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"fulcrum/internal/config"
	"fulcrum/internal/git"
	"fulcrum/internal/prose"
	"fulcrum/internal/state"
	"fulcrum/rules"
)

// A Judge is the part of the guard that needs the shell parser. It returns
// what a script would do in dir.
type Judge func(script, dir string, powerShell bool) []rules.Act

// Protected returns the files that an agent may not change unasked.
func Protected() rules.Protected {
	return rules.Protected{Config: config.UserFile(), State: state.Path()}
}

// needsJudge reports whether the call can be answered only with a Judge.
func (c *Call) needsJudge() bool {
	if c.event.Kind != BeforeTool {
		return false
	}
	script, dir := c.event.script()
	return script != "" && (c.settings().Autonomy.Level == rules.L0 || Protected().Suspect(script, dir))
}

// noteApprovals runs when a turn begins.
func (h *handler) noteApprovals(prompt prose.Text) {
	if h.worker {
		prompt = prose.Text{}
	}
	h.talk.Approvals = rules.Approve(prompt, func() (repo, branch string) {
		dir := git.FindDir(h.event.Dir)
		return dir.Common(), dir.Branch()
	})
}

// guard runs before each tool call.
func (h *handler) guard() {
	approvals := h.talk.Approvals
	if h.worker {
		approvals = rules.Approvals{}
	}
	// An approval covers the whole call, so the user is shown the gravest of its acts.
	var gravest *rules.Objection
	var needs rules.Level
	for _, act := range h.acts() {
		objection := rules.Autonomy(h.config.Autonomy).Object(act, approvals)
		if objection == nil && filepath.IsAbs(act.Dir) && act.Dir != h.event.Dir && config.Root(act.Dir) != h.config.Root {
			objection = rules.Autonomy(config.Load(act.Dir).Autonomy).Object(act, approvals)
		}
		if objection != nil && act.Action.Needs() > needs {
			gravest, needs = objection, act.Action.Needs()
		}
	}
	if gravest != nil {
		h.object(gravest)
	}
}

func (h *handler) acts() []rules.Act {
	var acts []rules.Act
	tool := h.event.Tool
	for _, path := range h.event.written() {
		if action := Protected().Writing(path); action != rules.Edit || !h.isPlan(path) {
			acts = append(acts, rules.Act{Action: action, Dir: filepath.Dir(path)})
		}
	}
	if tool.Kind == Edit && len(tool.Paths) == 0 {
		acts = append(acts, rules.Act{Action: rules.Edit})
	}
	if script, dir := h.event.script(); script != "" && h.Judge != nil {
		powerShell := strings.EqualFold(tool.Name, "powershell") || tool.Kind == Shell && runtime.GOOS == "windows" && !h.host.Setup.Bash
		acts = append(acts, h.Judge(script, dir, powerShell)...)
	}
	return acts
}

func (h *handler) object(o *rules.Objection) {
	const leaveIt = " Do not look for another way."
	switch {
	case o.Instead != "":
		h.reply.Deny = mark + o.Why + " " + o.Instead
	case h.worker:
		h.reply.Deny = mark + o.Why + " Nobody can approve it in this run, so leave it undone and say so." + leaveIt
	case h.host.CanAsk && !h.event.Unattended:
		h.reply.Ask = mark + o.Why + cmp.Or(approval(o), " Approve it only if you mean it.")
	default:
		h.reply.Deny = mark + o.Why + cmp.Or(approval(o), " A request in the chat cannot approve it: the user can run it in their own terminal.") + leaveIt
	}
}

func approval(o *rules.Objection) string {
	if o.Words == "" {
		return ""
	}
	return fmt.Sprintf(" The user can approve it by saying %q.", o.Words)
}
