package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestStatusline(t *testing.T) {
	runScripts(t, "statusline", testscript.Params{Setup: func(env *testscript.Env) error {
		env.Setenv("NO_COLOR", "1")
		return nil
	}})
}
