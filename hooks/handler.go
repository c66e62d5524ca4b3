package hooks

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"fulcrum/internal/config"
	"fulcrum/internal/ledger"
	"fulcrum/internal/self"
	"fulcrum/internal/state"
	"fulcrum/router"
)

// mark opens all that the hook says. The standing rules refer to it, and it
// tells our own words from the user's when a host sends them back as a prompt.
const mark = "[fulcrum] "

// WorkerVariable is set in the environment of an agent that no user is typing to.
const WorkerVariable = "FULCRUM_WORKER"

// A handler works out the reply to one event.
type handler struct {
	*Call
	Parsers
	config *config.Config
	talk   *state.Conversation
	worker bool

	reply Reply
	// once joins the reply only if talk is saved. What cannot be counted would
	// otherwise be said on every event, or block a turn for ever.
	once Reply
	// activity goes to the ledger.
	activity ledger.Activity
	// failures go to the error log.
	failures []error
}

func (c *Call) handle(parsers Parsers) (Reply, error) {
	h := handler{Call: c, Parsers: parsers, config: c.settings(), worker: os.Getenv(WorkerVariable) != ""}
	err := state.Update(c.host.Name, c.event.Session, func(talk *state.Conversation) {
		if h.talk = talk; !h.answeredAlready() {
			h.dispatch()
		}
	})
	if err == nil {
		h.reply.join(h.once)
	}
	return h.reply, errors.Join(append(h.failures, err, h.record())...)
}

func (h *handler) dispatch() {
	e := &h.event
	if e.Kind == Prompt && (e.Subagent || strings.HasPrefix(e.Prompt, mark) || router.HostWritten(e.Prompt)) {
		e.Kind = MachinePrompt
	}
	if h.host.hidesSubagents && (e.Kind == BeforeTool || e.Kind == AfterTool) {
		e.Subagent = h.talk.Turn.Delegating > 0 && e.Tool.Kind != Delegate
	}
	switch e.Kind {
	case Start:
		h.start()
	case Prompt:
		h.prompt()
	case MachinePrompt:
		h.dropProposal()
	case AgentStart:
		h.agentStart()
	case BeforeTool:
		h.beforeTool()
	case AfterTool:
		h.afterTool()
	case Compact:
		h.compact()
	case Stop:
		h.stop()
	}
	if e.Kind != AgentStart && e.Kind != MachinePrompt && !e.Subagent && !h.worker && h.host.hears(e) {
		h.brief()
	}
}

// answeredAlready reports whether another registration has just had this
// event, as happens when Fulcrum is installed twice over.
func (h *handler) answeredAlready() bool {
	const window, kept, sample = 10, 6, 1 << 10
	e := &h.event
	seen := state.Sighting{
		Event: state.Hash(strconv.Itoa(int(e.Kind)), e.Agent, string(e.Source), e.Prompt[:min(len(e.Prompt), sample)], string(e.Tool.Input[:min(len(e.Tool.Input), sample)])),
		Via:   h.owner.Name + h.via,
		Time:  time.Now().Unix(),
	}
	h.talk.Recent = slices.DeleteFunc(h.talk.Recent, func(s state.Sighting) bool {
		return seen.Time-s.Time > window || s.Event == seen.Event && s.Via == seen.Via
	})
	if slices.ContainsFunc(h.talk.Recent, func(s state.Sighting) bool { return s.Event == seen.Event }) {
		return true
	}
	h.talk.Recent = append(h.talk.Recent[max(len(h.talk.Recent)-kept+1, 0):], seen)
	return false
}

// enabled reports whether routing, reply styles and the plan flow are on.
func (h *handler) enabled() bool {
	return !h.worker && *cmp.Or(h.talk.Enabled, &h.config.Enabled)
}

// fail logs an error, if there is one, and lets the event go on.
func (h *handler) fail(err error) { h.failures = append(h.failures, err) }

func (h *handler) record() error {
	a, r := &h.activity, &h.reply
	a.Bytes += len(r.Context) + len(r.Deny) + len(r.Retry)
	if *a == (ledger.Activity{}) {
		return nil
	}
	a.Header, a.Host, a.Event = ledger.Now(ledger.ActivityKind), h.host.Name, h.event.Name
	return ledger.Append(a)
}

// say adds a line for the model.
func (r *Reply) say(line string) { r.Context = joinLines(r.Context, mark+line) }

// tell adds a line for the user.
func (r *Reply) tell(line string) { r.Notice = joinLines(r.Notice, "Fulcrum: "+line) }

// join adds other to the reply. Its context goes first, which leaves a route as the last word.
func (r *Reply) join(other Reply) {
	r.Context, r.Notice = joinLines(other.Context, r.Context), joinLines(r.Notice, other.Notice)
	r.Deny, r.Retry = cmp.Or(r.Deny, other.Deny), cmp.Or(r.Retry, other.Retry)
}

func joinLines(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n" + b
}

// program returns what the agent types to run Fulcrum.
func (h *handler) program() string { return self.Command() }
