// Package ledger is the one record of what Fulcrum did: a file of JSON lines
// for each day, which any number of processes append to at once.
package ledger

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"fulcrum/internal/coldjson"
	"fulcrum/internal/state"
)

const (
	version = 1
	// The oldest days go once either limit is passed.
	maxDays = 730
	maxSize = 512 << 20
)

// A Header opens every record. A package embeds it in a record of its own kind.
type Header struct {
	Version int    `json:"v"`
	Kind    string `json:"kind"`
	Time    int64  `json:"t"` // Unix seconds
}

// Now returns the header for a new record.
func Now(kind string) Header { return Header{version, kind, time.Now().Unix()} }

func (h Header) header() Header { return h }

// A Record is a struct of plain data that embeds a Header.
type Record interface{ header() Header }

// Append adds a record.
func Append(record Record) error {
	return state.Append(state.Path("ledger", fileName(time.Unix(record.header().Time, 0))), coldjson.Append(nil, record))
}

func fileName(t time.Time) string { return t.UTC().Format(time.DateOnly) + ".jsonl" }

// days lists the ledger's files, oldest first.
func days() []string {
	dir := state.Path("ledger")
	entries, _ := os.ReadDir(dir) // no folder, no records
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".jsonl") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// Read calls visit with each record of a kind since a time, oldest first. It
// returns the number of lines that were torn or of an unknown version.
func Read[R Record](kind string, since time.Time, visit func(R)) (skipped int, err error) {
	for _, path := range days() {
		if filepath.Base(path) < fileName(since) {
			continue
		}
		n, readErr := readDay(path, kind, func(record R) {
			if record.header().Time >= since.Unix() {
				visit(record)
			}
		})
		skipped, err = skipped+n, errors.Join(err, readErr)
	}
	return skipped, err
}

func readDay[R Record](path, kind string, visit func(R)) (skipped int, err error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	field, wanted := []byte(`"kind":"`), []byte(`"kind":"`+kind+`"`)
	var record, zero R
	for lines := bufio.NewReaderSize(f, 64<<10); ; {
		line, err := lines.ReadSlice('\n')
		line = bytes.TrimSpace(line)
		record = zero
		switch {
		case len(line) == 0, !bytes.Contains(line, wanted) && bytes.Contains(line, field):
		case json.Unmarshal(line, &record) != nil || record.header().Version != version:
			skipped++
		default:
			visit(record)
		}
		if errors.Is(err, io.EOF) {
			return skipped, nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return skipped, err
		}
	}
}

// Prune keeps the ledger within its limits.
func Prune() {
	var size int64
	paths := days()
	slices.Reverse(paths)
	for age, path := range paths {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
		if age >= maxDays || size > maxSize && age > 0 {
			_ = os.Remove(path) // the next pass tries again
		}
	}
}
