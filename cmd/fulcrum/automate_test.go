package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestAutomate(t *testing.T) { runScripts(t, "automate", testscript.Params{}) }
