package router_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"fulcrum/internal/prose"
	"fulcrum/router"
)

const threshold = 0.6

func decide(prompt string, previous router.Route) router.Decision {
	return router.Router{Threshold: threshold}.Route(prose.Parse(prompt), previous)
}

// told returns the route that the hook would speak of, or Direct.
func told(d router.Decision) router.Route {
	if !d.Confident {
		return router.Direct
	}
	return d.Route
}

var plainRequests = map[router.Route][]string{
	router.Direct: {
		"ok", "yes", "sim", "thanks, that works", "commit and push", "pode seguir", "roda os testes", "what is a monad?",
		"what time is it", "continua de onde parou",
	},
	router.Investigator: {
		"where is the rate limiter configured?", "explain how the scheduler works", "what does this module do?",
		"onde fica a validação do cpf?", "explique como funciona o cache", "o que essa classe faz?",
	},
	router.QuickFixer: {
		"fix the typo in the header", "rename total to subtotal", "remove the unused imports", "change the timeout to 10 seconds",
		"troque o título para Início", "remova esse ícone", "diminua a fonte do rodapé", "renomeie a variável para total",
	},
	router.Debugger: {
		"why is this test failing?", "the server crashes on startup", "still broken", "fix the crash in checkout", "I get an error when saving",
		"por que o teste está falhando?", "o bug no login", "corrija o erro no pagamento", "ainda não funciona", "cadê o menu?",
	},
	router.Reviewer: {
		"review my diff", "can you review this pull request?", "audit the session code",
		"revisa meu diff", "faça uma revisão do PR", "revise minhas mudanças",
	},
	router.Implement: {
		"add pagination to the orders page", "write tests for the tokenizer", "ok great, now add a search endpoint", "refactor the mailer into smaller functions",
		"adicione um filtro por status na listagem", "crie um endpoint de login", "perfeito, agora implemente a exportação em csv",
	},
	router.Plan: {
		"plan the migration to kubernetes", "let's design a notification system", "make a plan for offline support",
		"planeje a migração para microsserviços", "quero criar um sistema de reservas", "monte um plano para o novo checkout",
	},
}

func TestPlainRequests(t *testing.T) {
	for want, prompts := range plainRequests {
		for _, prompt := range prompts {
			if d := decide(prompt, ""); d.Route != want || !d.Confident {
				t.Errorf("%q: got %+v, want a confident %s", prompt, d, want)
			}
		}
	}
}

func TestSpellingChangesNothing(t *testing.T) {
	for _, prompts := range plainRequests {
		for _, prompt := range prompts {
			want := decide(prompt, "")
			for _, variant := range []string{strings.ToUpper(prompt), norm.NFD.String(prompt), prose.Fold(prompt), "\ufeff " + prompt + "\r\n"} {
				if got := decide(variant, ""); got != want {
					t.Errorf("%q: got %+v, want %+v", variant, got, want)
				}
			}
		}
	}
	for typed, meant := range map[string]string{
		"reveiw my diff": "review my diff", "reviw my diff": "review my diff", "revieww my diff": "review my diff", "erview my diff": "review my diff",
		"corrja o bug no login": "corrija o bug no login", "reivsa meu diff": "revisa meu diff", "expalin the parser": "explain the parser",
		"fxi the crsh": "fix the crash", "refaktor the parser": "refactor the parser",
	} {
		if got, want := decide(typed, ""), decide(meant, ""); got != want {
			t.Errorf("%q: got %+v, want %+v", typed, got, want)
		}
	}
}

func TestRealWordsAreNotTypos(t *testing.T) {
	for _, word := range []string{"preview", "falling", "clashes", "present", "stable", "text", "corrida", "neste", "tratado", "cash", "noting", "tarifa"} {
		e := router.Router{}.Explain(prose.Parse(word), "")
		for _, evidence := range e.Evidence {
			if evidence.Words != "" && evidence.Words != word {
				t.Errorf("%s was read as %s", word, evidence.Words)
			}
		}
	}
}

