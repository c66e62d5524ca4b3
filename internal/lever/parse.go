package lever

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"fulcrum/internal/lever/record"
)

const (
	maxState    = 4 << 20
	maxCriteria = 500
)

// parse reads lever.yaml. Its error begins with a line number.
func parse(text string) (State, error) {
	root, err := parseTree(text)
	if err != nil {
		return State{}, err
	}
	return stateOf(root)
}

func stateOf(root *yaml.Node) (s State, err error) {
	if err := stateShape()("a lever", root); err != nil {
		return s, err
	}
	if err := root.Decode(&s); err != nil {
		return s, fault(root, "%w", err)
	}
	s.Created, s.Updated = timestamp(s.Created), timestamp(s.Updated)
	criteria := valueOf(root, "criteria")
	switch {
	case len(s.Criteria) > maxCriteria:
		return s, fault(criteria, "more than the limit of %d criteria: split the lever", maxCriteria)
	case len(s.Criteria) > 0 && s.Budget == record.Budget{}:
		return s, fault(criteria, "criteria need a budget, with max_iterations, max_minutes and max_streak")
	case s.Pause != "" && s.Step.Ended():
		return s, fault(valueOf(root, "pause"), "a lever cannot pause at step %s", s.Step)
	}
	for i, c := range s.Criteria {
		if slices.ContainsFunc(s.Criteria[:i], func(earlier Criterion) bool { return earlier.ID == c.ID }) {
			return s, fault(criteria.Content[i], "duplicate id %s: give each criterion its own", c.ID)
		}
	}
	return s, nil
}

func parseTree(text string) (*yaml.Node, error) {
	if len(text) > maxState {
		return nil, fmt.Errorf("1: larger than the limit of %d MB", maxState>>20)
	}
	if at := strings.Index("\n"+text, "\n<<<<<<< "); at >= 0 {
		return nil, fmt.Errorf("%d: a merge conflict begins here", 1+strings.Count(text[:at], "\n"))
	}
	documents, err := decode(text)
	switch {
	case err != nil:
		return nil, syntaxFault(text, err)
	case len(documents) == 0:
		return nil, errors.New("1: the file is empty")
	case len(documents) > 1:
		return nil, fault(documents[1], "a second YAML document begins here: a lever is one")
	}
	root := documents[0].Content[0]
	if !strings.Contains(text, "!") {
		return root, nil
	}
	return root, refuseTags(root, linesOf(text))
}

// decode returns the documents that are not empty.
func decode(text string) (documents []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if !isEmpty(document.Content[0]) {
			documents = append(documents, document)
		}
	}
}

// syntaxFault finds the line of a syntax error, which the library gives as
// that of the enclosing block or not at all: it is the first line at which the
// start of the text fails as the whole does.
func syntaxFault(text string, whole error) error {
	lines := linesOf(text)
	low, high := 1, len(lines)
	for low < high {
		middle := (low + high) / 2
		if _, err := decode(strings.Join(lines[:middle], "")); err != nil && err.Error() == whole.Error() {
			high = middle
		} else {
			low = middle + 1
		}
	}
	cause := strings.TrimPrefix(whole.Error(), "yaml: ")
	if strings.HasPrefix(cause, "line ") {
		_, cause, _ = strings.Cut(cause, ": ")
	}
	switch line := lines[low-1]; {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		cause += " (indent with spaces, not tabs)"
	case !utf8.ValidString(line):
		cause += " (save the file as UTF-8)"
	case strings.Count(line, ": ") > 1:
		cause += ` (quote a value that holds ": ")`
	}
	return fmt.Errorf("%d: not valid YAML: %s", low, cause)
}

// refuseTags catches "cmd: ! grep x", where YAML would drop the "!" and so turn the check around.
func refuseTags(n *yaml.Node, lines []string) error {
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 1 && n.Content[i-1].Value == "cmd" && child.Line <= len(lines) {
			if line := []rune(lines[child.Line-1]); child.Column <= len(line) && line[child.Column-1] == '!' {
				return fault(child, `cmd starts with "!", which YAML would drop: quote the command`)
			}
		}
		if err := refuseTags(child, lines); err != nil {
			return err
		}
	}
	return nil
}

func fault(at *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%d: %w", at.Line, fmt.Errorf(format, args...))
}
