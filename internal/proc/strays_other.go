//go:build unix && !linux

package proc

// killStrays does nothing where there is no /proc to search: a process that
// has left its group survives.
func killStrays(int, string) {}
