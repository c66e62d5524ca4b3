package main

import (
	"fulcrum/hooks"
	"fulcrum/internal/lever"
	"fulcrum/internal/prose"
)

func levers() hooks.Levers { return leverFiles{} }

// leverFiles gives the hooks what needs a YAML or shell parser.
type leverFiles struct{}

func (leverFiles) Pick(dir, ref string) (string, error) {
	l, err := lever.Find(dir, ref)
	if err != nil {
		return "", err
	}
	return l.Dir, l.Adopt()
}

func (leverFiles) Driven(dir, script string) string { return lever.Driven(dir, script) }

func (leverFiles) Hear(dir, driven string, prompt prose.Text) (string, []string, error) {
	l, applied, err := lever.Hear(dir, driven, prompt)
	if l == nil {
		return "", nil, err
	}
	return l.Dir, applied, err
}
