// Package stack grows the main stack once, before other packages start.
//
// Left alone it doubles four times during a hook, and each time the runtime
// pages in the tables of every function on it. This package imports nothing,
// so it starts while there is almost none.
package stack

func init() { grow(0) }

// grow has a large frame, which it touches only if it is given an index.
//
//go:noinline
func grow(index int) byte {
	if index > 0 {
		var frame [24 << 10]byte
		return frame[index]
	}
	return 0
}
