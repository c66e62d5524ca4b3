package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A scope is what a subshell cannot change for its parent.
type scope struct {
	dir, oldDir string
	args        []string
	stdin       string
	variables   []variable // the last of a name counts
}

type variable struct{ name, value string }

func (r *reader) fork(run func()) {
	parent := r.scope
	run()
	r.scope = parent
}

// maybe reads statements that may not run. What they change is unknown afterwards.
func (r *reader) maybe(statements ...*syntax.Stmt) {
	before := r.scope
	r.list(statements)
	for i := len(before.variables); i < len(r.variables) && r.spend(1); i++ {
		r.variables[i].value = Unknown
	}
	if r.dir != before.dir {
		r.dir = Unknown
	}
}

func (r *reader) assign(assignments []*syntax.Assign) {
	for _, a := range assignments {
		value := r.text(a.Value)
		if a.Array != nil {
			var elements []string
			for _, element := range a.Array.Elems {
				elements = append(elements, r.expand(element.Value))
			}
			value = strings.Join(elements, split)
		}
		switch {
		case a.Name == nil, a.Naked:
		case a.Append, a.Index != nil:
			r.set(a.Name.Value, Unknown)
		default:
			r.set(a.Name.Value, value)
		}
	}
}

func (r *reader) set(name, value string) { r.variables = append(r.variables, variable{name, value}) }

func (r *reader) assigned(name string) (string, bool) {
	r.spend(len(r.variables))
	for _, v := range slices.Backward(r.variables) {
		if v.name == name {
			return v.value, true
		}
	}
	return "", false
}

// lookup takes a variable that the script has not set from this process, which
// the host started as it starts the shell.
func (r *reader) lookup(name string) string {
	if value, ok := r.assigned(name); ok {
		return value
	}
	switch name {
	case "PWD":
		return r.dir
	case "OLDPWD":
		return or(r.oldDir)
	}
	return or(os.Getenv(name))
}

// or returns value, or Unknown if it is empty.
func or(value string) string {
	if value == "" {
		return Unknown
	}
	return value
}

func resolve(dir, path string) string {
	if filepath.IsAbs(path) || strings.HasPrefix(path, "/") || strings.HasPrefix(path, Unknown) {
		return filepath.Clean(path)
	}
	if strings.Contains(dir, Unknown) {
		return Unknown + "/" + path // Join would let ".." cancel it
	}
	return filepath.Join(dir, path)
}
