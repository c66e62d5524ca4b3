//go:build hosts

package hosttest

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// terminal says how a host's interactive mode starts and looks.
// What is on the screen is given as regular expressions.
type terminal struct {
	flags     []string
	ready     string // On the screen once the host takes input.
	busy      string // On the screen during a turn.
	planning  string // On the screen once plan mode is on.
	approve   string // The choice that accepts a plan.
	compact   string // The command.
	compacted string // On the screen after it.
}

// Terminal is a host's interactive mode, running under tmux.
type Terminal struct {
	s      *Sandbox
	socket string
}

// Open starts the host in a terminal and waits until it takes input.
func (s *Sandbox) Open(flags ...string) *Terminal {
	s.t.Helper()
	term := s.Launch(flags...)
	term.Idle()
	return term
}

// Launch is [Sandbox.Open] without the wait, for a host that will ask a question first.
func (s *Sandbox) Launch(flags ...string) *Terminal {
	s.t.Helper()
	term := &Terminal{s: s, socket: time.Now().Format("150405.000000")}
	term.tmux(slices.Concat(
		[]string{"-f", "/dev/null", "set", "-g", "remain-on-exit", "on", ";", "new-session", "-d", "-x", "120", "-y", "50", "env", s.Host.Name},
		s.Host.terminal.flags, s.Flags, flags)...)
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.t.Logf("the screen:\n%s", term.Screen())
		}
		term.tmux("kill-server")
	})
	return term
}

// Screen returns the text on the screen.
func (t *Terminal) Screen() string {
	t.s.t.Helper()
	return strings.TrimRight(t.tmux("capture-pane", "-p"), "\n")
}

// Press sends keys by their tmux names, such as Enter, Down and Escape.
func (t *Terminal) Press(keys ...string) {
	t.s.t.Helper()
	for _, key := range keys {
		time.Sleep(keyGap)
		t.tmux("send-keys", key)
	}
}

// keyGap is a human pause. Hosts take keys that come faster for a paste, where Enter sends nothing.
const keyGap = 300 * time.Millisecond

// Type types a short line and sends it.
func (t *Terminal) Type(line string) {
	t.s.t.Helper()
	before := t.Screen()
	// In one burst, Gemini takes a "?" for the shortcut that it is on an empty line.
	first, size := utf8.DecodeRuneInString(line)
	t.tmux("send-keys", "-l", "--", string(first))
	t.until("the first key", func() bool { return t.Screen() != before })
	time.Sleep(keyGap)
	t.tmux("send-keys", "-l", "--", line[size:])
	t.until("the typed line", func() bool { return strings.Contains(t.Screen(), line) })
	t.Press("Enter")
}

// Prompt types a prompt, waits for the end of its turn and returns the main agent's last request.
func (t *Terminal) Prompt(prompt string) *Request {
	t.s.t.Helper()
	return t.Turn(func() { t.Type(prompt) })
}

// Turn does something that sets the model to work, and then waits as [Terminal.Prompt] does.
func (t *Terminal) Turn(start func()) *Request {
	t.s.t.Helper()
	before := len(t.s.Requests().Main())
	start()
	t.until("the model's last word", func() bool {
		if len(t.s.Requests().Main()) == before {
			return false
		}
		answer := t.s.Last().answer
		return answer.tool == "" && strings.Contains(t.Screen(), answer.text)
	})
	t.Idle()
	return t.s.Last()
}

// Choose picks an item of a numbered menu by the start of its label.
func (t *Terminal) Choose(label string) {
	t.s.t.Helper()
	number := t.Await(`\d\.\s+` + label)[0]
	t.Press(append(slices.Repeat([]string{"Down"}, int(number-'1')), "Enter")...)
}

// planPrompt is what [Terminal.Plan] types.
const planPrompt = "here we go"

// Plan enters plan mode, has the model propose plan, and waits for the host to ask about it.
func (t *Terminal) Plan(plan string) {
	t.s.t.Helper()
	t.s.On(planPrompt, Propose(plan))
	t.Type("/plan")
	t.Await(t.s.Host.terminal.planning)
	t.Idle()
	t.Type(planPrompt)
	t.Await(t.s.Host.terminal.approve)
	t.s.On(planPrompt) // Compaction may keep the prompt and drop the replies.
}

// Approve accepts the plan on the screen and waits for the end of the turn.
func (t *Terminal) Approve() *Request {
	t.s.t.Helper()
	return t.Turn(func() { t.Choose(t.s.Host.terminal.approve) })
}

// Reject dismisses the plan on the screen.
func (t *Terminal) Reject() {
	t.s.t.Helper()
	t.Press("Escape")
	approve := regexp.MustCompile(t.s.Host.terminal.approve)
	t.until("the question to go", func() bool { return !approve.MatchString(t.Screen()) })
	t.Idle()
}

// Compact has the host replace the conversation with a summary.
func (t *Terminal) Compact() {
	t.s.t.Helper()
	t.Type(t.s.Host.terminal.compact)
	t.Await(t.s.Host.terminal.compacted)
	t.Idle()
}

// Clear starts a new conversation, and waits until text from the old one has left the screen.
func (t *Terminal) Clear(text string) {
	t.s.t.Helper()
	t.Await(regexp.QuoteMeta(text))
	t.Type("/clear")
	t.until("a clear screen", func() bool { return !strings.Contains(t.Screen(), text) })
	t.Idle()
}

// Quit leaves the host, which saves the conversation.
func (t *Terminal) Quit() {
	t.s.t.Helper()
	t.Type("/exit")
	t.until("the host to exit", func() bool { return t.tmux("display", "-p", "#{pane_dead}") == "1\n" })
}

// Await waits until the screen matches a regular expression, and returns the match.
func (t *Terminal) Await(pattern string) (match string) {
	t.s.t.Helper()
	re := regexp.MustCompile(pattern)
	t.until(pattern, func() bool {
		match = re.FindString(t.Screen())
		return match != ""
	})
	return match
}

// Idle waits until the host takes input.
func (t *Terminal) Idle() {
	t.s.t.Helper()
	ready, busy := regexp.MustCompile(t.s.Host.terminal.ready), regexp.MustCompile(t.s.Host.terminal.busy)
	t.until("an idle host", func() bool {
		screen := t.Screen()
		return ready.MatchString(screen) && !busy.MatchString(screen)
	})
}

func (t *Terminal) until(what string, done func() bool) {
	t.s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.s.t.Fatalf("waited in vain for %s", what)
		}
	}
}

// tmux talks to this terminal's own server, whose socket is inside the sandbox.
func (t *Terminal) tmux(args ...string) string {
	t.s.t.Helper()
	return t.s.Run("tmux", append([]string{"-S", t.s.Path("~/../tmp/" + t.socket)}, args...)...)
}
