package review

import (
	"fmt"
	"strconv"
	"strings"
)

// partSize is how much of a diff one conversation gets: about 25,000 tokens.
const partSize = 100 << 10

// A filePatch is one file's section of a git diff.
type filePatch struct {
	path, text string
	// lines is the last line that the patch shows of the file, or of a deleted
	// file as it was.
	lines int
}

// splitFiles cuts a git diff into its files. Every line of a hunk starts with a
// mark, so none can pass for a header.
func splitFiles(patch string) []filePatch {
	const header = "diff --git "
	var files []filePatch
	for patch != "" {
		end := len(patch)
		if next := strings.Index(patch, "\n"+header); next >= 0 {
			end = next + 1
		}
		files, patch = append(files, parseFile(patch[:end])), patch[end:]
	}
	return files
}

func parseFile(text string) filePatch {
	file := filePatch{text: text}
	side, inHunks := " +", false
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\t\r\n")
		switch {
		case strings.HasPrefix(line, "@@ "):
			start, count := 0, 1
			_, span, _ := strings.Cut(line, side)
			_, _ = fmt.Sscanf(span, "%d,%d", &start, &count) // a count of 1 is left out
			file.lines, inHunks = max(file.lines, start+count-1), true
		case inHunks:
		case line == "+++ /dev/null":
			side = " -"
		case strings.HasPrefix(line, "--- ") && line != "--- /dev/null", strings.HasPrefix(line, "+++ "):
			name := line[len("+++ "):]
			if unquoted, err := strconv.Unquote(name); err == nil {
				name = unquoted
			}
			_, file.path, _ = strings.Cut(name, "/") // after a/ or b/
		}
	}
	return file
}

// pack joins files into parts of at most partSize, in order, so that a folder
// tends to stay together. A larger file is a part by itself, and whole.
func pack(files []filePatch) [][]filePatch {
	var parts [][]filePatch
	size := 0
	for _, file := range files {
		if len(parts) == 0 || size+len(file.text) > partSize {
			parts, size = append(parts, nil), 0
		}
		parts[len(parts)-1], size = append(parts[len(parts)-1], file), size+len(file.text)
	}
	return parts
}
