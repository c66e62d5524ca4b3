package install

import (
	"strings"
	"testing"

	"fulcrum/hooks"
)

func TestWindowsCommands(t *testing.T) {
	const program = `C:\Users\Ana Sá\d'bin\fulcrum.exe`
	for sh, want := range map[shell]string{
		{windows: true}:              `'C:/Users/Ana Sá/d'\''bin/fulcrum.exe' hook 2>/dev/null || true`,
		{windows: true, power: true}: `try { & 'C:\Users\Ana Sá\d''bin\fulcrum.exe' hook } catch {}; exit 0`,
	} {
		got := sh.harmless(sh.call(program) + " hook")
		if _, ours := (&job{draft: draft{host: hooks.Hosts[0]}}).readCall(got); got != want || !ours {
			t.Errorf("got %s (ours: %v), want %s", got, ours, want)
		}
	}
}

func FuzzQuotedTextIsReadBack(f *testing.F) {
	f.Add("it's a `$(test)` \n’ \\")
	f.Fuzz(func(t *testing.T, text string) {
		for _, sh := range []shell{{}, {true, true}} {
			match := ourCommand().FindStringSubmatch("fulcrum statusline" + chainFlag + sh.quote(text))
			if match == nil || sh.unquote(strings.TrimPrefix(match[3], chainFlag)) != text {
				t.Errorf("%+v read %q", sh, match)
			}
		}
	})
}

func FuzzBlockComesOutAsItWentIn(f *testing.F) {
	f.Add("\ufeffNotes\r\n\r\nno end")
	f.Add("")
	f.Add("\r")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := cutContext("f", []byte(text))
		if err != nil || c.block != "" {
			return
		}
		c, err = cutContext("f", c.with(blockBegin+"claude -->\nRules\n"+blockEnd+"\n"))
		if got := string(c.with("")); err != nil || got != text {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestOnlyGosOwnFoldersAreTemporary(t *testing.T) {
	for path, want := range map[string]bool{
		"/tmp/go-build123/b001/exe/fulcrum":                    true,
		"/cache/ab/" + strings.Repeat("ab", 32) + "-d/fulcrum": true,
		"/home/ana/go-builder/bin/fulcrum":                     false,
	} {
		if isTemporary(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}
