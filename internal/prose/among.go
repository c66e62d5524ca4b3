package prose

import "strings"

// Among reports whether a list of words, parted by spaces, holds word. Such a
// list is a constant, so unlike a map it costs a hook nothing to have.
func Among(word, list string) bool {
	if word == "" || strings.Contains(word, " ") {
		return false
	}
	for at := 0; ; at++ {
		i := strings.Index(list[at:], word)
		if i < 0 {
			return false
		}
		at += i
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
}
