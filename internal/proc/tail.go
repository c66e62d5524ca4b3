package proc

// TailSize is how much of a stream a Tail keeps.
const TailSize = 8 << 20

// A Tail keeps at least the last TailSize bytes written to it.
type Tail []byte

func (t *Tail) Write(p []byte) (int, error) {
	if len(*t) > 2*TailSize {
		*t = append((*t)[:0], (*t)[len(*t)-TailSize:]...)
	}
	*t = append(*t, p...)
	return len(p), nil
}
