// Package hooks answers the events that hosts send. An adapter for each host
// turns its payload into an Event and a Reply into its output; the handlers
// between them, a file for each event, know no host.
package hooks

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"fulcrum/internal/config"
	"fulcrum/internal/state"
)

const (
	// MaxEvent is the size of the largest event that the hook reads.
	MaxEvent = 32 << 20
	// readPatience is how long an event may take to arrive.
	readPatience = 2 * time.Second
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
	head, err := ReadJSON(stdin, &p)
	if err != nil {
		call.err = fmt.Errorf("reading the event: %w", err)
		if p = salvage(head); !errors.Is(err, errTooLarge) {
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
		if host.sent(p) {
			return host
		}
	}
	return &claude
}

var errTooLarge = errors.New("it is larger than the limit of 32 MB")

// ReadJSON decodes one value from a stream that may never close, and returns
// the start of what it read.
func ReadJSON(stdin *os.File, value any) (head []byte, err error) {
	// A blocked read of stdin cannot be interrupted.
	watchdog := time.AfterFunc(readPatience, func() {
		state.LogError(fmt.Errorf("no whole JSON value on stdin after %v", readPatience))
		os.Exit(0)
	})
	defer watchdog.Stop()
	limited := &io.LimitedReader{R: stdin, N: MaxEvent}
	in := bufio.NewReader(limited)
	_, _ = in.Peek(1) // the decoder meets any error again
	head, _ = in.Peek(in.Buffered())
	head = bytes.Clone(head)
	if bytes.HasPrefix(head, []byte("\ufeff")) {
		_, _ = in.Discard(len("\ufeff"))
	}
	if err = json.NewDecoder(in).Decode(value); err != nil && limited.N == 0 {
		err = errTooLarge
	}
	return head, err
}

// salvage reads the fields that come before the huge one in an event that is
// too large: enough to tell the host and the event.
func salvage(head []byte) payload {
	var p payload
	for end := len(head); end > 0; end = bytes.LastIndexByte(head[:end], ',') {
		if p = (payload{}); json.Unmarshal([]byte(strings.TrimPrefix(string(head[:end]), "\ufeff")+"}"), &p) == nil {
			break
		}
	}
	return p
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
		reply.Deny = mark + "This call cannot be checked: it is larger than the limit of 32 MB. Split it up."
	case c.err != nil:
	case c.event.Kind != Unknown:
		reply, c.err = c.handle(parsers)
	case c.event.Name == "":
		c.err = errors.New("the payload names no event: pass --event")
	case c.host.kind(c.event.Name) == Unknown:
		c.err = errors.New("the hook has no use for this event")
	}
	if reply.Context+reply.Notice+reply.Deny+reply.Ask+reply.Retry == "" && reply.Input == nil {
		return
	}
	encoder := json.NewEncoder(stdout)
	encoder.SetEscapeHTML(false)
	out := c.host.encode(&c.event, reply)
	c.err = errors.Join(c.err, encoder.Encode(&out))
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
