package fit

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"fulcrum/internal/files"
	"fulcrum/internal/prose"
	"fulcrum/router"
	"fulcrum/router/eval"
	"fulcrum/router/internal/lexicon"
	"fulcrum/router/internal/signal"
)

// Sessions teach how people write, but many of their labels lean on the message
// before. At full weight they blur the routes that the single prompts draw.
const skipSessions, skipFrames = 0.65, 0.5

// Data returns the generated files of the router in dir, by their paths.
func Data(dir string) (map[string]string, error) {
	rows, err := Rows(filepath.Join(dir, "corpus"))
	if err != nil {
		return nil, err
	}
	sessions, err := Rows(filepath.Join(dir, "corpus", "sessions"))
	if err != nil {
		return nil, err
	}
	words, err := Lexicon(filepath.Join(dir, "languages"), slices.Concat(rows, sessions))
	if err != nil {
		return nil, err
	}
	framed, err := Framed(filepath.Join(dir, "frames"), rows)
	if err != nil {
		return nil, err
	}
	written := slices.Concat(Examples(rows, words, 0), Examples(sessions, words, skipSessions))
	return map[string]string{
		filepath.Join(dir, "data", "lexicon.bin"): string(words),
		filepath.Join(dir, "data", "weights.bin"): string(Weights(written, Examples(framed, words, skipFrames))),
	}, nil
}

// Rows reads the labelled prompts in a folder.
func Rows(dir string) ([]eval.Row, error) {
	var all []eval.Row
	err := eachFile(dir, ".tsv", func(path, text string) error {
		rows, err := eval.Parse(path, text, router.BuiltIn())
		all = append(all, rows...)
		return err
	})
	return all, err
}

// Lexicon compiles the trigger tables in a folder. The rows tell real words from typos.
func Lexicon(dir string, rows []eval.Row) (lexicon.Lexicon, error) {
	var b lexicon.Builder
	err := eachFile(dir, ".toml", func(path, text string) error {
		table, err := lexicon.ParseTable(text)
		for concept, triggers := range table.All() {
			b.Declare(concept)
			err = errors.Join(err, errors.Join(b.Add(lexicon.Concepts, concept, triggers)...))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	})
	uses := map[string]int{}
	for _, row := range rows {
		for _, c := range prose.Parse(row.Prompt).Clauses {
			for _, w := range c.Words {
				uses[w.Text]++
			}
		}
	}
	b.AddSpellings(uses)
	return b.Lexicon(), err
}

// Examples reads rows as the router would.
func Examples(rows []eval.Row, words lexicon.Lexicon, skip float64) []Example {
	examples, routes := make([]Example, len(rows)), router.BuiltIn()
	for i, row := range rows {
		examples[i] = Example{
			Signals: slices.Collect(signal.Extract(signal.Read(prose.Parse(row.Prompt), words, ""))),
			Route:   slices.Index(routes, row.Route),
			Also:    slices.Index(routes, cmp.Or(row.Also, row.Route)),
			Skip:    skip,
		}
	}
	return examples
}

func eachFile(dir, extension string, visit func(path, text string) error) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if filepath.Ext(path) != extension {
			continue
		}
		text, err := files.ReadText(path)
		if err != nil {
			return err
		}
		if err := visit(path, text); err != nil {
			return err
		}
	}
	return nil
}
