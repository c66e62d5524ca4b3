package hooks

import (
	"bytes"
	"errors"
	"io"
	"os"
	"time"

	"fulcrum/internal/coldjson"
)

const (
	// MaxEvent is the size of the largest event that the hook reads.
	MaxEvent = 32 << 20
	// readPatience is how long stdin may stay silent in the middle of an event.
	readPatience = 2 * time.Second
)

var (
	errTooLarge = errors.New("it is larger than the limit of 32 MB")
	errSilent   = errors.New("stdin fell silent before the end of a JSON value")
)

// ReadJSON decodes one value, as coldjson does, from a stream that may never close.
func ReadJSON(stdin *os.File, value any) error { return coldjson.Decode(&input{file: stdin}, value) }

// An input is stdin within the limits, less any byte order mark.
type input struct {
	file *os.File
	size int
}

func (in *input) Read(p []byte) (int, error) {
	if in.size > MaxEvent {
		return 0, errTooLarge
	}
	n, err := readWithin(in.file, p[:min(len(p), MaxEvent+1-in.size)], readPatience)
	if in.size == 0 && bytes.HasPrefix(p[:n], []byte("\ufeff")) {
		copy(p, "   ")
	}
	in.size += n
	return n, err
}

// cutShort reports whether an event ended early, as opposed to passing a limit.
func cutShort(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, errSilent)
}
