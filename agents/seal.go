package agents

import (
	"fmt"
	"hash/fnv"
	"path"
	"strings"
)

// A seal is a comment that holds a checksum of the rest of the file. It tells
// a file of ours from the user's, and from ours once the user has edited it,
// with no record kept anywhere else.
const sealMark = "fulcrum:seal "

// Sealed returns the file's text with a seal in it.
func (f File) Sealed() string {
	if !Sealable(f.Path) {
		return f.Text
	}
	seal := sealMark + checksum(f.Text)
	if body, ok := strings.CutPrefix(f.Text, "---\n"); ok {
		return "---\n# " + seal + "\n" + body
	}
	if path.Ext(f.Path) == ".md" {
		return f.Text + "<!-- " + seal + " -->\n"
	}
	return "# " + seal + "\n" + f.Text
}

// Sealable reports whether a file's format has comments to hold a seal.
func Sealable(name string) bool { return path.Ext(name) != ".json" }

// HasSeal reports whether text was ours when it was written.
func HasSeal(text string) bool { return strings.Contains(text, sealMark) }

// Intact reports whether text has a seal and has not changed since.
func Intact(text string) bool {
	before, after, sealed := strings.Cut(text, sealMark)
	sum, after, _ := strings.Cut(after, "\n")
	before = before[:strings.LastIndex(before, "\n")+1]
	return sealed && strings.TrimSuffix(sum, " -->") == checksum(before+after)
}

func checksum(text string) string {
	sum := fnv.New32a()
	sum.Write([]byte(text))
	return fmt.Sprintf("%08x", sum.Sum32())
}
