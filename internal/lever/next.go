package lever

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/self"
)

const planForm = `budget:
  max_iterations: 20
  max_minutes: 60
  max_streak: 5
criteria:
  - id: C1
    description: What must be true
    verify:
      type: shell
      cmd: a command that exits 0 only then
    passes: false`

// next says what the agent must do now.
func (l *Lever) next() string {
	command := func(verb, rest string) string {
		return fmt.Sprintf("`%s lever %s %d%s`", self.Command(), verb, l.ID, rest)
	}
	advance, resume := command("advance", ""), command("advance", " --resume")
	switch {
	case l.Step == record.Cancel:
		return "nothing: the lever was cancelled."
	case l.Step == record.Done:
		return "complete " + record.PageFile + ", and give the user the result."
	case l.awaitsVerdict():
		return l.askForVerdict()
	case l.Pause == record.Ask:
		return "put the question to the user and end the turn. With the answer, run " + resume + "."
	case l.Pause == record.Blocked:
		return "tell the user what blocks the lever and end the turn. When they say to go on, run " + resume + "."
	case l.Step == record.Plan && len(l.Criteria) == 0:
		return fmt.Sprintf("write Brief and Plan in %s, and a budget and criteria in %s, in this form. Then run %s.\n%s", record.PageFile, record.StateFile, advance, planForm)
	case l.Step == record.Plan:
		return fmt.Sprintf("revise the Plan in %s, and the budget and criteria in %s. Then run %s.", record.PageFile, record.StateFile, advance)
	case l.Step == record.Check:
		return fmt.Sprintf("compare the diff with the Brief, and write Do and Check in %s. Record any lesson with %s. Then run %s, which reruns every verifier.", record.PageFile, command("hint", " TEXT"), advance)
	case l.Step == record.Act:
		return fmt.Sprintf("turn each hint into a small edit to %s or a follow-up lever, and write Act in %s. Then run %s.\n  - %s", agentsFile, record.PageFile, advance, strings.Join(l.Hints, "\n  - "))
	case len(l.unmet()) == 0:
		return "run " + advance + "."
	}
	return fmt.Sprintf("do the work for %s, then run %s.", strings.Join(idsOf(l.unmet()), ", "), advance)
}

func (l *Lever) askForVerdict() string {
	waiting := l.Waiting()
	var text strings.Builder
	fmt.Fprintf(&text, `show the user what follows and end the turn. They answer in chat with "confirm %s" or "reject %[1]s REASON", `+
		"or run `fulcrum lever confirm %d %[1]s` themselves. You cannot answer for them.", waiting[0].ID, l.ID)
	for _, point := range waiting {
		fmt.Fprintf(&text, "\n  %s %s\n%s", point.ID, point.Description, strings.TrimSuffix(indented("     ", how(point.Verify)), "\n"))
		if slices.ContainsFunc(l.Criteria, func(c Criterion) bool { return c.ID == point.ID && c.Output == lapsed }) {
			text.WriteString("\n     asked again: " + lapsed)
		}
	}
	return text.String()
}

// how describes a verifier to a person.
func how(v record.Verifier) string {
	switch v.Type {
	case record.Visual:
		return "visual: " + v.Screenshot + ": " + v.Expects
	case record.Manual:
		return "manual: " + v.Instructions
	}
	return "$ " + v.Cmd
}
