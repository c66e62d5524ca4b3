package term

import "fmt"

// Count writes a number with its noun, whose plural ends in s: "1 file", "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
