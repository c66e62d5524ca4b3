package loop

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/internal/loop/card"
	"fulcrum/internal/prose"
)

const (
	// runners are followed by the script that they run.
	runners = "source sh bash dash zsh pwsh python node deno bun tsx ruby perl php lua Rscript go uv poetry npx run env time exec"
	// builders use a project's files without naming any.
	builders = "make go cargo npm npx pnpm yarn mvn gradle dotnet pytest"
	// judges are found in the names of scripts that measure or check.
	judges = "bench perf measur metric score test check guard verif"
)

// Judges returns the scripts that the card runs to measure or to check the
// work, which an arm could rewrite to win. A script that uses nothing else in
// the project is left out, because it is the work.
func Judges(ctx context.Context, c *card.Card) []string {
	project := projectFiles(ctx, c)
	measured := scripts(c, c.Command, project)
	guarding := slices.DeleteFunc(scripts(c, c.Guard, project), func(script string) bool {
		return !namedAsJudge(script) || slices.Contains(measured, script)
	})
	return append(slices.DeleteFunc(measured, func(script string) bool {
		return c.Metric != card.Output && !namedAsJudge(script) || !usesProject(c, script, project)
	}), guarding...)
}

func projectFiles(ctx context.Context, c *card.Card) []string {
	list, _ := git.Repo(c.Root).Run(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", notCards) // without git there are no arms
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}

// scripts returns the project's files that a shell command runs.
func scripts(c *card.Card, command string, project []string) (found []string) {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil // the shell will say so
	}
	dir := c.Dir
	for node := range syntax.Preorder(parsed) {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			continue
		}
		var args []string
		for _, arg := range call.Args {
			args = append(args, strings.Trim(command[arg.Pos().Offset():arg.End().Offset()], `"'`))
		}
		switch args = slices.DeleteFunc(args, leadsToScript); {
		case len(args) > 1 && args[0] == "cd":
			dir = path.Join(dir, args[1])
		case len(args) > 0 && slices.Contains(project, path.Join(dir, args[0])):
			found = append(found, path.Join(dir, args[0]))
		}
	}
	return found
}

func leadsToScript(word string) bool {
	return strings.HasPrefix(word, "-") || strings.Contains(word, "=") ||
		word == "." || prose.Among(strings.TrimRight(path.Base(word), "0123456789."), runners)
}

func namedAsJudge(script string) bool {
	return slices.ContainsFunc(strings.Fields(judges), func(part string) bool { return strings.Contains(strings.ToLower(script), part) })
}

// usesProject reports whether a script names a builder, or another of the project's files or folders.
func usesProject(c *card.Card, script string, project []string) bool {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	text, _ := files.ReadText(filepath.Join(c.Root, script)) // what cannot be read names nothing
	named := map[string]bool{}
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			for _, word := range strings.FieldsFunc(line, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && r != '_' && r != '-' }) {
				named[word] = true
			}
		}
	}
	isNamed := func(name string) bool { return named[stem(name)] }
	return slices.ContainsFunc(strings.Fields(builders), isNamed) || slices.ContainsFunc(project, func(other string) bool {
		return other != script && slices.ContainsFunc(strings.Split(other, "/"), isNamed)
	})
}
