package bench

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const sound = `version = 1
title = "Greet"
visible = [{cmd = "test -f a"}]
scored = [{cmd = "sh check", weight = 2}]
-- hidden/check --
grep olá a
`

func TestAnArchiveReadsTheSameHoweverItWasSaved(t *testing.T) {
	want, err := parse([]byte(sound), Task{})
	if err != nil || want.Hidden["check"] != "grep olá a\n" {
		t.Fatal(want, err)
	}
	if got, err := parse([]byte("\ufeff"+strings.ReplaceAll(sound, "\n", "\r\n")), Task{}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestABadArchiveIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ old, new, cause string }{
		{"version = 1", "version = 2\nfuture = 1", "upgrade fulcrum"},
		{"version = 1", "", "version = 1"},
		{`"Greet"`, "Greet", "line 2"},
		{`"Greet"`, `""`, "no title"},
		{`"Greet"`, strings.Repeat("[", 1000), "limit"},
		{"weight", "wieght", "weight"},
		{"weight = 2", "weight = -2", "from 1 to 1000"},
		{`cmd = "sh check",`, "", "no cmd"},
		{"visible", "required", "no visible check"},
		{"scored", "required", "no scored check"},
		{"title", "protect = ['b']\ntitle", `protects "b"`},
		{"hidden/check", "check", "under start/"},
		{"hidden/check", "hidden/../check", "inside the project"},
		{"hidden/check", "hidden//check", "inside the project"},
		{"hidden/check", "start/.GIT/config", "outside .git"},
		{"grep olá a", "-- hidden/check --", "twice"},
	} {
		task, err := parse([]byte(strings.Replace(sound, c.old, c.new, 1)), Task{})
		if err == nil {
			err = task.complete()
		}
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("with %.30q: got %v, want an error with %q", c.new, err, c.cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sound))
	f.Fuzz(func(t *testing.T, data []byte) {
		task, err := parse(data, Task{})
		if err != nil {
			return
		}
		for _, files := range []tree{task.Start, task.Hidden, task.Solution} {
			for name := range files {
				if !filepath.IsLocal(name) {
					t.Errorf("%q leaves the project", name)
				}
			}
		}
		for _, c := range task.Scored {
			if c.Weight < 1 {
				t.Errorf("%+v has no weight", c)
			}
		}
	})
}
