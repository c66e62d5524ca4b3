package shell

import (
	"regexp"
	"strings"
	"sync"
)

// powerShellToken matches what PowerShell writes differently from a POSIX shell.
var powerShellToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?ism)@'\r?\n.*?\n'@|@"\r?\n.*?\n"@|'[^']*'|"(?:[^"` + "`" + `]|` + "`" + `.)*"|` + "`" + `\r?.|<#.*?#>|` +
		`\$\{[^}]*\}|@\{[^}]*\}|\$(?:env:)?\w+[ \t]*=[ \t]*|\$env:|\$null\b|&&|\d?>&\d|[&\\{}]|\b(?:if|elseif|while|foreach)\s*\(|\b(?:else|try|catch|finally)\s*\{`)
})

// FromPowerShell rewrites the everyday part of PowerShell as a POSIX script
// that runs the same programs. The rest comes out unreadable.
func FromPowerShell(script string) string {
	if len(script) > MaxScript {
		return script
	}
	return powerShellToken().ReplaceAllStringFunc(script, func(token string) string {
		first, last := token[0], token[len(token)-1]
		switch {
		case first == '\'', token == "&&", strings.Contains(token, ">&") && len(token) <= 4, strings.HasPrefix(token, "${"):
			return token
		case first == '"':
			return strings.NewReplacer(`\`, "/", "`", `\`, "$env:", "$").Replace(token)
		case first == '@':
			return "'" + strings.ReplaceAll(token[2:len(token)-1], "'", "") + "'"
		case first == '`':
			return `\` + token[len(token)-1:]
		case first == '<', token == "&":
			return " "
		case token == `\`:
			return "/"
		case strings.EqualFold(token, "$null"):
			return "/dev/null"
		case strings.EqualFold(token, "$env:"):
			return "$"
		case first == '$':
			name := strings.TrimRight(token[1:], "= \t")
			return name[strings.Index(name, ":")+1:] + "="
		case last == '(':
			return "\n("
		}
		return "\n" + string(last) + "\n"
	})
}
