package prose

import (
	"strings"
	"unicode"
)

// pasted returns the placeholder for a line that a program wrote, or "".
func pasted(line string) string {
	line = strings.TrimSpace(line)
	switch {
	case line == "" || strings.Contains(line, fence):
		return ""
	case strings.HasPrefix(line, "> "):
		return orTrace(Quote, line)
	case hasAnyPrefix(line, "traceback (", "stack traceback", "panic:", "fatal:", "error:", "error[", "error ts", "uncaught ", "caused by:",
		"exception in ", "npm err", "--- fail", "fail:", "failed to load resource", "failed to compile.", "goroutine ", "thread '",
		"unhandled runtime error", "unhandled exception", "sqlstate[", "access to fetch at", "access to xmlhttprequest"),
		isFrame(line), isDiagnostic(line), isConsole(line):
		return Trace
	case hasAnyPrefix(line, "$ ", "❯ ", "➜ ", "ps c:", "warning:", "info: ", "npm warn", "//", "+++ ", "@@ ", "diff --git", "<!doctype"),
		isShellPrompt(line), isLevelled(line), isStamped(line), isColumns(line), isSymbolic(line):
		return orTrace(Log, line)
	}
	return ""
}

// pastesMidLine recognises output so unmistakable that it may follow a person's words on their line.
func pastesMidLine(text string) bool {
	for _, opening := range [...]string{"Traceback (most", "Uncaught ", "Failed to load resource:", "npm ERR!", `PS C:\`} {
		if strings.HasPrefix(text, opening) {
			return true
		}
	}
	return len(text) > 1 && text[0] == '[' && isDigit(text[1]) && isStamped(text)
}

// isConsole recognises a browser's "app.js:4 Warning: ...", "run @ app.js:4" and "app.js:4 GET /api 404 (Not Found)".
func isConsole(line string) bool {
	if strings.HasSuffix(line, "Understand this error") || strings.HasSuffix(line, "Understand this warning") {
		return true
	}
	first, rest := cutField(line)
	if place, ok := strings.CutPrefix(rest, "@ "); ok {
		return isPlace(place)
	}
	if isPlace(first) {
		line = rest
	}
	return isFailedRequest(line) || isPlace(first) && hasAnyPrefix(rest, "warning: ", "error: ", "uncaught ", "failed to load ", "access to ")
}

// isPlace recognises "app.js:4".
func isPlace(field string) bool {
	colon := strings.LastIndexByte(field, ':')
	return colon > 0 && isNumber(field[colon+1:]) && !strings.Contains(field, " ")
}

// isFrame recognises a line of a stack trace, or the exception's name above it.
func isFrame(line string) bool {
	first, rest := cutField(line)
	switch {
	case first == "at":
		return rest != "" && !isDigit(rest[0]) && strings.ContainsAny(rest, ":(<") && strings.Count(rest, " ") < 4
	case first == "File":
		return strings.Contains(rest, `", line `)
	case first[0] == '#' && isNumber(first):
		return strings.HasPrefix(rest, "/") && strings.Contains(rest, "): ") || strings.HasPrefix(rest, "0x")
	}
	return rest == "" && first != "Error" && (strings.HasSuffix(first, "Error") || strings.HasSuffix(first, "Exception"))
}

// isDiagnostic recognises "a.c:8: error: ...", "PHP Fatal error: ..." and a shell's complaints.
func isDiagnostic(line string) bool {
	first, rest := cutField(line)
	if first == "PHP" {
		first, rest = cutField(rest)
	}
	if Among(first, "Fatal Parse Syntax Type Runtime Build") {
		return hasAnyPrefix(rest, "error: ")
	}
	if !strings.Contains(first, ":") {
		return false
	}
	if hasAnyPrefix(strings.TrimPrefix(rest, "- "), "error: ", "fatal error: ", "error TS", "error CS") || isPlace(first) && hasAnyPrefix(rest, "error  ", "warning  ") {
		return true
	}
	for _, complaint := range [...]string{"command not found", ": No such file or directory", ": Permission denied", ": syntax error"} {
		if strings.Contains(rest, complaint) && isMachineName(first) {
			return true
		}
	}
	return false
}

// isMachineName tells a shell or a script from a person's "Problem:".
func isMachineName(label string) bool {
	return Among(label, "sh: bash: -bash: zsh: sudo: env: ls: cd: cp: mv: rm: cat: mkdir:") || strings.Contains(label, "/")
}

// isFailedRequest recognises "GET /api 404 (Not Found)".
func isFailedRequest(line string) bool {
	method, rest := cutField(line)
	if !Among(method, "GET POST PUT PATCH DELETE") {
		return false
	}
	_, rest = cutField(rest)
	status, rest := cutField(rest)
	return strings.HasPrefix(status, "net::ERR") ||
		len(status) == 3 && isNumber(status) && status >= "400" && (rest == "" || rest[0] == '(')
}

// isShellPrompt recognises "me@host:~/app$ ls" and `C:\app>dir`.
func isShellPrompt(line string) bool {
	first, rest := cutField(line)
	if first[0] == '(' && strings.HasSuffix(first, ")") { // a virtual environment
		first, _ = cutField(rest)
	}
	return strings.Index(first, "@") > 0 && strings.ContainsAny(first[len(first)-1:], "$#") ||
		strings.Index(first, `:\`) == 1 && strings.Contains(first, ">")
}

// isLevelled recognises a line that opens with a log level, unless all of it is shouted.
func isLevelled(line string) bool {
	first, rest := cutField(line)
	return Among(strings.TrimSuffix(first, ":"), "INFO WARN WARNING ERROR FATAL FAIL FAILED") && strings.ContainsFunc(rest, unicode.IsLower)
}

// isStamped recognises a line that opens with a date, a time or a bracketed level.
func isStamped(line string) bool {
	if tag, ok := strings.CutPrefix(line, "["); ok {
		if hasAnyPrefix(tag, "info", "warn", "error", "debug", "fatal", "vue warn", "vite]", "plugin:", "nest]") {
			return true
		}
		line = tag
	}
	stamp := line[:len(line)-len(strings.TrimLeft(line, "0123456789-/:"))]
	return len(stamp) >= 8 && isDigit(stamp[0]) && strings.ContainsAny(stamp, "-/:")
}

// isColumns recognises "api-1  | ready" and the rows of a query's result.
func isColumns(line string) bool {
	_, rest := cutField(line)
	return strings.HasPrefix(rest, "| ")
}

// isSymbolic recognises code and rules: lines with more punctuation than words.
func isSymbolic(line string) bool {
	switch line[len(line)-1] {
	case '{', '}':
		return !opensWithWords(line)
	case ';':
		// A call touches its bracket, and an aside in a list of requests does not.
		if strings.Contains(line, "=") || strings.Count(line, "(") > strings.Count(line, " (") {
			return !opensWithWords(line)
		}
	}
	return !strings.ContainsFunc(line, isWordRune) && len(line) > 8
}

// opensWithWords reports whether a line starts with more plain words than a declaration has.
func opensWithWords(line string) bool {
	const enough = 5
	rest := trimBullet(line)
	for range enough {
		var field string
		field, rest = cutField(rest)
		if field == "" || strings.ContainsFunc(strings.TrimRight(field, ",.:"), func(r rune) bool { return !isWordRune(r) && !isApostrophe(r) }) {
			return false
		}
	}
	return !hasAnyPrefix(line, "public ", "private ", "protected ", "export ")
}

// cutField parts text at its first run of spaces.
func cutField(text string) (field, rest string) {
	field, rest, _ = strings.Cut(text, " ")
	return field, strings.TrimLeft(rest, " ")
}
