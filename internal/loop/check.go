package loop

import (
	"context"
	"fmt"

	"fulcrum/internal/loop/card"
)

// Check measures the working tree as the only arm, by default against the
// commit that the card was written on, and records nothing. A pin is what
// card.Pin returned when the work was planned.
func (e *Experiment) Check(ctx context.Context, pin string) (*Report, error) {
	if err := e.checkUnchanged(ctx, pin); err != nil {
		return nil, err
	}
	if e.Control == "" {
		if e.Control = short(e.Card.Commit); e.Control == "" {
			return nil, fmt.Errorf("%s names no commit to compare with: commit, then run `fulcrum loop card %s`", e.Card.File(), e.Card.Name)
		}
	}
	report, err := e.start(ctx)
	if err != nil {
		return nil, err
	}
	snapshot, err := e.repo().Snapshot(ctx, "Working tree")
	if err != nil {
		return nil, err
	}
	arm := &Arm{Ref: "working tree", Commit: snapshot, made: true}
	if !differs(ctx, e.repo(), report.Control.Commit+".."+snapshot, notCards) {
		arm.drop("is the same as the control")
	}
	report.Arms, e.Again = []*Arm{arm}, true
	err = e.compare(ctx, report)
	return report, err
}

// checkUnchanged refuses a card that the work under test may have edited,
// since here the arm and the card share a tree.
func (e *Experiment) checkUnchanged(ctx context.Context, pin string) error {
	c := e.Card
	if pin != "" {
		if pin != c.Pin() {
			return fmt.Errorf("%s has changed since it was pinned as %s: restore its terms and its commit", c.File(), pin)
		}
		return nil
	}
	text, err := e.repo().Run(ctx, "show", "HEAD:"+c.File())
	committed, _ := card.New(c.Root, c.Name) // the name is that of a card
	if err == nil && committed.Decode([]byte(text)) == nil && committed.Pin() != c.Pin() {
		return fmt.Errorf("the terms in %s differ from those that are committed: restore or commit them", c.File())
	}
	return nil
}
