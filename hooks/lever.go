package hooks

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fulcrum/agents"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/prose"
	"fulcrum/internal/term"
)

// Levers is what the hooks ask of lever files. A lever is known by its folder.
type Levers interface {
	// Pick returns the lever of dir's project that an id or a slug fragment names.
	Pick(dir, ref string) (lever string, err error)
	// Driven returns the lever that a script works on or is about to make, if any.
	Driven(dir, script string) (lever string)
	// Hear applies "confirm C3" and "reject C3", and returns a line on each.
	Hear(dir, driven string, prompt prose.Text) (lever string, applied []string, err error)
}

// needsLevers reports whether the call can be answered only with Levers.
func (c *Call) needsLevers() bool {
	switch e := &c.event; e.Kind {
	case Prompt:
		ref, _ := leverInvoked(e.Prompt)
		head, tail := prose.Clip(e.Prompt)
		return ref != "" || mayJudge(head+tail)
	case BeforeTool:
		return mayDrive(e.Tool.Command)
	}
	return false
}

func mayDrive(command string) bool {
	return strings.Contains(command, " lever ") && strings.Contains(command, "fulcrum")
}

// mayJudge looks for a verb of a verdict and something like "C3".
func mayJudge(prompt string) bool {
	has := func(part string) bool { return strings.Contains(prompt, part) }
	if !has("firm") && !has("FIRM") && !has("eje") && !has("EJE") {
		return false
	}
	for i := 1; i < len(prompt); i++ {
		if '1' <= prompt[i] && prompt[i] <= '9' && prompt[i-1]|' ' == 'c' {
			return true
		}
	}
	return false
}

// leverInvoked returns the ID of "/lever ID", in any host's spelling, and what follows it.
func leverInvoked(prompt string) (ref, rest string) {
	skill, args := prose.FirstField(prompt)
	switch skill {
	case "/lever", "$lever", "/fulcrum:lever", "$fulcrum:lever":
	default:
		return "", prompt
	}
	ref, rest = prose.FirstField(args)
	if _, err := strconv.Atoi(strings.TrimPrefix(ref, "#")); err == nil {
		return ref, rest
	}
	// The skill also takes a verb, each of which has a page, or a description.
	if rest != "" || slices.ContainsFunc(agents.Skills(), func(page agents.File) bool { return page.Path == "lever/"+ref+".md" }) {
		return "", args
	}
	return ref, ""
}

// steerLever runs on each prompt that the user typed.
func (h *handler) steerLever(prompt prose.Text) {
	if !h.needsLevers() {
		return
	}
	ref, rest := leverInvoked(prompt.Raw)
	if ref != "" {
		lever, err := h.Levers.Pick(h.event.Dir, ref)
		if err != nil {
			return // the skill's first command says what is wrong
		}
		h.drive(lever)
	}
	if rest != prompt.Raw {
		prompt = prose.Parse(rest)
	}
	lever, applied, err := h.Levers.Hear(h.event.Dir, h.talk.Lever, prompt)
	if len(applied) > 0 {
		h.drive(lever)
		id, _ := record.Name(lever)
		news := fmt.Sprintf("lever %d: %s.", id, strings.Join(applied, ", "))
		h.reply.tell(news)
		h.reply.say(fmt.Sprintf("The user's verdict is recorded on %s Deal with any rejection, then run `%s lever advance %d`.", news, h.program(), id))
	}
	if err != nil {
		problem := "not recorded: " + term.Line(err.Error(), 300)
		h.reply.tell(problem)
		h.reply.say("The user's verdict was " + problem)
	}
}

// watchLever runs before each tool call that the guard has not refused.
func (h *handler) watchLever() {
	if e := &h.event; h.needsLevers() && !e.Subagent && !h.worker {
		h.drive(h.Levers.Driven(e.Tool.Dir, e.Tool.Command))
	}
}

func (h *handler) drive(lever string) {
	if lever != "" {
		h.talk.Lever = lever
		h.talk.Gate.Driving = h.talk.Gate.Driving || h.leverUnfinished()
		h.watchTree()
	}
}
