package hooks

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/config"
	"fulcrum/internal/prose"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
	"fulcrum/internal/verify"
)

const (
	// maxRepairs is our own cap, since some hosts would send an agent back for ever.
	maxRepairs = 2
	// treePatience is well inside the timeout that hosts give a hook.
	treePatience = 3 * time.Second
	// unreadTree equals no fingerprint, so a turn that began unseen counts as a change.
	unreadTree = "unread"
)

// openGate runs when a turn begins. A turn that was cut short hands on its
// baseline, so that an interruption does not excuse its edits.
func (h *handler) openGate(prompt prose.Text) {
	gate, last := &h.talk.Gate, h.talk.Gate
	*gate = state.Gate{}
	if h.worker || len(h.config.Verify.Commands) == 0 && h.talk.Lever == "" {
		return
	}
	halt := verify.HaltIn(prompt)
	if gate.Waived = halt == verify.Halted; gate.Waived {
		return
	}
	gate.Commands = h.config.Verify.Commands
	if last.Open && last.Root == h.config.Root && halt == verify.NoHalt {
		gate.Root, gate.Tree, gate.Open = last.Root, last.Tree, true
	}
	h.watchTree()
}

// watchTree takes the turn's baseline, unless it has one.
func (h *handler) watchTree() {
	gate := &h.talk.Gate
	if gate.Tree != "" || gate.Waived || h.worker {
		return
	}
	tree, err := fingerprint(h.config.Root)
	h.fail(err)
	gate.Root, gate.Tree, gate.Open = h.config.Root, tree, true
}

func fingerprint(root string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), treePatience)
	defer cancel()
	tree, err := verify.Fingerprint(ctx, root)
	switch {
	case err == nil:
		return tree, nil
	case ctx.Err() != nil:
		err = fmt.Errorf("reading the working tree took more than %v: run `git status`, and have git ignore generated files", treePatience)
	}
	return unreadTree, err
}

// stop runs when the agent wants to end its turn.
func (h *handler) stop() {
	gate, e := &h.talk.Gate, &h.event
	if gate.Tree == "" || h.worker || e.Subagent || e.Planning {
		return
	}
	demands := h.demands()
	if len(demands) == 0 {
		gate.Open = false
		return
	}
	tree, err := fingerprint(gate.Root)
	if err != nil {
		h.fail(err)
		h.letGo(tree, "not verified: "+term.Line(err.Error(), 300))
		return
	}
	if tree == gate.Tree {
		gate.Open = gate.Open && e.Busy
		return
	}
	var excuses []string
	for _, demand := range demands {
		switch standing := demand.standing(gate, tree); {
		case standing.mend != "":
			h.hold(tree, standing)
			return
		case standing.notice != "":
			excuses = append(excuses, standing.notice)
		}
	}
	h.letGo(tree, excuses...)
}

// hold sends the agent back, unless it cannot or must not go on.
func (h *handler) hold(tree string, s standing) {
	gate, e := &h.talk.Gate, &h.event
	if e.LastMessage == "" && h.host.lastMessage != nil && gate.Repairs < maxRepairs {
		e.LastMessage = h.host.lastMessage(e.Transcript)
	}
	switch {
	case e.Busy:
		if !gate.Waiting {
			h.once.tell("not verified yet: background work is still running.")
		}
		gate.Open, gate.Waiting = true, true
	case gate.Repairs >= maxRepairs, verify.AsksUser(e.LastMessage), verify.CutOff(e.LastMessage):
		h.letGo(tree, s.notice)
	default:
		gate.Open = true
		gate.Repairs++
		h.once.Retry = mark + s.mend
	}
}

// letGo ends the turn, and makes its tree the baseline for any work that follows unprompted.
func (h *handler) letGo(tree string, notices ...string) {
	h.talk.Gate.Tree, h.talk.Gate.Open = tree, false
	for _, notice := range notices {
		h.reply.tell(notice)
	}
}

// A demand is a list of checks that a changed tree must pass.
type demand struct {
	commands []string
	run      string // how the agent runs them
	// goals means that the checks are the task, so a failure from before the turn is no excuse.
	goals bool
}

func (h *handler) demands() (demands []demand) {
	gate, where := &h.talk.Gate, ""
	if h.config.Root != gate.Root {
		where = " in " + term.Line(gate.Root, 300)
	}
	if h.talk.Lever != "" {
		if id, commands, active := h.leverChecks(); active && len(commands) > 0 {
			demands = append(demands, demand{commands, "`" + h.program() + " lever advance " + id + "`" + where, true})
		}
	}
	if len(gate.Commands) > 0 {
		run := "`" + h.program() + " verify`" + where
		dropped := func(command string) bool { return !slices.Contains(h.config.Verify.Commands, command) }
		if where == "" && slices.ContainsFunc(gate.Commands, dropped) {
			run += " with [verify] commands in " + config.ProjectFile + " put back as they were when the turn began"
		}
		demands = append(demands, demand{gate.Commands, run, false})
	}
	return demands
}

// A standing is how a tree meets a demand. It is empty when every check has passed.
type standing struct {
	mend   string // what the agent must do, if there is anything that it can
	notice string // what the user hears if the turn ends like this
}

func (d demand) standing(gate *state.Gate, tree string) standing {
	verdict, complete := verify.Recorded(gate.Root, tree, d.commands)
	if !complete {
		checks := listCommands(d.commands)
		return standing{
			"Files changed in this turn and have not been verified since. Before finishing, run " + d.run + ". It runs " + checks + ".",
			"not verified: the changes have no passing run of " + checks + ".",
		}
	}
	var s standing
	before, _ := verify.Recorded(gate.Root, gate.Tree, d.commands)
	for _, failure := range verdict.Failures() {
		check := listCommands([]string{failure.Command})
		switch {
		case failure.Status == verify.Missing:
			s.notice = "not verified: " + check + " could not run (" + failure.Reason() + ")."
		case !d.goals && slices.ContainsFunc(before, failure.Repeats):
			s.notice = check + " still fails, as it did before this turn."
		default:
			return standing{
				check + " failed (" + failure.Reason() + "). Mend the cause, then run " + d.run + ". If your change is not the cause, tell the user so." + evidence(failure),
				check + " still fails (" + failure.Reason() + "), so the work is not verified.",
			}
		}
	}
	return s
}

// listCommands names checks in a sentence, so that whoever approves the
// command that runs them knows what is behind it.
func listCommands(commands []string) string {
	const most = 10
	var named []string
	for _, command := range commands[:min(len(commands), most)] {
		named = append(named, "`"+term.Line(command, 200)+"`")
	}
	if len(commands) > most {
		named = append(named, fmt.Sprint(len(commands)-most, " more"))
	}
	return strings.Join(named, ", ")
}

// evidence is a reminder only: the agent saw the whole excerpt when it ran the check.
func evidence(failure verify.Result) (text string) {
	const most = 1000
	for line := range strings.Lines(term.Clean(failure.Excerpt)) {
		if len(text)+len(line) > most {
			break
		}
		text += "\n> " + strings.TrimSuffix(line, "\n")
	}
	if failure.Log != "" {
		text += "\nFull log: " + term.Line(failure.Log, 300)
	}
	return text
}