func TestRandomTyposSeldomChangeTheRoute(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	tried, changed := 0, 0
	for _, want := range router.BuiltIn() {
		for _, prompt := range slices.Repeat(plainRequests[want], 20) {
			typed := []rune(prompt)
			i := random.IntN(len(typed) - 1)
			if len(typed) < 12 || typed[i] == ' ' || typed[i+1] == ' ' {
				continue
			}
			switch random.IntN(3) {
			case 0:
				typed[i], typed[i+1] = typed[i+1], typed[i]
			case 1:
				typed = slices.Delete(typed, i+1, i+2)
			default:
				typed = slices.Insert(typed, i, typed[i])
			}
			if tried++; decide(string(typed), "").Route != want {
				changed++
				t.Log(string(typed))
			}
		}
	}
	if changed*50 > tried {
		t.Errorf("%d of %d typos changed the route, want at most 2%%", changed, tried)
	}
}

func TestNearMisses(t *testing.T) {
	for prompt, want := range map[string]router.Route{
		"add a prefix to the preview":                      router.Implement,
		"revisão":                                          router.Reviewer,
		"don't review it":                                  router.Direct,
		"do not review this diff":                          router.Direct,
		"no need to review my changes":                     router.Direct,
		"não precisa revisar":                              router.Direct,
		"não revisa meu diff":                              router.Direct,
		"don't debug it":                                   router.Direct,
		"don't make a plan":                                router.Direct,
		"don't commit yet, review my diff":                 router.Reviewer,
		"não commita ainda, revisa meu diff":               router.Reviewer,
		"don't review it, just fix the typo":               router.QuickFixer,
		"bug no cadastro":                                  router.Debugger,
		"what is terse mode?":                              router.Direct,
		"review the handler and find out why it times out": router.Debugger,
	} {
		if d := decide(prompt, ""); told(d) != want && (want != router.Implement || told(d) != router.Direct) {
			t.Errorf("%q: got %+v, want %s", prompt, d, want)
		}
	}
}

func TestOthersWordsDoNotCount(t *testing.T) {
	for _, frame := range []string{
		`say "%"`, "say '%'", "say “%”", "run `%`", "commit this\n```\n%\n```", "thanks\n> %", "open docs/%.md", "open https://example.com/%", "commit @%.txt",
		"commit it\n12:00:01 INFO %", "commit it\n<file path=\"a.txt\">\n%\n</file>", "commit it\n--- Content from referenced files ---\n%\n--- End of content ---",
	} {
		want := decide(strings.ReplaceAll(frame, "%", "lorem"), "")
		for _, trigger := range []string{"review", "revisa", "debug", "typo", "plan", "yourself"} {
			if prompt := strings.ReplaceAll(frame, "%", trigger); decide(prompt, "") != want || want.Delegate {
				t.Errorf("%q: got %+v, want %+v and no delegation", prompt, decide(prompt, ""), want)
			}
		}
	}
}

func TestOptOuts(t *testing.T) {
	for reason, prompts := range map[string][]string{
		"the host wrote it": {"<task-notification>\nthe build failed", `<agent-message from="a">review my diff`, "Stop hook feedback:\ntests fail"},
		"it starts with ~":  {"~review my diff", "  ~ why is this failing?"},
		"it is a command":   {"/review", "/other:debug why is this failing?", "/speckit.plan a blog", "$greet Ann"},
		"it names an agent": {
			"use the debugger to find out why it fails", "ask the investigator where auth lives", "have the code-reviewer check my diff", "use the security-auditor agent on my diff",
			"@reviewer my diff", "@agent-Explore where is auth?", `@"reviewer (agent)" my diff`, "quick-fixer: fix the typo", "reviewer, look at my diff",
			"usa o debugger pra ver por que falha", "peça ao reviewer para olhar meu diff", "use o agente de testes pra achar o bug",
		},
		"it says to do it yourself": {
			"review my diff, do it yourself", "fix the login crash yourself", "find the bug, don't delegate", "review it without subagents",
			"revisa meu diff, faça você mesmo", "corrige o bug vc mesmo", "acha o erro, sem delegar",
		},
		"": {
			"/api/users returns 500", "/* todo */ is left in the code", "add agent-based retries", "$HOME is empty in the script", "review @reviewer.go", "the reviewer found a crash",
			`add the label "do it yourself"`, "don't do it yourself", "revisa o código que você mesmo escreveu", "why is <task-notification> shown?",
		},
	} {
		for _, prompt := range prompts {
			if d := decide(prompt, router.Debugger); d.OptOut != reason || reason != "" && (d.Route != router.Direct || d.Delegate) {
				t.Errorf("%q: got %+v, want the opt-out %q", prompt, d, reason)
			}
		}
	}
}

