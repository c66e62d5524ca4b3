// Package hooks answers the events that hosts send. An adapter for each host
// turns its payload into an Event and a Reply into its output; the handlers
// between them, a file for each event, know no host.
package hooks

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"fulcrum/internal/coldjson"
	"fulcrum/internal/config"
	"fulcrum/internal/state"
)

// The registrations that an event can come by.
const (
	ViaUser    = "user"
	ViaProject = "project"
	ViaPlugin  = "plugin"
)

// A Call is one run of the hook.
type Call struct {
	host  *Host
	event Event
	// via is the registration that ran the hook; empty for one that the user wrote.
	via string
	// owner is the host that the registration was written for.
	owner *Host
	// err is why the event could not be read.
	err error
	// loaded is the settings, once they have been asked for.
	loaded *config.Config
}

func (c *Call) settings() *config.Config {
	if c.loaded == nil {
		c.loaded = config.Load(c.event.Dir)
	}
	return c.loaded
}

// Read takes the arguments after "hook" and one event. It does not fail: what
// goes wrong is logged when the call is answered.
func Read(args []string, stdin *os.File) (call *Call) {
	call = &Call{}
	defer func() { call.err = errors.Join(call.err, panicError(recover())) }()

	flags := flag.NewFlagSet("hook", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	hostName, eventName := flags.String("host", "", ""), flags.String("event", "", "")
	flags.StringVar(&call.via, "via", "", "")
	if call.err = flags.Parse(args); call.err == nil && *hostName != "" {
		call.owner, call.err = Find(*hostName)
	}
	if call.err != nil {
		return call
	}
	if call.via == "" && os.Getenv("CLAUDE_PLUGIN_ROOT") != "" {
		call.via = ViaPlugin
	}

	var p payload
	if err := ReadJSON(stdin, &p); err != nil {
		// Past a limit, the fields that came first still tell the host and the event.
		if call.err = fmt.Errorf("reading the event: %w", err); cutShort(err) {
			return call
		}
	}
	p.Event = cmp.Or(p.Event, *eventName)
	call.host = detect(call.owner, &p)
	call.owner = cmp.Or(call.owner, call.host)
	call.event = p.event(call.host)
	return call
}

// detect tells the host from the payload unless a flag has. Claude's flag
// proves nothing: Copilot and Codex run hooks that were written for it.
func detect(named *Host, p *payload) *Host {
	if named != nil && named != &claude && named.Events != nil {
		return named
	}
	for _, host := range Hosts {
		if host.sent != nil && host.sent(p) {
			return host
		}
	}
	return &claude
}

// Answer handles the event and prints the reply, if there is one.
func (c *Call) Answer(stdout io.Writer, parsers Parsers) {
	defer func() {
		if err := errors.Join(c.err, panicError(recover())); err != nil {
			state.LogError(fmt.Errorf("%s: %w", c.describe(), err))
		}
	}()
	var reply Reply
	switch {
	case c.event.Kind == BeforeTool && c.err != nil:
		reply.Deny = mark + "This call cannot be checked: it is malformed, or past the limits of 32 MB and 10,000 levels of nesting. Split it up."
	case c.err != nil:
	case c.event.Kind != Unknown:
		reply, c.err = c.handle(parsers)
	case c.event.Name == "":
		c.err = errors.New("the payload names no event: pass --event")
	case !isIdle(c.event.Name):
		c.err = errors.New("unknown event")
	}
	if reply.Context+reply.Notice+reply.Deny+reply.Ask+reply.Retry == "" && reply.Input == nil {
		return
	}
	_, err := stdout.Write(append(coldjson.Append(nil, c.host.encode(&c.event, reply)), '\n'))
	c.err = errors.Join(c.err, err)
}

func (c *Call) describe() string {
	if c.host == nil {
		return "hook"
	}
	return c.host.Name + " " + c.event.Name
}

// panicError keeps a panic from exiting 2, which hosts read as "block".
func panicError(recovered any) error {
	if recovered == nil {
		return nil
	}
	return fmt.Errorf("panic: %v", recovered)
}
