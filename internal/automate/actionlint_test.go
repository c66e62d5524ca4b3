//go:build hosts

package automate

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"fulcrum/rules"
)

func TestEveryWorkflowPassesActionlint(t *testing.T) {
	root, awkward := t.TempDir(), strings.Join(awkwardPieces(), "")
	specs := []Spec{{Task: Shepherd}, {Task: Shepherd, Install: awkward}}
	for _, a := range agents() {
		specs = append(specs, Spec{Task: awkward, Host: a.Name})
	}
	var paths []string
	for _, spec := range specs {
		for _, level := range []rules.Level{rules.L0, rules.L1, rules.L2, rules.L3, rules.L4, rules.L5} {
			for _, schedule := range []string{"", "30 5 * * mon-fri"} {
				spec.Name, spec.Autonomy = fmt.Sprint(len(paths)), rules.Autonomy{Level: level, Paths: []string{"docs/**", "${{ x }}"}}
				w, err := New(spec)
				if err == nil {
					err = w.Create(root, false)
				}
				if err == nil && schedule != "" {
					err = w.Enable(root, schedule)
				}
				if err != nil {
					t.Fatal(err)
				}
				paths = append(paths, w.Path)
			}
		}
	}
	lint := exec.Command("actionlint", paths...)
	lint.Dir = root
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
