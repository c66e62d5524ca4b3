package record

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"fulcrum/internal/files"
)

// A Summary is a lever in one line.
type Summary struct {
	ID     int    `json:"id"`
	Slug   string `json:"slug"`
	Step   Step   `json:"step"`
	Pause  Pause  `json:"pause"`
	Passed int    `json:"passed"`
	Total  int    `json:"total"`
	// Commands are the shell verifiers as planned. There are none at Plan.
	Commands []string `json:"-"`
}

// Active reports whether an agent has work to do on the lever.
func (s Summary) Active() bool { return s.Pause == "" && !s.Step.Ended() }

// Name splits the name of a lever's folder. The id is 0 for any other name.
func Name(dir string) (id int, slug string) {
	number, slug, found := strings.Cut(filepath.Base(dir), "-")
	if n, err := strconv.ParseUint(number, 10, 31); err == nil && found {
		return int(n), slug
	}
	return 0, ""
}

// Glance summarises the lever in dir without parsing or checking its YAML. It
// reports false if there is no lever there.
func Glance(dir string) (Summary, bool) {
	var s Summary
	if s.ID, s.Slug = Name(dir); s.ID == 0 {
		return s, false
	}
	text, err := files.ReadText(filepath.Join(dir, StateFile))
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, ":")
		value, _, _ = strings.Cut(value, "#")
		switch value = strings.Trim(value, " \t\n\"'"); {
		case key == "step":
			s.Step = Step(value)
		case key == "pause":
			s.Pause = Pause(value)
		case strings.TrimLeft(key, " -{") == "passes", strings.Contains(line, ", passes: "): // in a block, or within braces
			if s.Total++; value == "true" || strings.Contains(line, "passes: true") {
				s.Passed++
			}
		}
	}
	if r, _ := Read(dir); r != nil {
		s.Step, s.Pause = r.Vouch(cmp.Or(s.Step, r.Step), s.Pause)
		if s.Passed = 0; s.Step != Plan {
			s.Passed, s.Total, s.Commands = len(r.Passed), len(r.Points), Commands(r.Points)
		}
	}
	return s, err == nil && s.Step != ""
}
