package shell

import (
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Head is what a script is taken to get when it asks git for the current branch.
const Head = "HEAD"

func (r *reader) call(call *syntax.CallExpr) (output string) {
	words := r.fields(call.Args)
	before := len(r.variables)
	r.assign(call.Assigns)
	if len(words) == 0 {
		return ""
	}
	if len(call.Assigns) > 0 { // they last for this command only
		defer func() { r.variables = r.variables[:before] }()
	}
	for len(words) > 1 && (words[0] == "builtin" || words[0] == "command" && !strings.HasPrefix(words[1], "-")) {
		words = words[1:]
	}
	if !r.builtin(words[0], words[1:]) {
		r.fork(func() { r.unwrap(words) })
	}
	return r.output(words)
}

// builtin runs what changes the shell itself.
func (r *reader) builtin(name string, args []string) bool {
	if function := r.functions[name]; function != nil {
		// Inside a function, its own name most often means the program.
		delete(r.functions, name)
		defer func(outer []string) { r.args, r.functions[name] = outer, function }(r.args)
		r.args = args
		function()
		return true
	}
	switch strings.ToLower(name) {
	case "cd", "pushd", "chdir", "set-location", "sl", "push-location":
		r.cd(args)
	case "popd", "pop-location":
		r.dir, r.oldDir = or(r.oldDir), ""
	case "eval", "invoke-expression", "iex":
		r.read(strings.Join(args, " "))
	case "source", ".":
		if script := r.stdin; slices.Contains(args, stdinFile) {
			r.stdin = ""
			r.read(script)
		}
	case "set":
		if len(args) > 0 && args[0] == "--" {
			r.args = args[1:]
		}
	case "start-process":
		words := strings.FieldsFunc(strings.Join(args, " "), func(c rune) bool { return c == ' ' || c == ',' })
		words = slices.DeleteFunc(words, func(word string) bool { return len(word) > 2 && word[0] == '-' && word[1] != '-' })
		r.fork(func() { r.unwrap(append([]string{name}, words...)) })
	case "unset", "read":
		for _, variable := range args {
			r.set(variable, Unknown)
		}
	case "alias":
		for _, arg := range args {
			if alias, text, ok := strings.Cut(arg, "="); ok {
				r.functions[alias] = func() { r.read(text + ` "$@"`) }
			}
		}
	case "command":
		return len(args) > 0 && strings.EqualFold(args[0], "-v")
	default:
		return false
	}
	return true
}

func (r *reader) cd(args []string) {
	to, _ := os.UserHomeDir()
	if len(args) > 0 {
		to = args[len(args)-1]
	}
	if to == "-" {
		to = or(r.oldDir)
	}
	r.oldDir, r.dir = r.dir, resolve(r.dir, to)
	r.spend(len(r.dir))
}

// unwrap finds the program in a command. No list could hold every wrapper, so
// any program that the watcher does not know may be one.
func (r *reader) unwrap(words []string) {
	wrapper, previous := "", ""
	for i, word := range words {
		c := Command{program(word), words[i+1:], r.dir, r.stdin, i > 0, r}
		name, value, assigns := strings.Cut(word, "=")
		switch {
		case !r.spend(1):
			return
		case assigns && syntax.ValidName(name):
			r.set(name, value)
		case slices.Contains([]string{"-u", "--user", "--unset"}, previous) && slices.Contains([]string{"env", "sudo", "doas", "runuser", "docker"}, wrapper):
			r.set(word, "") // for env; for sudo it is a user, and no program either
		case wrapper == "env" && (word == "-i" || word == "-" || word == "--ignore-environment"):
			r.set("HOME", "")
		case wrapper == "env" && previous == "-C", wrapper == "sudo" && previous == "-D", previous == "--chdir":
			r.dir = resolve(r.dir, word)
		case name == "--chdir" && assigns:
			r.dir = resolve(r.dir, value)
		case r.shell(c), r.Run(c):
			return
		case c.Name == "xargs", c.Name == "parallel":
			if r.spend(commandCost + len(words)) {
				r.unwrap(r.xargs(c.Args))
			}
			return
		case takesScript(wrapper, previous) && strings.ContainsAny(word, " \n"):
			c.Runs(word, r.dir)
		case c.Name == "ssh":
			wrapper, r.dir = c.Name, Unknown
		case i == 0, c.Name == "env", c.Name == "sudo", takesScript(c.Name, ""):
			wrapper = c.Name
		}
		previous = word
	}
	r.Other(Command{program(words[0]), words[1:], r.dir, r.stdin, false, r})
}

func program(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// takesScript reports whether a wrapper hands the argument after flag to a shell.
func takesScript(wrapper, flag string) bool {
	switch wrapper {
	case "ssh", "watch", "trap", "tmux", "screen", "concurrently", "hyperfine":
		return true
	case "su", "runuser", "flock", "script", "npx", "npm", "nix-shell", "env", "sg":
		return flag == "" || flag == "--run" || flag == "--command" || flag == "-S" || strings.HasPrefix(flag, "-") && strings.HasSuffix(flag, "c")
	}
	return false
}

// shell reads the script that c would run, if c is a shell.
func (r *reader) shell(c Command) bool {
	script, args := c.Stdin, []string(nil)
	switch c.Name {
	case "sh", "bash", "zsh", "dash", "ksh", "ash", "fish":
		flag := slices.IndexFunc(c.Args, func(arg string) bool {
			return len(arg) > 1 && arg[0] == '-' && arg[1] != '-' && strings.Contains(arg, "c")
		})
		if flag < 0 {
			break
		}
		if at := flag + slices.IndexFunc(c.Args[flag:], isOperand); at > flag {
			script, args = c.Args[at], c.Args[min(at+2, len(c.Args)):]
		}
	case "powershell", "pwsh", "cmd":
		flag := slices.IndexFunc(c.Args, func(arg string) bool {
			return slices.Contains([]string{"-c", "-command", "/c", "//c", "/k"}, strings.ToLower(arg))
		})
		if at := max(flag+1, slices.IndexFunc(c.Args, isOperand)); at < len(c.Args) {
			script = strings.Join(c.Args[at:], " ")
		}
		script = FromPowerShell(script)
	default:
		return false
	}
	r.stdin = ""
	c.Runs(script, c.Dir, args...)
	return true
}

func isOperand(arg string) bool { return !strings.HasPrefix(arg, "-") && arg != "pipefail" }

// xargs returns the command that xargs would run, after its own options.
func (r *reader) xargs(args []string) []string {
	input, placeholder := strings.Fields(or(r.stdin)), "{}"
	if i := slices.Index(args, "-I"); i >= 0 && i+1 < len(args) && args[i+1] != "" {
		placeholder = args[i+1]
	}
	value := Unknown
	if len(input) == 1 && r.spend(len(input[0])*strings.Count(strings.Join(args, ""), placeholder)) {
		value = input[0]
	}
	words := []string{"--"}
	for _, arg := range args {
		words = append(words, strings.ReplaceAll(arg, placeholder, value))
	}
	if r.stdin = ""; slices.Equal(words[1:], args) {
		return append(words, input...)
	}
	return words
}

// output returns what a command prints, for the few whose output can be foreseen.
func (r *reader) output(words []string) string {
	args := words[1:]
	switch program(words[0]) {
	case "echo":
		return strings.Join(args[max(slices.IndexFunc(args, isOperand), 0):], " ") + "\n"
	case "printf":
		if len(args) == 1 || len(args) == 2 && strings.Count(args[0], "%s") == 1 {
			return strings.Replace(unescapeC(args[0]), "%s", args[len(args)-1], 1)
		}
	case "cat":
		if len(args) == 0 {
			return r.stdin
		}
	case "cd":
		return ""
	case "pwd":
		return r.dir
	case "git":
		loud := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "-q" || arg == "--quiet" })
		switch strings.Join(loud, " ") {
		case "branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD", "symbolic-ref HEAD":
			return Head
		case "rev-parse --show-toplevel":
			return r.dir // not the top, but in the same repository
		}
	}
	return Unknown
}
