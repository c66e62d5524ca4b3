package fit

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/prose"
	"fulcrum/router"
	"fulcrum/router/eval"
	"fulcrum/router/internal/lexicon"
	"fulcrum/router/internal/signal"
)

// Frames repeat themselves, so each filling counts for half a written prompt.
const skipFrames = 0.5

// Data returns the generated files of the router in dir, by their paths.
func Data(dir string) (map[string]string, error) {
	rows, err := Rows(filepath.Join(dir, "corpus"))
	if err != nil {
		return nil, err
	}
	words, err := Lexicon(filepath.Join(dir, "languages"), rows)
	if err != nil {
		return nil, err
	}
	framed, err := Framed(filepath.Join(dir, "frames"), rows)
	if err != nil {
		return nil, err
	}
	return map[string]string{
		filepath.Join(dir, "data", "lexicon.bin"): string(words),
		filepath.Join(dir, "data", "weights.bin"): string(Weights(Examples(rows, words, 0), Examples(framed, words, skipFrames))),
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

// Lexicon compiles the trigger tables in a folder. The rows, and a list beside
// the tables, tell real words from typos.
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
	if err != nil {
		return "", err
	}
	listed, err := files.ReadText(filepath.Join(dir, "no-typos.txt"))
	if err != nil {
		return "", err
	}
	b.AddSpellings(wordUses(rows))
	for line := range strings.Lines(listed) {
		line, _, _ = strings.Cut(line, "#")
		b.AddWords(strings.Fields(line)...)
	}
	return b.Lexicon(), nil
}

func wordUses(rows []eval.Row) map[string]int {
	uses := map[string]int{}
	for _, row := range rows {
		for _, c := range prose.Parse(row.Prompt).Clauses {
			for _, w := range c.Words {
				uses[w.Text]++
			}
		}
	}
	return uses
}

// Examples reads rows as the router would.
func Examples(rows []eval.Row, words lexicon.Lexicon, skip float64) []Example {
	examples, routes := make([]Example, len(rows)), router.BuiltIn()
	for i, row := range rows {
		signals := slices.SortedFunc(signal.Extract(signal.Read(prose.Parse(row.Prompt), words, "")), compareKeys)
		examples[i] = Example{
			Signals: slices.CompactFunc(signals, func(a, b signal.Signal) bool { return a.Key == b.Key }),
			Route:   slices.Index(routes, row.Route),
			Also:    slices.Index(routes, cmp.Or(row.Also, row.Route)),
			Skip:    skip,
		}
	}
	return examples
}

func compareKeys(a, b signal.Signal) int { return cmp.Compare(a.Key, b.Key) }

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
