package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestRoute(t *testing.T) { runScripts(t, "route", testscript.Params{}) }
