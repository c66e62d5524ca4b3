//go:build hosts

package hosttest

import (
	"log"
	"os"
	"os/exec"
	"testing"
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "hosts"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	build := exec.Command("go", "build", "-tags", "urfave_cli_no_docs", "-o", scratch+"/fulcrum", "fulcrum/cmd/fulcrum")
	if out, err := build.CombinedOutput(); err != nil {
		log.Panicf("building fulcrum: %v\n%s", err, out)
	}
	m.Run()
}
