package lever

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/suggest"
)

// Judge records the user's verdict on a visual or manual criterion. The
// caller must be sure that it is the user's. The remark may be empty.
func (l *Lever) Judge(id string, confirmed bool, remark string) error {
	verb, tree := judged(confirmed), l.tree(context.Background())
	return l.remark(remark, func(remark string) error {
		if l.Step != record.Do && l.Step != record.Check {
			return l.refuse(verb)
		}
		point, err := l.judgeable(id)
		if err != nil {
			return err
		}
		awaited := l.awaitsVerdict()
		l.log(point, confirmed, cmp.Or(remark, verb), verb+" by the user")
		if confirmed {
			l.see(point.ID, tree)
		}
		if awaited {
			l.record.Window.Since = now() // the wait was not the agent's time
			if !confirmed || len(l.Waiting()) == 0 {
				l.Pause = ""
			}
		}
		if !confirmed {
			if l.Pause == "" {
				l.move(record.Do, strings.TrimSuffix("the user rejected "+point.ID+": "+remark, ": "))
			}
			l.countFailure()
		}
		return nil
	})
}

func judged(confirmed bool) string {
	if confirmed {
		return "confirmed"
	}
	return "rejected"
}

func (l *Lever) judgeable(id string) (record.Point, error) {
	points := l.Points()
	i := slices.IndexFunc(points, func(p record.Point) bool { return strings.EqualFold(p.ID, id) })
	switch id = strings.ToUpper(id); {
	case slices.Contains(l.Changed(), id):
		return record.Point{}, fmt.Errorf("%s changed after planning: undo the edit, or run `fulcrum lever replan %d`", id, l.ID)
	case i < 0:
		return record.Point{}, suggest.Unknown("criterion", id, idsOf(points))
	case points[i].Verify.Type == record.Shell:
		return record.Point{}, fmt.Errorf("%s has a shell verifier, so only its exit code counts: run `fulcrum lever advance %d`", id, l.ID)
	}
	return points[i], nil
}

// Ask pauses the lever until the user has answered a question, or has removed what blocks it.
func (l *Lever) Ask(pause record.Pause, question string) error {
	return l.say("question", question, func(question string) error {
		if !l.Step.Pauses() {
			return l.refuse("paused")
		}
		if l.Pause == record.Blocked {
			pause, question = record.Blocked, l.record.Reason+"; "+question
		}
		l.Pause, l.record.Reason = pause, strings.TrimPrefix(question, "; ")
		return nil
	})
}

// Decide records a choice that a reader would not guess.
func (l *Lever) Decide(decision string) error { return l.addTo(&l.Decisions, "decision", decision) }

// Hint records a lesson for the act step.
func (l *Lever) Hint(hint string) error { return l.addTo(&l.Hints, "hint", hint) }

func (l *Lever) addTo(list *[]string, what, text string) error {
	return l.say(what, text, func(text string) error {
		if l.Step.Ended() {
			return l.refuse("given a " + what)
		}
		if !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
		return nil
	})
}

// Replan sends the lever back to plan, where its criteria can change.
func (l *Lever) Replan(reason string) error { return l.leaveFor(record.Plan, "planned again", reason) }

// Cancel ends the lever and keeps its folder.
func (l *Lever) Cancel(reason string) error { return l.leaveFor(record.Cancel, "cancelled", reason) }

func (l *Lever) leaveFor(step record.Step, verb, reason string) error {
	return l.remark(reason, func(reason string) error {
		if l.Step.Ended() {
			return l.refuse(verb)
		}
		l.move(step, reason)
		return nil
	})
}

// say is update with a sentence.
func (l *Lever) say(what, text string, change func(string) error) error {
	text, err := sentence(what, text)
	if err != nil {
		return err
	}
	return l.update(func() error { return change(text) })
}

// remark is update with a reason that may be empty.
func (l *Lever) remark(text string, change func(string) error) error {
	if strings.TrimSpace(text) == "" {
		return l.update(func() error { return change("") })
	}
	return l.say("reason", text, change)
}

// Adopt gives a lever that is met for the first time its record, and changes nothing else.
func (l *Lever) Adopt() error {
	unlock, err := lock(l.path(".."))
	if err != nil {
		return err
	}
	defer unlock()
	if kept, err := record.Read(l.Dir); kept != nil || err != nil {
		return err
	}
	if err := l.refuseLinks(); err != nil {
		return err
	}
	return l.record.Write(l.Dir)
}

func idsOf(points []record.Point) []string {
	ids := make([]string, len(points))
	for i, point := range points {
		ids[i] = point.ID
	}
	return ids
}
