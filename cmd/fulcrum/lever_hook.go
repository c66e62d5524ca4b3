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

func (leverFiles) Driven(dir, script string) string {
	folder := lever.Driven(dir, script)
	// The gate reads the record, and the script may fail before it writes one.
	if l, err := lever.Open(folder); folder != "" && err == nil {
		_ = l.Adopt() // the script says what is wrong
	}
	return folder
}

func (leverFiles) Hear(dir, driven string, prompt prose.Text) (string, []string, error) {
	l, applied, err := lever.Hear(dir, driven, prompt)
	if l == nil {
		return "", nil, err
	}
	return l.Dir, applied, err
}
