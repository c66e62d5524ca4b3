package router_test

import (
	"os"
	"testing"

	"fulcrum/internal/prose"
	"fulcrum/router"
	"fulcrum/router/eval"
	"fulcrum/router/internal/fit"
)

func TestGeneratedDataIsFresh(t *testing.T) {
	t.Parallel()
	data, err := fit.Data(".")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range data {
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is stale: run `go generate ./router`", path)
		}
	}
}

func rows(t *testing.T, dir string) []eval.Row {
	t.Helper()
	rows, err := fit.Rows(dir)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// The floors sit just under today's figures. Raise them when the router improves.
func TestAccuracyOnTheTestSplit(t *testing.T) {
	report := eval.Run(router.Router{Threshold: threshold}, rows(t, "testdata/split"))
	for _, figure := range []struct {
		name       string
		got, floor float64
	}{
		{"accuracy", report.Accuracy, 0.895},
		{"English accuracy", report.Languages["en"].Accuracy, 0.9},
		{"Portuguese accuracy", report.Languages["pt"].Accuracy, 0.88},
		{"delegation precision", report.Delegation.Precision, 0.93},
		{"delegation recall", report.Delegation.Recall, 0.82},
	} {
		if figure.got < figure.floor {
			t.Errorf("%s fell to %.3f, below %.2f", figure.name, figure.got, figure.floor)
		}
	}
	for _, band := range report.Calibration {
		if band.Rows >= 30 && band.Accuracy < band.Confidence-0.1 {
			t.Errorf("overconfident: %+v", band)
		}
	}
}

func TestTheTestSplitIsNotInTheCorpus(t *testing.T) {
	taught := map[string]bool{}
	for _, row := range rows(t, "corpus") {
		taught[prose.Fold(row.Prompt)] = true
	}
	for _, row := range rows(t, "testdata/split") {
		if taught[prose.Fold(row.Prompt)] {
			t.Errorf("%q is in both", row.Prompt)
		}
	}
}
