package prose

import (
	"strings"
	"testing"
)

// show writes clauses parted by " | ", with ! before a negated word and ? after a question.
func show(t Text) string {
	var clauses []string
	for _, c := range t.Clauses {
		var words []string
		for _, w := range c.Words {
			if w.Negated {
				w.Text = "!" + w.Text
			}
			words = append(words, w.Text)
		}
		if c.Question {
			words = append(words, "?")
		}
		clauses = append(clauses, strings.Join(words, " "))
	}
	return strings.Join(clauses, " | ")
}

func TestParse(t *testing.T) {
	for _, tt := range []struct{ prompt, want string }{
		{"", ""},
		{"\ufeffREVISÃO revisa\u0303o\r\n", "revisao revisao"},
		{"Don’t review it, just push", "dont !review !it | just push"},
		{"não precisa revisar mas faz o push", "nao !precisa !revisar | mas faz o push"},
		{"o bug no login", "o bug no login"},
		{"bug no login", "bug no login"},
		{"no push", "no !push"},
		{"there is no need to review", "there is no !need !to !review"},
		{"ok. Is it merged? merge #12 and C3, v1.2.0", "ok | is it merged ? | merge #12 and c3 | v1.2.0"},
		{"what is terse mode", "what is terse mode ?"},
		{`say "review it" or 'don't fix' or “plan”`, "say <quote> or <quote> or <quote>"},
		{"the users' list isn't 5\" wide", "the users list isnt !5 !wide"},
		{"run `git push` and fix_all() --force", "run <code> and <code> <code>"},
		{"see src/review.go, @plan.md and .gitignore.", "see <path> | <path> and <path>"},
		{"open https://example.com/fix?a=b [Image #1]", "open <url> <attachment>"},
		{"quick-fixer and/or me...now", "quick fixer and or me | now"},
		{"look\n```\npush it\n```\nthanks", "look | <code> | thanks"},
		{"> merge it\nwhat for", "<quote> | what for ?"},
		{"I get TypeError: review is not a function\nhelp", "i get <trace> | help"},
		{"hm\n$ make\n12:00:01 review started\n12:00:02 failed", "hm | <trace>"},
		{"<task>add it</task> to <a href=x>the plan</a>", "<code> add it <code> to <code>"},
		{"see\n--- Content from referenced files ---\npush it\n--- End of content ---\nthanks", "see | <attachment> | thanks"},
		{"once the checks on the release branch have finished please do not\n  push it", "once the checks on the release branch have finished please do not !push !it"},
		{"src/a.c:8:9: error: 'push' was not declared\nhelp", "<trace> | help"},
		{"a.tsx(22,7): error TS2322: Type is not assignable", "<trace>"},
		{"src/a.c:8: rename the error", "<path> | rename the error"},
		{"PHP Fatal error:  Call to a member function", "<trace>"},
		{"I got this error: no route", "i got this error | no !route"},
		{"zsh: command not found: review", "<trace>"},
		{"me@vps:~/app$ git push\napi-1  | ready to merge\nwhat now", "<log> | what now ?"},
		{"me@example.com gets $5", "<path> gets <code>"},
		{"app.js:4 POST http://localhost/api 422 (Unprocessable Entity)", "<trace>"},
		{"GET /users 404 should be a 403", "get <path> 404 should be a 403"},
		{"FAIL  a.test.ts\n    Expected: push it\n  - and fix it", "<trace> | and fix it"},
		{"ERROR ON THE HOME PAGE", "error on the home page"},
		{"com.acme.StaleStateException", "<trace>"},
		{"warn the user first\nWARN disk is full", "warn the user first | <log>"},
		{"at 10:30 it broke\n  at run (a.js:1:2)", "at 10 | 30 it broke | <trace>"},
		{"12345678 is the id", "12345678 is the id"},
		{"- criar o campo (opcional);", "criar o campo | opcional"},
		{"make the endpoint answer with {ok}", "make the endpoint answer with ok"},
		{"drop <li>push it</li>", "drop <code>"},
		{"$ make\nreview started\nplan loaded\n12:00:02 done\nwhat now", "<log> | what now ?"},
		{"$ make\nreview failed\n$ ls", "<trace>"},
		{"$ make\ndon't push\n$ ls\n\nrename x\n$ ls", "<log> | dont !push | <log> | rename x | <log>"},
		{"> merge it\nreview first\n> push it", "<quote> | review first | <quote>"},
		{"[worker] review started\n[worker] plan failed\nhelp", "<trace> | help"},
		{"[bug] saving hangs", "bug saving hangs"},
		{"[x] add one\n[Image #1] drop two\n[Image #2] and three", "x add one | <attachment> drop two | <attachment> and three"},
		{"app.js:4 Warning: review the keys\nrun @ app.js:9", "<trace>"},
		{"app.js:4 review the keys\nmeet @ 10", "<path> review the keys | meet 10"},
		{"  11:48  error  Unexpected any", "<trace>"},
		{"it says [10:00:01] plan loaded\n[10:00:02] review started\nwhy", "it says <log> | why ?"},
		{"put an [error] prefix on it", "put an error prefix on it"},
		{"$ make\r\nreview started\r\n$ ls\r\n\r\nrename x", "<log> | rename x"},
		{"\x1b[1;31mError:\x1b[0m review failed\n\x1b[32mfix\x1b[m it", "<trace> | fix it"},
		{"i get Uncaught review is not defined", "i get <trace>"},
		{"- add one\n- drop two", "add one | drop two"},
	} {
		if got := show(Parse(tt.prompt)); got != tt.want {
			t.Errorf("Parse(%q)\n got %s\nwant %s", tt.prompt, got, tt.want)
		}
	}
}

func TestHugePromptKeepsItsEnds(t *testing.T) {
	text := Parse("first\n```\n" + strings.Repeat("push it now\n", 100_000) + "```\nlast")
	if got, want := show(text), "first | <code> | <code> | last"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFold(t *testing.T) {
	if got, want := Fold("ÀÇÃO Ñandú Łódź Şişli ŽŸ ß × Привет"), "acao nandu lodz sisli zy ß × привет"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Don't \"fix\" `it`, não é?\n$ go test ./...\n[Image #1] <b> a\xffb")
	f.Fuzz(func(t *testing.T, prompt string) {
		for _, c := range Parse(prompt).Clauses {
			if len(c.Words) == 0 {
				t.Fatal("empty clause")
			}
			for _, w := range c.Words {
				if w.Text == "" || w.Text != Fold(w.Text) || strings.ContainsAny(w.Text, " \n") {
					t.Fatalf("bad word %q", w.Text)
				}
			}
		}
	})
}
