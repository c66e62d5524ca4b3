package stats

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"hash/maphash"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"fulcrum/hooks"
)

const (
	// maxLine is the length of the longest line that is decoded.
	maxLine = 16 << 20
	// longLine is the length from which readers take turns, to bound their memory.
	longLine = 512 << 10
	// batchSize is how many requests a later line can still correct. Hosts repeat
	// a request within a few lines.
	batchSize = 1024
	// mostTokens is far above any request, and far below an overflow.
	mostTokens = 1 << 36
)

// A requestID is a hash of the host's id for a request.
type requestID uint64

// A request holds no part of its line, which may be megabytes long.
type request struct {
	by     *Agent
	date   date
	tokens Tokens
}

// A transcript is a file being read.
type transcript struct {
	*tally
	file
	marks  [][]byte
	decode func([]byte) (hooks.Spend, error)
	batch  map[requestID]request
	// latest made the last request, and most likely makes the next.
	latest *Agent
}

func (t *tally) open(source file) *transcript {
	in := &transcript{tally: t, file: source, decode: t.usage.Reader(source.path, &t.names), batch: map[requestID]request{}}
	for _, mark := range t.usage.Marks {
		in.marks = append(in.marks, []byte(mark))
	}
	return in
}

// read adds the file to the tally.
func (t *transcript) read(ctx context.Context) {
	f, err := os.Open(t.path)
	if err != nil {
		t.skippedFiles.Add(1)
		return
	}
	defer f.Close()
	defer t.add(t.batch)
	// A bufio.Scanner could not go on after a line that is too long.
	for lines := bufio.NewReaderSize(f, int(min(t.size+1, longLine))); err == nil && ctx.Err() == nil; {
		var line []byte
		var known bool
		if line, err = lines.ReadSlice('\n'); errors.Is(err, bufio.ErrBufferFull) {
			known, err = t.noteLong(line, lines)
		} else {
			known = t.note(line)
		}
		if !known {
			t.skippedLines.Add(1)
		}
	}
	if !errors.Is(err, io.EOF) {
		t.skippedFiles.Add(1)
	}
}

// noteLong is note for a line of which only the start has been read.
func (t *transcript) noteLong(start []byte, rest *bufio.Reader) (known bool, err error) {
	t.long.Lock()
	defer t.long.Unlock()
	line := append(slices.Grow(t.long.line[:0], maxLine+longLine), start...)
	t.long.line = line
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		if part, err = rest.ReadSlice('\n'); len(line) <= maxLine {
			line = append(line, part...)
		}
	}
	return len(line) <= maxLine && t.note(line), err
}

// note puts a line's request, if it has one, in the batch. It reports whether
// the line is one that a host could have written.
func (t *transcript) note(line []byte) (known bool) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	if !slices.ContainsFunc(t.marks, func(mark []byte) bool { return bytes.Contains(line, mark) }) {
		return len(line) == 0 || line[0] == '{' && json.Valid(line)
	}
	s, err := t.decode(line)
	if err != nil || s.Input|s.Cached|s.Output == 0 {
		return err == nil
	}
	at := t.written
	if s.Time != "" {
		at, err = time.Parse(time.RFC3339, s.Time)
	}
	if err != nil || min(s.Input, s.Cached, s.Output) < 0 || max(s.Input, s.Cached, s.Output) > mostTokens {
		return false
	}
	if s.ID == "" {
		s.ID = string(line)
	}
	if !at.Before(t.since) {
		t.hold(s, at)
	}
	return true
}

func (t *transcript) hold(s hooks.Spend, at time.Time) {
	id := requestID(maphash.String(t.seed, s.ID))
	if _, repeated := t.batch[id]; !repeated && len(t.batch) == batchSize {
		t.add(t.batch)
	}
	if t.latest == nil || t.latest.Name != s.Agent || t.latest.Model != s.Model {
		t.latest = t.agent(strings.Clone(s.Agent), strings.Clone(s.Model))
	}
	t.batch[id] = request{t.latest, dateOf(at), Tokens{1, s.Input, s.Cached, s.Output, s.Input + s.Cached + s.Output}}
}
