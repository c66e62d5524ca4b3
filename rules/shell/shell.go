// Package shell works out what a script would run and write, without running it.
//
// It follows folders, variables, functions and wrappers as far as the text
// tells them. What only running the script would tell is [Unknown].
package shell

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Unknown stands in a word or a folder for text that cannot be foreseen. It is
// a character for private use, so it lasts through a script that is parsed again.
const Unknown = "\ue000"

const (
	// MaxScript is the size of the longest script that is read.
	MaxScript = 1 << 20
	// A short script can loop or call itself for ever, so all work is paid for:
	// a unit for each byte, and commandCost for each command.
	budget, commandCost = 16 << 20, 1 << 10
)

// ErrTooLarge means that a script is past a limit, and was not read to its end.
var ErrTooLarge = errors.New("it is larger than the limit of 1 MB or 16,000 commands")

// A Watcher is told what a script would do.
type Watcher interface {
	// Run reports whether it knows the program. One that it does not know may be
	// a wrapper, so each of its arguments is offered in turn as a program.
	Run(Command) (known bool)
	// Other gets a command in which Run knew no program.
	Other(Command)
	// Write gets the target of a redirection.
	Write(path string)
	// Unreadable gets a script that is not shell or is past a limit.
	Unreadable(script string, err error)
}

// A Command is one run of a program.
type Command struct {
	Name  string // in lower case, without its folder or .exe
	Args  []string
	Dir   string
	Stdin string // if the script spells it out
	// Guessed means that Name is an argument of another program, and may be no program at all.
	Guessed bool

	reader *reader
}

// Env returns a variable that the script has set, or emptied by unsetting it.
func (c Command) Env(name string) (value string, set bool) { return c.reader.assigned(name) }

// Path resolves an argument in the command's folder.
func (c Command) Path(arg string) string { return resolve(c.Dir, arg) }

// Runs reads a script that the command runs in dir, with args as $1 and so on.
func (c Command) Runs(script, dir string, args ...string) {
	c.reader.fork(func() {
		c.reader.dir, c.reader.args = dir, args
		c.reader.read(script)
	})
}

// Read tells watcher what script would do in dir.
func Read(script, dir string, watcher Watcher) {
	r := reader{Watcher: watcher, scope: scope{dir: dir}, functions: map[string]func(){}, left: budget}
	if r.read(script); r.left < 0 {
		watcher.Unreadable(script, ErrTooLarge)
	}
}

type reader struct {
	Watcher
	scope
	functions map[string]func()
	left      int // of the budget
}

func (r *reader) spend(cost int) bool {
	r.left -= cost
	return r.left >= 0
}

func (r *reader) read(script string) {
	if len(script) > MaxScript {
		r.left = -1
	}
	if !r.spend(len(script)) {
		return
	}
	// A shell runs the lines before a syntax error, so they count.
	text := strings.NewReader(strings.ReplaceAll(strings.TrimPrefix(script, "\ufeff"), "\r\n", "\n"))
	for statement, err := range syntax.NewParser().StmtsSeq(text) {
		if err != nil && strings.Contains(err.Error(), "nesting is deeper") {
			r.left = -1
		} else if err != nil {
			r.Unreadable(script, err)
		}
		if err != nil || r.left < 0 {
			return
		}
		r.statement(statement)
	}
}

// list reads statements and returns what they print.
func (r *reader) list(statements []*syntax.Stmt) string {
	var output strings.Builder
	for _, s := range statements {
		output.WriteString(r.statement(s))
	}
	return output.String()
}

func (r *reader) statement(s *syntax.Stmt) (output string) {
	if !r.spend(commandCost) {
		return Unknown
	}
	defer func(stdin string) { r.stdin = stdin }(r.stdin)
	for _, redirect := range s.Redirs {
		r.redirect(redirect)
	}
	if s.Background {
		r.fork(func() { r.command(s.Cmd) })
		return Unknown
	}
	output = r.command(s.Cmd)
	r.spend(len(output))
	return output
}

func (r *reader) redirect(redirect *syntax.Redirect) {
	target := r.text(redirect.Word)
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		r.stdin = r.document(redirect)
	case syntax.WordHdoc:
		r.stdin = target
	case syntax.RdrIn, syntax.DplIn:
		r.stdin = Unknown
	default:
		if redirect.Op != syntax.DplOut || strings.Trim(target, "0123456789-") != "" {
			r.Write(resolve(r.dir, target))
		}
	}
}

func (r *reader) command(command syntax.Command) (output string) {
	output = Unknown
	switch c := command.(type) {
	case nil:
	case *syntax.CallExpr:
		return r.call(c)
	case *syntax.BinaryCmd:
		return r.binary(c)
	case *syntax.Block:
		return r.list(c.Stmts)
	case *syntax.Subshell:
		r.fork(func() { output = r.list(c.Stmts) })
	case *syntax.DeclClause:
		r.assign(c.Args)
	case *syntax.FuncDecl:
		if c.Name != nil {
			r.functions[c.Name.Value] = func() { r.statement(c.Body) }
		}
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			r.list(c.Cond)
			r.maybe(c.Then...)
		}
	case *syntax.ForClause:
		r.loop(c)
	default:
		r.nested(c)
	}
	return output
}

func (r *reader) binary(c *syntax.BinaryCmd) (output string) {
	switch c.Op {
	case syntax.AndStmt:
		return r.statement(c.X) + r.statement(c.Y)
	case syntax.OrStmt:
		output = r.statement(c.X)
		r.maybe(c.Y)
	default:
		r.fork(func() { output = r.statement(c.X) })
		r.fork(func() { r.stdin = output; output = r.statement(c.Y) })
	}
	return output
}

func (r *reader) loop(c *syntax.ForClause) {
	each, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		r.nested(c)
		return
	}
	values := r.fields(each.Items)
	if len(values) == 0 {
		values = []string{Unknown}
	}
	for _, value := range values {
		r.set(each.Name.Value, value)
		if r.list(c.Do); r.left < 0 {
			return
		}
	}
}

// nested reads the statements inside any other node.
func (r *reader) nested(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		s, ok := n.(*syntax.Stmt)
		if ok {
			r.maybe(s)
		}
		return !ok && r.spend(1)
	})
}
