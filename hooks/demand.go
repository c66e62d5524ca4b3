package hooks

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/config"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
	"fulcrum/internal/verify"
)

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
	if id, commands, active := h.leverChecks(); active && len(commands) > 0 {
		demands = append(demands, demand{commands, "`" + h.program() + " lever advance " + id + "`" + where, true})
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
