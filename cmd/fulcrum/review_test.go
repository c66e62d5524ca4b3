package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestReview(t *testing.T) { runScripts(t, "review", testscript.Params{}) }
