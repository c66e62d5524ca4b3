package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestVerify(t *testing.T) { runScripts(t, "verify", testscript.Params{}) }
