package hooks

import (
	"context"
	"fmt"
	"time"

	"fulcrum/internal/lever/record"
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
	*gate = state.Gate{Driving: h.leverUnfinished()}
	if h.worker || len(h.config.Verify.Commands) == 0 && !gate.Driving {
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

// leverUnfinished includes a paused lever, which the turn may take up again.
func (h *handler) leverUnfinished() bool {
	if h.talk.Lever == "" {
		return false
	}
	lever, ok := record.Glance(h.talk.Lever)
	return ok && !lever.Step.Ended()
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
