package fit

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"fulcrum/router"
	"fulcrum/router/eval"
)

const (
	fillings = 24  // of each frame
	runOn    = 0.4 // the share of prompts that are typed without full stops
	anyRoute = "any"
)

// Framed makes long prompts out of short rows, with the frames in a folder.
// A language inherits the parts that it lacks from those before it.
func Framed(dir string, rows []eval.Row) ([]eval.Row, error) {
	var framed []eval.Row
	f := filler{parts: map[string][]string{}, random: rand.New(rand.NewPCG(1, 2))}
	err := eachFile(dir, ".toml", func(path, text string) error {
		var file struct{ Frames, Parts map[string][]string }
		if _, err := toml.Decode(text, &file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		maps.Copy(f.parts, file.Parts)
		maps.Copy(f.parts, byRoute(rows, strings.TrimSuffix(filepath.Base(path), ".toml")))
		for _, label := range slices.Sorted(maps.Keys(file.Frames)) {
			for _, frame := range slices.Repeat(file.Frames[label], fillings) {
				row, err := f.row(label, frame)
				if err != nil {
					return fmt.Errorf("%s: %q: %w", path, frame, err)
				}
				framed = append(framed, row)
			}
		}
		return nil
	})
	return framed, err
}

// byRoute lists a language's short prompts that have only one right route.
func byRoute(rows []eval.Row, language string) map[string][]string {
	const short = 200
	prompts := map[string][]string{}
	for _, row := range rows {
		if row.Lang == language && row.Also == "" && len(row.Prompt) < short {
			prompts[string(row.Route)] = append(prompts[string(row.Route)], strings.TrimRight(row.Prompt, "."))
		}
	}
	return prompts
}

type filler struct {
	parts  map[string][]string
	random *rand.Rand
}

func (f filler) row(label, frame string) (eval.Row, error) {
	if label == anyRoute {
		label = f.pick(router.Names(router.BuiltIn()[1:])) // any but direct
		frame = strings.ReplaceAll(frame, "{"+anyRoute+"}", "{"+label+"}")
	}
	var prompt strings.Builder
	for frame != "" {
		text, rest, hasSlot := strings.Cut(frame, "{")
		prompt.WriteString(text)
		if !hasSlot {
			break
		}
		slot, rest, _ := strings.Cut(rest, "}")
		choices := f.parts[slot]
		if strings.Contains(slot, "|") {
			choices = strings.Split(slot, "|")
		}
		if len(choices) == 0 {
			return eval.Row{}, fmt.Errorf("unknown part %q", slot)
		}
		prompt.WriteString(f.pick(choices))
		frame = rest
	}
	text := prompt.String()
	if f.random.Float64() < runOn {
		text = strings.ReplaceAll(text, ". ", f.pick([]string{" ", ", "}))
	}
	route, also, _ := strings.Cut(label, "/")
	row := eval.Row{Prompt: text, Route: router.Route(route), Also: router.Route(also)}
	err := row.Check(router.BuiltIn())
	return row, err
}

func (f filler) pick(choices []string) string { return choices[f.random.IntN(len(choices))] }
