package install

import (
	"strings"

	"fulcrum/internal/jsonc"
	"fulcrum/internal/suggest"
)

// Statusline is what to do about a statusline that the user already has.
type Statusline string

// The choices. The zero value is Keep.
const (
	Keep    Statusline = "keep"
	Replace Statusline = "replace"
	Chain   Statusline = "chain"
)

// StatuslineChoices returns the names that Set accepts.
func StatuslineChoices() []string { return []string{string(Keep), string(Replace), string(Chain)} }

// Set accepts a choice in any letter case.
func (s *Statusline) Set(text string) error {
	names := StatuslineChoices()
	i, err := suggest.Exact("choice", text, names)
	*s = Statusline(names[i])
	return err
}

func (s *Statusline) String() string { return string(*s) }

const chainFlag = " --chain "

type statusCommand struct {
	Type    string `json:"type"`
	Command string `json:"command"`
}

// statuslineEdits returns the edits that register our statusline and take it
// out. Replaced is the record of the command that it displaces.
func (j *job) statuslineEdits(replaced *edit, installing bool) (put, drop settingsEdit) {
	drop = j.dropStatusline(string(replaced.after))
	if installing {
		return j.setStatusline(replaced), drop
	}
	// To compare with the backup, do what Install did, with nothing said or recorded.
	replay := job{draft: draft{host: j.host}, program: j.program}
	if replaced.after != nil {
		replay.Statusline, replaced.after = Replace, nil
	}
	return replay.setStatusline(&edit{}), drop
}

// setStatusline registers ours. The command that it displaces goes into replaced.
func (j *job) setStatusline(replaced *edit) settingsEdit {
	sh := shellOf(j.host)
	return func(doc *jsonc.Document, _ []byte) error {
		line, command := doc.Get("statusLine"), sh.call(j.program)+" statusline"
		if !line.Exists() {
			doc.Set("statusLine", statusCommand{"command", command})
			replaced.after = nil
			return nil
		}
		current := line.Get("command").Text()
		c, ours := j.readCall(current)
		switch ours = ours && c.subcommand == "statusline"; {
		case !ours && (current == "" || j.Statusline != Replace && j.Statusline != Chain):
			j.advise("kept your statusline in " + j.host.Title + ": `--statusline replace` or `--statusline chain` shows Fulcrum's")
			return nil
		case !ours:
			replaced.after = []byte(current)
		}
		switch {
		case j.Statusline == Chain && replaced.after != nil:
			command += chainFlag + sh.quote(string(replaced.after))
		case j.Statusline != Replace:
			command += c.args
		}
		if command != current {
			line.Set("command", command)
		}
		return nil
	}
}

// dropStatusline takes ours out, and puts back the command that it displaced, if any.
func (j *job) dropStatusline(displaced string) settingsEdit {
	return func(doc *jsonc.Document, _ []byte) error {
		line := doc.Get("statusLine")
		c, ours := j.readCall(line.Get("command").Text())
		switch chained, chains := strings.CutPrefix(c.args, chainFlag); {
		case !ours || c.subcommand != "statusline":
		case chains:
			line.Set("command", shellOf(j.host).unquote(chained))
		case displaced != "":
			line.Set("command", displaced)
		default:
			doc.Remove(func(member jsonc.Child) bool { return member.Name == "statusLine" })
		}
		return nil
	}
}
