package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestLoop(t *testing.T) { runScripts(t, "loop", testscript.Params{}) }
