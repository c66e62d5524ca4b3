package hooks

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/config"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/state"
	"fulcrum/internal/term"
	"fulcrum/internal/verify"
)

// A demand is a list of checks that a changed tree must pass.
type demand struct {
	commands []string
	run      string // how the agent runs them
	// lever, if set, has the checks as its task, so a failure from before the turn is no excuse.
	lever *record.Summary
}

func (h *handler) demands() (demands []demand) {
	gate, where := &h.talk.Gate, ""
	if h.config.Root != gate.Root {
		where = " in " + term.Line(gate.Root, 300)
	}
	if lever, ok := record.Glance(h.talk.Lever); ok && gates(lever, gate.Driving) {
		demands = append(demands, demand{lever.Commands, fmt.Sprintf("`%s lever advance %d`%s", h.program(), lever.ID, where), &lever})
	}
	if len(gate.Commands) > 0 {
		run := "`" + h.program() + " verify`" + where
		dropped := func(command string) bool { return !slices.Contains(h.config.Verify.Commands, command) }
		if where == "" && slices.ContainsFunc(gate.Commands, dropped) {
			run += " with [verify] commands in " + config.ProjectFile + " put back as they were when the turn began"
		}
		demands = append(demands, demand{gate.Commands, run, nil})
	}
	return demands
}

// gates reports whether a lever makes a demand. One that has no criteria yet
// may be meant for another day, and one that ended before this turn is history.
func gates(lever record.Summary, driving bool) bool {
	if len(lever.Commands) == 0 {
		return lever.Active() && lever.Total > 0 && (lever.Step == record.Plan || lever.Passed < lever.Total)
	}
	return lever.Active() || driving && lever.Step == record.Done
}

// A standing is how a tree meets a demand. It is empty when every check has passed.
type standing struct {
	mend   string // what the agent must do, if there is anything that it can
	notice string // what the user hears if the turn ends like this
}

func (d demand) standing(gate *state.Gate, tree string) standing {
	verdict, complete := verify.Recorded(gate.Root, tree, d.commands)
	switch checks := listCommands(d.commands); {
	case len(d.commands) == 0: // its criteria are not yet planned, or are all the user's
		open := fmt.Sprintf("lever %d is still at %s", d.lever.ID, d.lever.Step)
		return standing{"Files changed in this turn and " + open + ". Before finishing, run " + d.run + ".", "not verified: " + open + "."}
	case d.lever != nil && d.lever.Step == record.Done && (!complete || !verdict.Passed()):
		return standing{notice: fmt.Sprintf("not verified: files changed after lever %d was done.", d.lever.ID)}
	case !complete:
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
		case d.lever == nil && slices.ContainsFunc(before, failure.Repeats):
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
