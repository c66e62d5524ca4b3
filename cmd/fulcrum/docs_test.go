package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

func manual(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"../../README*.md", "../../docs/*.md"} {
		paths, err := filepath.Glob(pattern)
		must(t, err)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			must(t, err)
			pages[path] = string(text)
		}
	}
	return pages
}

// TestConsoleExamples runs each page's console blocks in order, in a fresh
// repository. In an example's output, "..." stands for anything.
func TestConsoleExamples(t *testing.T) {
	t.Parallel()
	for path, page := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			must(t, u.command("sh", "-c", "git init -qb main && git commit -q --allow-empty -m Start").Run())
			for _, block := range regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(page, -1) {
				for _, example := range strings.Split(block[1], "\n$ ")[1:] {
					command, want := cutCommand(example)
					out, _ := u.command("sh", "-c", command).CombinedOutput() // an example may show a failure
					pattern := strings.NewReplacer("\n"+`\.\.\.`, ".*", `\.\.\.`, ".*").Replace(regexp.QuoteMeta(strings.TrimSpace(want)))
					if !regexp.MustCompile("(?s)^" + pattern + "$").MatchString(strings.TrimSpace(string(out))) {
						t.Errorf("$ %s\n%swant:\n%s", command, out, want)
					}
				}
			}
		})
	}
}

// cutCommand parts a command, with any lines that continue it, from its output.
func cutCommand(example string) (command, output string) {
	command, output, _ = strings.Cut(example, "\n")
	for strings.HasPrefix(output, "> ") || strings.HasSuffix(command, `\`) {
		var next string
		next, output, _ = strings.Cut(output, "\n")
		command += "\n" + strings.TrimPrefix(next, "> ")
	}
	return command, output
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for path, page := range manual(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`).FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(commands []*cli.Command)
	check = func(commands []*cli.Command) {
		for _, command := range commands {
			if command.Usage == "" || !strings.Contains(command.Description, "Example:") {
				t.Errorf("%s has no example", command.Name)
			}
			check(command.Subcommands)
		}
	}
	check(newApp().Commands)
}
