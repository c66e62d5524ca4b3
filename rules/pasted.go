package rules

import (
	"strings"
	"unicode/utf8"

	"fulcrum/internal/prose"
)

// citing are the phrases that, before a colon, announce words that are not the user's.
const citing = "commented,replied,comentou,respondeu,translate,summarise,summarize,proofread,rephrase,reword,traduz,traduza,resuma," +
	"this mean,this comment,add this to,add a line,from the docs,from the readme,is the ticket,is the issue,is the comment,is the description,is the email"

// dropPasted leaves out the quotations that have no quotation marks: a block
// between tags, as hosts and editors add, and what follows "Ann commented:".
func dropPasted(prompt string) string {
	var own strings.Builder
	tagged := true // until one is left open, so that the end is searched for only once
	for prompt != "" {
		line, rest, _ := strings.Cut(prompt, "\n")
		if name := openingTag(line); tagged && name != "" {
			var after string
			if _, after, tagged = strings.Cut(prompt, "</"+name+">"); tagged {
				prompt = after
				own.WriteByte('\n')
				continue
			}
		}
		if lead, cited, ok := strings.Cut(line, ":"); ok && cites(lead) && !isMarked(prompt[len(lead)+1:]) {
			if strings.TrimSpace(cited) == "" {
				rest = afterParagraph(rest)
			}
			if strings.Contains(prompt[:len(prompt)-len(rest)], "```") { // a code block may run on
				rest = ""
			}
			own.WriteString(lead + ".\n")
		} else {
			own.WriteString(prompt[:len(prompt)-len(rest)])
		}
		prompt = rest
	}
	return own.String()
}

func openingTag(line string) string {
	name, ok := strings.CutPrefix(strings.TrimLeft(line, "\ufeff \t"), "<")
	if end := strings.IndexAny(name, "> "); ok && end > 0 {
		return name[:end]
	}
	return ""
}

func cites(lead string) bool {
	const reach = 60 // bytes before the colon
	lead = prose.Fold(lead[max(len(lead)-reach, 0):])
	for phrase := range strings.SplitSeq(citing, ",") {
		if strings.Contains(lead, phrase) {
			return true
		}
	}
	return false
}

// isMarked reports whether text opens as a quotation that prose knows the end of.
func isMarked(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text))
	return strings.ContainsRune("`\">“", first)
}

func afterParagraph(text string) string {
	for text = strings.TrimLeft(text, " \t\r\n"); text != ""; {
		var line string
		if line, text, _ = strings.Cut(text, "\n"); strings.TrimSpace(line) == "" {
			break
		}
	}
	return text
}
