// Package router decides who should handle a prompt.
//
// The tables in languages/ map the triggers of each language to concepts that
// all languages share. The words and concepts of a prompt, and their places in
// its clauses, are signals, and a linear model fitted to corpus/ weighs them.
// Tables and weights are compiled into data/ and searched where they lie, so
// routing costs nothing at start-up.
package router

import (
	_ "embed"
	"math"

	"fulcrum/internal/prose"
	"fulcrum/router/internal/lexicon"
	"fulcrum/router/internal/model"
	"fulcrum/router/internal/signal"
)

//go:generate go run ./internal/generate
var (
	//go:embed data/lexicon.bin
	triggers lexicon.Lexicon
	//go:embed data/weights.bin
	weights model.Model
)

// lift is added to the score of each built-in route. On real prompts the model
// falls back too readily on the two broad ones.
var lift = model.Scores{0, 0.45, 0.3, 0.45, 0.1, 0, 0.35}

// A Route says what the person wants done now.
type Route string

// The built-in routes. Users may define more.
const (
	Direct       Route = "direct"
	Investigator Route = "investigator"
	QuickFixer   Route = "quick-fixer"
	Debugger     Route = "debugger"
	Reviewer     Route = "reviewer"
	Implement    Route = "implement"
	Plan         Route = "plan"
)

// BuiltIn lists the built-in routes, in the order of the model's weights.
func BuiltIn() []Route {
	return []Route{Direct, Investigator, QuickFixer, Debugger, Reviewer, Implement, Plan}
}

// Names returns routes as strings.
func Names(routes []Route) []string {
	names := make([]string, len(routes))
	for i, route := range routes {
		names[i] = string(route)
	}
	return names
}

// A Router routes prompts. The zero value acts on every guess.
type Router struct {
	Threshold float64 // the confidence below which the hook stays silent
	Custom    Custom
}

// A Decision is the route of one prompt, and what the hook does about it.
type Decision struct {
	Route      Route   `json:"route"`
	Delegate   bool    `json:"delegate"` // the hook names a sub-agent
	Confidence float64 `json:"confidence"`
	Confident  bool    `json:"-"`                 // the hook says something, as it also does for Implement and Plan
	OptOut     string  `json:"opt_out,omitempty"` // why the prompt is not routed at all
}

// Route decides a prompt's route. Previous is the conversation's last route, or empty.
func (r Router) Route(prompt prose.Text, previous Route) Decision {
	return r.decide(prompt, previous, nil)
}

// decide tells why, unless it is nil, the grounds of the decision.
func (r Router) decide(prompt prose.Text, previous Route, why *grounds) Decision {
	clauses := signal.Read(prompt, triggers, r.Custom.lexicon())
	if reason := r.optOut(prompt, clauses); reason != "" {
		return Decision{Route: Direct, Confidence: 1, OptOut: reason}
	}
	if route, words := r.Custom.triggered(clauses); route != "" {
		why.rule("your trigger", words)
		return r.act(route, 1)
	}

	scores := weights.Score(signal.Extract(clauses), why.witness())
	add := func(note string, bonus model.Scores) {
		for route := range scores {
			scores[route] += bonus[route]
		}
		why.add(note, bonus)
	}
	add(signal.Commonness, lift)
	if previous == Debugger {
		add("follows a bug", afterBug(clauses))
	}
	chances := scores.Chances()
	why.weighed(chances)
	best := scores.Best()
	route := BuiltIn()[best]
	if words := r.Custom.muted(route, clauses); words != nil {
		why.rule("you muted it for "+string(route), words)
		return r.act(Direct, 1)
	}
	return r.act(route, chances[best])
}

func (r Router) act(route Route, confidence float64) Decision {
	d := Decision{Route: route, Confidence: round(confidence)}
	d.Confident = d.Confidence >= r.Threshold
	d.Delegate = d.Confident && r.HasAgent(route)
	return d
}

// HasAgent reports whether a route belongs to a sub-agent.
func (r Router) HasAgent(route Route) bool {
	return route != Direct && route != Implement && route != Plan || r.Custom.Agent(route) != ""
}

// round keeps two decimals, so that what is shown is what was compared. Adding zero drops the sign of -0.
func round(x float64) float64 { return math.Round(x*100)/100 + 0 }
