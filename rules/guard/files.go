package guard

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"fulcrum/internal/git"
	"fulcrum/rules"
	"fulcrum/rules/shell"
)

// Readers only look at their arguments, which may be any text. Those named by
// everyday words are not looked for inside wrappers: conda run -n test git push.
const (
	readers = "echo printf cat bat head tail grep egrep fgrep rg ag ls wc diff cmp jq cut tr uniq nl od xxd man tldr which whereis whatis " +
		"realpath readlink dirname basename du pgrep pkill md5sum sha256sum shasum write-host write-output get-content get-childitem select-string test-path"
	plainReaders = "less more tree stat file help info type test [ true false :"
)

// Write implements [shell.Watcher].
func (t *trial) Write(path string) { t.touch(path, t.Protected.Writing) }

// remove judges deleting or moving a path, which takes along all that is below it.
func (t *trial) remove(c shell.Command, paths ...string) {
	for _, path := range paths {
		t.touch(c.Path(path), t.Protected.Removing)
	}
}

func (t *trial) touch(path string, judge func(string) rules.Action) {
	if isUnder("/dev", path) || strings.EqualFold(filepath.Base(path), "nul") || !t.mayLook() {
		return
	}
	isScratch := (isUnder("/tmp", path) || isUnder(os.TempDir(), path)) && !isUnder(t.dir, path) && git.FindDir(path) == ""
	if action := judge(path); action != rules.Edit || !isScratch {
		t.add(rules.Act{Action: action, Dir: filepath.Dir(path)})
	}
}

func isUnder(dir, path string) bool {
	return strings.HasPrefix(filepath.ToSlash(path)+"/", filepath.ToSlash(filepath.Clean(dir))+"/")
}

// files judges the programs whose job is to read or write files.
func (t *trial) files(c shell.Command) bool {
	var written []string
	switch c.Name {
	case "rm", "rmdir", "del", "remove-item", "rename-item":
		t.remove(c, parse(c.Args, "").operands...)
	case "unlink", "tee", "touch", "mkdir", "truncate", "chmod", "chown", "shred", "sponge",
		"set-content", "add-content", "clear-content", "out-file", "new-item":
		written = parse(c.Args, "").operands
	case "mv", "move-item":
		sources, _ := transfer(c)
		t.remove(c, sources...)
		written = copies(c)
	case "ln":
		written = slices.Concat(parse(c.Args, "").operands, copies(c))
	case "cp", "rsync", "copy-item":
		written = copies(c)
	case "sort":
		written = parse(c.Args, "-o -k -t").values("-o")
	case "sed", "gsed", "awk", "gawk", "yq":
		if a := parse(c.Args, "-e -f -F -v"); a.has("-i --in-place --inplace") {
			if written = a.operands; !a.has("-e -f") && len(written) > 1 {
				written = written[1:]
			}
		}
	case "dd":
		for _, arg := range c.Args {
			if path, ok := strings.CutPrefix(arg, "of="); ok {
				written = append(written, path)
			}
		}
	case "patch", "apply_patch":
		if c.Guessed && len(c.Args) == 0 && c.Stdin == "" { // npm version patch
			return false
		}
		t.do(rules.Edit, c)
		t.patch(c)
	case "find":
		if slices.Contains(c.Args, "-delete") {
			t.do(rules.Edit, c)
			t.Other(c)
			if i := slices.Index(c.Args, "-name"); i > 0 && in(c.Args[min(i+1, len(c.Args)-1)], "config.toml *.toml fulcrum") {
				t.remove(c, c.Args[0])
			}
		}
		if i := slices.IndexFunc(c.Args, func(arg string) bool { return in(arg, "-exec -execdir -ok") }); i >= 0 {
			c.Runs(`"$@"`, c.Dir, found(c.Args[:i], c.Args[i+1:])...)
		}
	default:
		if in(c.Name, readers) || !c.Guessed && in(c.Name, plainReaders) {
			return true
		}
		if rewrites(c) {
			t.do(rules.Edit, c)
		}
		return false
	}
	for _, path := range written {
		t.Write(c.Path(path))
	}
	return true
}