func TestAfterABug(t *testing.T) {
	for want, prompts := range map[router.Route][]string{
		router.Debugger:  {"still broken", "still", "nope, nothing", "same", "no luck", "ainda", "ainda nada", "nada", "na mesma", "continua igual", "it's still there"},
		router.Direct:    {"yes", "no", "nope", "sim", "continua", "thanks, it works now", "funcionou", "commit it", "try again", "it's not broken anymore, thanks"},
		router.Reviewer:  {"review the fix"},
		router.Implement: {"we still need to add tests for the exporter"},
	} {
		for _, prompt := range prompts {
			if d := decide(prompt, router.Debugger); told(d) != want {
				t.Errorf("%q: got %+v, want %s", prompt, d, want)
			}
		}
	}
	if d := decide("same", router.Implement); d.Delegate {
		t.Errorf("with no bug before it, got %+v", d)
	}
}

func TestThresholdSilencesButKeepsTheGuess(t *testing.T) {
	prompt := prose.Parse("look at the cart")
	sure := router.Router{}.Route(prompt, "")
	for threshold, want := range map[float64]bool{sure.Confidence: true, sure.Confidence + 0.01: false} {
		if d := (router.Router{Threshold: threshold}).Route(prompt, ""); d.Route != sure.Route || d.Confident != want || d.Delegate && !want {
			t.Errorf("threshold %v: got %+v", threshold, d)
		}
	}
}

func TestEvidenceAddsUpToTheDecision(t *testing.T) {
	for _, prompt := range []string{"look at the cart", "ainda", "ok, can you check the header and the footer? don't change `a.go`"} {
		e := router.Router{}.Explain(prose.Parse(prompt), router.Debugger)
		lead := 0.0
		for _, evidence := range e.Evidence {
			lead += evidence.Weight
		}
		best, next := e.Chances[0], e.Chances[1]
		if best.Route != e.Route || best.Chance != e.Confidence || math.Abs(best.Chance*math.Exp(-lead)-next.Chance) > 0.02 {
			t.Errorf("%q: a lead of %.2f does not explain %+v", prompt, lead, e)
		}
	}
}

func TestRequestAroundAHugePaste(t *testing.T) {
	paste := strings.Repeat("2025-01-01 12:00:00 INFO review of plan 7 done\n", 25_000)
	for _, prompt := range []string{"why is this test failing?\n" + paste, paste + "why is this test failing?"} {
		if d := decide(prompt, ""); told(d) != router.Debugger {
			t.Errorf("got %+v", d)
		}
	}
}

func FuzzRoute(f *testing.F) {
	f.Add("Don't \"fix\" `it`, não é?\n$ go test ./...\n@\"a (agent)\" <b c>x</b> reveiw\xff")
	f.Add("/")
	f.Fuzz(func(t *testing.T, prompt string) {
		d := decide(prompt, router.Debugger)
		if !slices.Contains(router.BuiltIn(), d.Route) || !(d.Confidence > 0 && d.Confidence <= 1) {
			t.Fatalf("got %+v", d)
		}
		if e := (router.Router{Threshold: threshold}).Explain(prose.Parse(prompt), router.Debugger); e.Decision != d {
			t.Fatalf("Explain decided %+v, and Route %+v", e.Decision, d)
		}
	})
}

func BenchmarkRoute(b *testing.B) {
	const prompt = "ok great, now can you check why the login test is failing after the last refactor? "
	for name, prompt := range map[string]string{"typical": prompt, "1MB": strings.Repeat(prompt, 1<<20/len(prompt))} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				decide(prompt, "")
			}
		})
	}
}
