package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestStats(t *testing.T) { runScripts(t, "stats", testscript.Params{}) }