// rewrites reports whether a formatter or a package manager is asked to change the project's files.
func rewrites(c shell.Command) bool {
	a := parse(c.Args[:min(len(c.Args), maxArgs)], "")
	switch verb := a.operand(0); {
	case a.has("--check --diff --dry-run --help"):
		return false
	case c.Name == "go":
		return in(verb, "get fmt") || verb == "mod" && in(a.operand(1), "tidy init")
	case in(c.Name, "npm pnpm yarn bun cargo uv poetry ruff"):
		return in(verb, "add remove uninstall update fmt format") || c.Name == "npm" && in(verb, "install i") && len(a.operands) > 1 || a.has("--fix")
	}
	return !c.Guessed && a.has("--write --fix") || in(c.Name, "gofmt goimports prettier") && a.has("-w")
}

// found returns the command that find runs, with {} filled in if it looks for one name.
func found(search, command []string) []string {
	name := shell.Unknown
	if i := slices.Index(search, "-name"); i >= 0 && i+1 < len(search) {
		name = search[i+1]
	}
	var words []string
	for _, word := range command {
		if word == "{}" {
			word = name
		}
		if word != ";" && word != "+" {
			words = append(words, word)
		}
	}
	return words
}

// transfer reads the arguments of a copy or a move.
func transfer(c shell.Command) (sources []string, to string) {
	a := parse(c.Args, "-t --target-directory")
	sources, to = a.operands, a.value("-t --target-directory")
	if last := len(sources) - 1; to == "" && last >= 0 {
		return sources[:last], sources[last]
	}
	return sources, to
}

// copies returns the files that a copy or a move may create.
func copies(c shell.Command) []string {
	sources, to := transfer(c)
	if info, err := os.Stat(c.Path(to)); err != nil || !info.IsDir() {
		return []string{to}
	}
	var created []string
	for _, source := range sources {
		created = append(created, to+"/"+filepath.Base(source))
	}
	return created
}

// Other implements [shell.Watcher]. A program that is not known may write any
// file that it is given, which matters only if the file is protected.
func (t *trial) Other(c shell.Command) {
	for _, arg := range c.Args {
		if strings.Contains(arg, "fulcrum") || strings.HasSuffix(arg, ".toml") {
			t.protect(c, arg[strings.Index(arg, "=")+1:])
		}
	}
}

func (t *trial) protect(c shell.Command, path string) {
	if !t.mayLook() {
		return
	}
	if action := t.Protected.Writing(c.Path(path)); action != rules.Edit {
		t.do(action, c)
	}
}

func (t *trial) patch(c shell.Command) {
	for line := range strings.Lines(c.Stdin + "\n" + strings.Join(c.Args, "\n")) {
		if fields := strings.Fields(line); len(fields) > 1 && in(fields[0], "*** +++") && strings.Contains(line, "fulcrum") {
			t.protect(c, fields[len(fields)-1])
		}
	}
	t.Other(c)
}

var (
	protectedName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\.fulcrum\.toml|fulcrum/config\.toml|state/fulcrum|\.agents/levers/[^/\s]+/fulcrum\.json`)
	})
	writes = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)write|append|unlink|remove|rename|rmtree|rmSync|["'][wa>]\+?["']`)
	})
	startsAction = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(system|run|call|check_call|check_output|[Pp]open|exec\w*|spawn\w*)\W{1,4}(git\W{1,5}push|gh\W{1,5}(pr\W{1,4}merge|release\W{1,4}create))\b`)
	})
)

func savesFile(code string) bool {
	return slices.ContainsFunc([]string{"write_text(", "writeFile", `'w')`, `"w")`}, func(sign string) bool { return strings.Contains(code, sign) })
}

// interpreter looks for the plainest signs in code of another language.
func (t *trial) interpreter(c shell.Command) {
	if !in(strings.TrimRight(c.Name, "0123456789."), "python node perl ruby php") || !t.mayLook() {
		return
	}
	args := c.Args[:min(len(c.Args), maxArgs)]
	code := strings.Join(args, " ") + "\n" + c.Stdin
	if strings.Contains(code, "fulcrum") && writes().MatchString(code) {
		for _, name := range protectedName().FindAllString(code, maxArgs) {
			t.protect(c, strings.NewReplacer("fulcrum/config.toml", t.Protected.Config, "state/fulcrum", t.Protected.State).Replace(name))
		}
	}
	if (strings.Contains(code, "git") || strings.Contains(code, "gh")) && startsAction().MatchString(code) {
		t.unreadable("it is inside " + c.Name + " code")
	}
	if in(c.Name, "perl ruby") && parse(args, "-e -E -M -m -I -r").has("-i") || savesFile(code) {
		t.do(rules.Edit, c)
	}
}
