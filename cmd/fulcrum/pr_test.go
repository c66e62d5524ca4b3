package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestPRUsage(t *testing.T) { runScripts(t, "pr", testscript.Params{}) }
