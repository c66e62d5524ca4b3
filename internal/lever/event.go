package lever

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

// A Verb is what happened to a criterion.
type Verb string

// A Fold stands for the events that are no longer kept.
const (
	Pass Verb = "pass"
	Fail Verb = "fail"
	Fold Verb = "fold"
)

// An Event is a row of a criterion's timeline.
type Event struct {
	At     string `json:"at" yaml:"at"`
	Verb   Verb   `json:"verb" yaml:"verb"`
	Cmd    string `json:"cmd,omitempty" yaml:"cmd,omitempty"`
	Output string `json:"output,omitempty" yaml:"output,omitempty"`
	Note   string `json:"note,omitempty" yaml:"note,omitempty"`
}

const (
	keptEvents = 10
	// lineWidth is the most columns of output in an event.
	lineWidth = 200
	// maxSentence is the most bytes of a title, question, reason, decision or hint.
	maxSentence = 4000
)

// log records what a verifier or the user said of a point, unless that point
// is not in the plan.
func (l *Lever) log(point record.Point, passed bool, output, note string) {
	if !slices.Contains(l.record.Points, point) {
		return
	}
	event := Event{At: now().Format(time.RFC3339), Verb: Fail, Cmd: point.Verify.Cmd, Output: term.Line(output, lineWidth), Note: note}
	switch {
	case !passed:
		delete(l.record.Seen, point.ID)
		l.record.Passed = slices.DeleteFunc(l.record.Passed, func(id string) bool { return id == point.ID })
	case !l.passed(point):
		l.record.Passed = append(l.record.Passed, point.ID)
		fallthrough
	default:
		event.Verb = Pass
	}
	if i := slices.IndexFunc(l.Criteria, func(c Criterion) bool { return c.ID == point.ID }); i >= 0 {
		c := &l.Criteria[i]
		c.Output, c.Events = event.Output, folded(append(c.Events, event))
	}
}

// folded keeps the last events, after one row that counts the rest.
func folded(events []Event) []Event {
	older := events[:max(len(events)-keptEvents, 0)]
	if len(older) == 0 || len(older) == 1 && older[0].Verb == Fold {
		return events
	}
	count := 0
	for _, e := range older {
		n := 1
		if e.Verb == Fold {
			_, _ = fmt.Sscan(e.Note, &n) // a note that starts with no number counts as one
		}
		count += n
	}
	first, _, _ := strings.Cut(older[0].At, "/")
	fold := Event{At: first + "/" + older[len(older)-1].At, Verb: Fold, Note: term.Count(count, "earlier event") + " folded"}
	return append([]Event{fold}, events[len(older):]...)
}

// sentence returns what someone wrote as one clean line.
func sentence(what, text string) (string, error) {
	text = strings.Join(strings.Fields(term.Clean(strings.ToValidUTF8(text, "\ufffd"))), " ")
	switch {
	case text == "":
		return "", fmt.Errorf("the %s is empty", what)
	case len(text) > maxSentence:
		return "", fmt.Errorf("the %s is longer than the limit of %d bytes: put the rest in %s", what, maxSentence, record.PageFile)
	}
	return text, nil
}
