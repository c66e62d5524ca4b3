package lever

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/git"
	"fulcrum/internal/lever/record"
)

const agentsFile = "AGENTS.md"

const agentsSection = "## Levers\n\n" +
	"A lever is a task kept in `" + Folder + "/`: `/lever-new` starts one, `/lever ID` runs it and `/lever-status` lists them. " +
	"Only `fulcrum lever advance ID` moves one on, and it prints what to do next.\n"

// Init prepares the project that holds dir, and returns the files that it
// wrote. It only adds to them, and only what is missing.
func Init(ctx context.Context, dir string) (written []string, err error) {
	root := config.Root(dir)
	if err := refuseIgnored(ctx, root); err != nil {
		return nil, err
	}
	hasSection := func(text string) bool { return strings.Contains(text, "fulcrum lever advance") }
	// A file that is a link to AGENTS.md has the section itself.
	hasImport := func(text string) bool {
		return hasSection(text) || slices.ContainsFunc(strings.Fields(text), func(word string) bool {
			return word == "@"+agentsFile || word == "@./"+agentsFile
		})
	}
	for _, file := range []struct {
		name, addition string
		has            func(string) bool
	}{
		{Folder + "/" + keepFile, "", func(string) bool { return true }},
		{agentsFile, agentsSection, hasSection},
		{"CLAUDE.md", "@" + agentsFile + "\n", hasImport},
		{"GEMINI.md", "@" + agentsFile + "\n", hasImport},
	} {
		path := filepath.Join(root, file.name)
		data, err := files.Read(path)
		text := files.Text(data)
		switch {
		case err == nil && file.has(text):
			continue
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return written, err
		case text != "":
			text = strings.TrimSuffix(text, "\n") + "\n\n"
		}
		if err := files.Write(path, savedLike(data, text+file.addition), 0o644); err != nil {
			return written, err
		}
		written = append(written, file.name)
	}
	return written, nil
}

func refuseIgnored(ctx context.Context, root string) error {
	if _, ok := git.Find(root); !ok {
		return nil
	}
	sample := Folder + "/1-task/" + record.StateFile
	// With --verbose alone, a pattern that keeps the path would count too.
	if ignored, _ := git.Repo(root).Run(ctx, "check-ignore", "--no-index", sample); ignored == "" {
		return nil
	}
	match, _ := git.Repo(root).Run(ctx, "check-ignore", "--no-index", "--verbose", sample)
	rule, _, _ := strings.Cut(match, "\t")
	return fmt.Errorf("%s is git-ignored by %s, and levers are meant to be committed: remove that rule", Folder, rule)
}
