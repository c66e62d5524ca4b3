package router_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/prose"
	"fulcrum/router"
)

type rules = map[router.Route]router.Rule

func custom(tb testing.TB, rules rules, languages ...router.Language) router.Router {
	tb.Helper()
	compiled, err := router.Compile(rules, languages)
	if err != nil {
		tb.Fatal(err)
	}
	return router.Router{Threshold: threshold, Custom: compiled}
}

func TestUsersRules(t *testing.T) {
	r := custom(t, rules{
		"reviewer":  {Triggers: []string{"vibe check", "Pente-Fino"}, Mute: []string{"performance review"}},
		"debugger":  {Agent: "bug-hunter", Mute: []string{"flaky"}},
		"direct":    {Triggers: []string{"review my calendar"}},
		"implement": {Agent: "coder"},
		"docs":      {Agent: "writer", Triggers: []string{"changelog", "release notes|note", "traduç*", "contrato", "review _ prose"}, Mute: []string{"draft"}},
	})
	for _, tt := range []struct {
		prompt   string
		want     router.Route
		delegate bool
	}{
		{"vibe check the failing build", router.Reviewer, true},
		{"passa um pente fino", router.Reviewer, true},
		{"fix the typo in the CHANGELOG", "docs", true},
		{"fix the chnagelog", "docs", true},
		{"write the release notes", "docs", true},
		{"faz a traducao", "docs", true},
		{"review my prose", "docs", true},
		{"review my calendar for the changelog", router.Direct, false}, // the longest wins
		{"add pagination to the orders page", router.Implement, true},
		{"review my performance review", router.Direct, false},
		{"why is this flaky test failing?", router.Direct, false},
		{"review my flaky diff", router.Reviewer, true}, // muted for another route
		{"commit the draft changelog", router.Direct, false},
		{"commit, but don't touch the changelog", router.Direct, false},
		{`say "changelog"`, router.Direct, false},
		{"abre o contato", router.Direct, false}, // a real word is no typo
		{"~changelog", router.Direct, false},
		{"have bug-hunter see why it crashes", router.Direct, false},
		{"@writer fix the typo", router.Direct, false},
		{"the bug hunter badge crashes the page", router.Debugger, true},
	} {
		if d := r.Route(prose.Parse(tt.prompt), ""); d.Route != tt.want || d.Delegate != tt.delegate {
			t.Errorf("%q: got %+v, want %s and delegate %v", tt.prompt, d, tt.want, tt.delegate)
		}
	}
	if got := r.Custom.Agent(router.Debugger); got != "bug-hunter" {
		t.Errorf("the debugger's agent is %q", got)
	}
	if got := r.Custom.Routes(); !slices.Equal(got, append(router.BuiltIn(), "docs")) {
		t.Errorf("the routes are %v", got)
	}
}

func TestSpanish(t *testing.T) {
	table, err := os.ReadFile("../docs/examples/es.toml")
	if err != nil {
		t.Fatal(err)
	}
	r := custom(t, nil, router.Language{Name: "es.toml", TOML: table})
	for prompt, want := range map[string]router.Route{
		"¿por qué falla esta prueba?":                router.Debugger,
		"sigue roto":                                 router.Debugger,
		"échale un vistazo a mis cambios":            router.Reviewer,
		"¿dónde se guarda la sesión?":                router.Investigator,
		"quita la etiqueta del botón":                router.QuickFixer,
		"vale, ahora añade paginación a la tabla":    router.Implement,
		"haz un plan para el nuevo sistema de pagos": router.Plan,
		"gracias":               router.Direct,
		"no hace falta revisar": router.Direct,
		"échale un vistazo a mis cambios, hazlo tú": router.Direct,
	} {
		if d := r.Route(prose.Parse(prompt), ""); told(d) != want {
			t.Errorf("%q: got %+v, want %s", prompt, d, want)
		}
	}
}

func TestMistakesAreNamedAndSpoilNothingElse(t *testing.T) {
	for _, tt := range []struct {
		route    router.Route
		rule     router.Rule
		language string
		want     string
	}{
		{route: "reveiwer", rule: router.Rule{Triggers: []string{"x"}}, want: `routes.reveiwer: a new route needs an agent: did you mean "reviewer"?`},
		{route: "direct", rule: router.Rule{Agent: "me"}, want: "routes.direct: this route is the main agent's"},
		{route: "plan", rule: router.Rule{Triggers: []string{" "}}, want: `routes.plan: " " has no word to match`},
		{route: "plan", rule: router.Rule{Triggers: []string{"docs/plan.md"}}, want: "would never match"},
		{route: "plan", rule: router.Rule{Mute: []string{"a* b"}}, want: "may have a * only at its end"},
		{route: "plan", rule: router.Rule{Triggers: []string{"a*"}}, want: "needs 3 letters"},
		{route: "plan", rule: router.Rule{Triggers: []string{strings.Repeat("a|b|c|d ", 8)}}, want: "more than 10000 phrases"},
		{route: "plan", rule: router.Rule{Triggers: []string{"kaput"}}, want: `repeats "kaput", which is a trigger of debugger`},
		{route: "plan", language: `brokn = ["roto"]`, want: `xx.toml: unknown concept "brokn": did you mean "broken"?`},
		{route: "plan", language: "\nbroken = [roto]", want: "xx.toml: toml: line 2"},
	} {
		compiled, err := router.Compile(
			rules{"debugger": {Triggers: []string{"kaput"}}, tt.route: tt.rule},
			[]router.Language{{Name: "xx.toml", TOML: []byte(tt.language)}})
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %s", err, tt.want)
		}
		if d := (router.Router{Custom: compiled}).Route(prose.Parse("kaput"), ""); d.Route != router.Debugger || d.Confidence != 1 {
			t.Errorf("%s: the good rule was lost", tt.want)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add("a|b _ abc*", `broken = ["roto"]`, "a c abcd")
	f.Fuzz(func(_ *testing.T, trigger, table, prompt string) {
		compiled, _ := router.Compile(rules{"plan": {Triggers: []string{trigger}, Mute: []string{prompt}}}, []router.Language{{TOML: []byte(table)}})
		// The compiled form is cached in a file, which anything may have damaged.
		for _, c := range []router.Custom{compiled, compiled[:len(compiled)/2], router.Custom(table)} {
			router.Router{Custom: c}.Explain(prose.Parse(prompt), "")
		}
	})
}

func BenchmarkRouteWith1000Triggers(b *testing.B) {
	var triggers []string
	for i := range 1000 {
		triggers = append(triggers, fmt.Sprintf("word%d other%d", i, i))
	}
	r := custom(b, rules{"plan": {Triggers: triggers}})
	for b.Loop() {
		r.Route(prose.Parse("ok great, now can you check why the login test is failing after the last refactor? "), "")
	}
}
