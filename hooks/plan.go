package hooks

import (
	"fmt"
	"path/filepath"
	"strconv"

	"fulcrum/internal/plan"
	"fulcrum/internal/prose"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
)

// notePlan acts on news of a plan.
func (h *handler) notePlan() {
	switch news := h.event.Plan; news.Stage {
	case Proposed:
		h.swapProposal(news.Path)
	case Held:
		h.talk.Plan, h.talk.Told.Plan = news.Path, false
	case Approved:
		h.swapProposal("")
		h.handOff(news)
	}
}

// An approval that also clears the context fires no event of its own: a new
// conversation simply starts, just as it does after a rejection and /clear.
// So the proposal is kept under the host's process, the new conversation
// inherits it, and what comes next decides. A tool call means that the model
// is already at work on the plan; a prompt means that it was not approved.

func (h *handler) inheritProposal() { h.talk.Proposed = h.swapProposal("") }

func (h *handler) dropProposal() {
	if !h.event.Subagent {
		h.talk.Proposed = ""
	}
}

func (h *handler) acceptProposal() {
	if path := h.talk.Proposed; path != "" {
		h.dropProposal()
		h.beginTurn(prose.Text{})
		h.handOff(PlanEvent{Path: path})
	}
}

// swapProposal replaces the plan that this host process last proposed.
func (h *handler) swapProposal(path string) (previous string) {
	if h.event.Process != "" {
		h.fail(state.Update(h.host.Name+"-process", h.event.Process, func(process *state.Conversation) {
			previous, process.Proposed = process.Proposed, path
		}))
	}
	return previous
}

// handOff starts the execution of an approved plan.
func (h *handler) handOff(approved PlanEvent) {
	progress, err := plan.Read(approved.Path)
	if err != nil {
		progress = plan.Parse(approved.Text)
	}
	opening := "Plan approved: "
	if approved.Path == "" {
		opening = "Plan approved. First save it, with a checkbox for each task, as "
		approved.Path = filepath.Join(h.config.Root, "docs", "plans", strconv.FormatUint(state.Hash(approved.Text)>>32, 16)+".md")
	}
	line := opening + h.describePlan(approved.Path, progress)
	handoff := state.Hash(line, approved.Text)
	if h.talk.HandedOff != handoff && h.enabled() {
		h.reply.say(line)
	}
	h.talk.Plan, h.talk.HandedOff = approved.Path, handoff
	h.talk.Told.Plan, h.talk.Told.Planning, h.event.Planning = true, false, false
}

// briefPlan says how to plan, on entering plan mode, and gives a conversation
// back the plan that it has lost.
func (h *handler) briefPlan(to *Reply) {
	told := &h.talk.Told
	if h.event.Planning && !told.Planning && h.event.Plan.Stage == NoPlan {
		told.Planning = true
		to.say("Plan mode: use the brainstorming skill first, then writing-plans.")
	}
	if h.talk.Plan == "" || told.Plan || h.event.Plan.Stage == Held {
		return
	}
	told.Plan = true
	if progress, err := plan.Read(h.talk.Plan); err == nil && (progress.Done < progress.Total || progress.Total == 0) {
		to.say("This conversation has an approved plan: " + h.describePlan(h.talk.Plan, progress))
	}
}

func (h *handler) describePlan(path string, p plan.Progress) string {
	text := term.Line(path, 1000)
	switch {
	case p.Total == 1:
		text += " (1 task)"
	case p.Done > 0:
		text += fmt.Sprintf(" (%d tasks, %d done)", p.Total, p.Done)
	case p.Total > 0:
		text += fmt.Sprintf(" (%d tasks)", p.Total)
	}
	if text += "."; p.Next != "" {
		text += ` First open task: "` + term.Line(p.Next, 200) + `".`
	}
	commit := "commit that task's files only"
	if !h.config.Plan.Commit {
		commit = "do not commit"
	}
	return text + " Follow the orchestrator skill, one task at a time: get context, implement, verify, review, tick its box, " +
		commit + ". If a task does not match the code, stop and ask."
}
