package install

import (
	"path"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"fulcrum/hooks"
	"fulcrum/internal/self"
)

// A shell is the one that a host runs its commands in.
type shell struct{ windows, power bool }

func shellOf(host *hooks.Host) shell {
	windows := runtime.GOOS == "windows"
	return shell{windows, windows && !host.Setup.Bash}
}

func (s shell) quote(text string) string {
	if s.power {
		return "'" + strings.NewReplacer("'", "''", "’", "’’", "‘", "‘‘").Replace(text) + "'"
	}
	return self.Quote(text)
}

// unquote undoes quote, and double quotes around a path.
func (s shell) unquote(word string) string {
	if len(word) < 2 || word[0] != word[len(word)-1] || word[0] != '\'' && word[0] != '"' {
		return word
	}
	if word = word[1 : len(word)-1]; s.power {
		return strings.NewReplacer("''", "'", "’’", "’", "‘‘", "‘").Replace(word)
	}
	return strings.ReplaceAll(word, `'\''`, "'")
}

// call returns the start of a command that runs program.
func (s shell) call(program string) string {
	switch {
	case s.power:
		return "& " + s.quote(program)
	case s.windows: // Git Bash would eat the backslashes
		return s.quote(strings.ReplaceAll(program, `\`, "/"))
	}
	return s.quote(program)
}

// harmless makes a command succeed even when its program is gone. Gemini takes
// exit 127 for a refusal, and Copilot denies a tool on any failure.
func (s shell) harmless(command string) string {
	if s.power {
		return "try { " + command + " } catch {}; exit 0"
	}
	return command + " 2>/dev/null || true"
}

const word = `(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|<>()])+`

// ourCommand matches one call of a program with a subcommand, alone or as harmless wraps it.
var ourCommand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:try \{ )?(?:& )?(` + word + `) (hook|statusline)((?: ` + word + `)*?)(?: 2>/dev/null \|\| true| \} catch \{\}; exit 0)?$`)
})

// A call is a command that runs Fulcrum and nothing else.
type call struct{ program, subcommand, args string }

// readCall recognises our own commands by their program and subcommand, since hosts drop keys that they do not know.
func (j *job) readCall(command string) (call, bool) {
	match := ourCommand().FindStringSubmatch(strings.TrimSpace(command))
	if match == nil {
		return call{}, false
	}
	c := call{shellOf(j.host).unquote(match[1]), match[2], match[3]}
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(c.program, `\`, "/")), ".exe")
	renamed := c.program == j.program || strings.HasPrefix(c.args, " --host ") && strings.Contains(c.args, " --via ")
	return c, name == self.Name || renamed
}
