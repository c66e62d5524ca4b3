package lever

import (
	"slices"
	"strings"

	"fulcrum/internal/self"
	"fulcrum/rules/shell"
)

// Driven returns the folder of the last lever that a script works on, or ""
// if it works on none. For `lever new` it is the folder that is about to be made.
func Driven(dir, script string) string {
	var d driver
	shell.Read(script, dir, &d)
	return d.lever
}

type driver struct{ lever string }

func (d *driver) Run(c shell.Command) (known bool) {
	if c.Name != self.Name {
		return c.Name == "echo" || c.Name == "printf" // any other may be a wrapper
	}
	words := plainWords(c.Args)
	if len(words) < 3 || words[0] != "lever" || slices.Contains(c.Args, "--help") || slices.Contains(c.Args, "-h") {
		return true
	}
	switch words[1] {
	case "new":
		d.lever, _ = Next(c.Dir, strings.Join(words[2:], " "))
	case "advance", "ask", "decide", "hint", "replan":
		if folder, err := locate(c.Dir, words[2]); err == nil {
			d.lever = folder
		}
	}
	return true
}

func (*driver) Other(shell.Command)      {}
func (*driver) Write(string)             {}
func (*driver) Unreadable(string, error) {}

func plainWords(args []string) (words []string) {
	for i, arg := range args {
		if !strings.HasPrefix(arg, "--") && (i == 0 || args[i-1] != "--brief") {
			words = append(words, arg)
		}
	}
	return words
}
