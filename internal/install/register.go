package install

import (
	"bytes"
	"fmt"
	"slices"

	"fulcrum/hooks"
	"fulcrum/internal/jsonc"
)

// A group is the handlers that a hooks file runs for one matcher.
type group struct {
	Matcher string          `json:"matcher,omitempty"`
	Hooks   []hooks.Handler `json:"hooks"`
}

// A settingsEdit changes a JSON file that was parsed from data.
type settingsEdit func(doc *jsonc.Document, data []byte) error

// revise turns the edits of a JSON file into a reviser.
func revise(host *hooks.Host, path string, edits ...settingsEdit) reviser {
	return func(data []byte) ([]byte, error) {
		doc, err := jsonc.Parse(path, data, host.Setup.Comments)
		if err != nil {
			return nil, err
		}
		before := doc.Bytes()
		for _, edit := range edits {
			if err := edit(doc, data); err != nil {
				return nil, fmt.Errorf("%s:%w", path, err)
			}
		}
		if after := doc.Bytes(); !slices.Equal(before, after) {
			return after, nil
		}
		return data, nil
	}
}

// eachSettings calls visit with each JSON file that a host is registered in,
// and the revisers that add our part of it and strip it.
func (j *job) eachSettings(host *hooks.Host, l hooks.Layout, installing bool, visit func(e *edit, add, strip reviser) error) error {
	via := hooks.ViaUser
	if j.Project != "" {
		via = hooks.ViaProject
	}
	for _, path := range slices.Compact([]string{l.Hooks, l.Status}) {
		if path == "" {
			continue
		}
		part := Status
		var add, strip []settingsEdit
		if path == l.Hooks {
			part = Hooks
			add, strip = append(add, j.setHooks(host, shellOf(host).call(j.program), via)), append(strip, j.dropHooks)
		}
		e, err := j.open(part, path)
		if err != nil {
			return err
		}
		if path == l.Status {
			replaced, err := j.record(displaced, e, installing)
			if err != nil {
				return err
			}
			put, drop := j.statuslineEdits(replaced, installing)
			add, strip = append(add, put), append(strip, drop)
		}
		if err := visit(e, revise(host, path, add...), revise(host, path, strip...)); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) register(host *hooks.Host, l hooks.Layout) error {
	if l.Settings != "" && l.Settings != l.Hooks && l.Settings != l.Status { // we leave it alone, but the host will not start
		e, err := j.open(Hooks, l.Settings)
		if err == nil {
			_, err = jsonc.Parse(l.Settings, e.after, host.Setup.Comments)
		}
		if err != nil {
			return err
		}
	}
	return j.eachSettings(host, l, true, j.share)
}

func (j *job) deregister(host *hooks.Host, l hooks.Layout) error {
	return j.eachSettings(host, l, false, func(e *edit, add, strip reviser) error {
		if !bytes.Contains(e.after, []byte(" hook")) && !bytes.Contains(e.after, []byte(" statusline")) {
			return nil // a file with nothing of ours need not even parse
		}
		return j.unshare(e, add, strip)
	})
}

func (j *job) isHook(handler jsonc.Node) bool {
	c, ours := j.readCall(handler.Get("command").Text())
	return ours && c.subcommand == "hook"
}

// setHooks registers each of a host's events once. A handler that is there
// already keeps its place, and a new one goes last: Codex trusts by position.
func (j *job) setHooks(host *hooks.Host, call, via string) settingsEdit {
	return func(doc *jsonc.Document, data []byte) error {
		if host.Setup.Versioned && !doc.Get("version").Exists() {
			doc.Set("version", 1)
		}
		events, err := container(doc.Node, "hooks", struct{}{}, data)
		if err != nil {
			return err
		}
		var placed []jsonc.Node
		for _, event := range host.Events {
			handler := host.Setup.Handler
			handler.Command = shellOf(host).harmless(call + " hook --host " + host.Name + " --event " + event.Name + " --via " + via)
			groups, err := container(events, event.Name, []group{}, data)
			if err != nil {
				return err
			}
			ours := j.findHook(groups, event.Matcher)
			if !ours.Exists() {
				groups.Append(group{event.Matcher, []hooks.Handler{handler}})
				ours = j.findHook(groups, event.Matcher)
			} else if ours.Get("command").Text() != handler.Command {
				ours.Replace(handler)
			}
			placed = append(placed, ours.Get("command"))
		}
		removeHandlers(events, func(handler jsonc.Node) bool {
			return j.isHook(handler) && !slices.Contains(placed, handler.Get("command"))
		})
		return nil
	}
}

// container returns a member of an object, which starts as empty if it is missing.
func container(parent jsonc.Node, name string, empty any, data []byte) (jsonc.Node, error) {
	_, list := empty.([]group)
	switch member := parent.Get(name); {
	case !member.Exists():
		return parent.Set(name, empty), nil
	case list && !member.IsArray():
		return member, fmt.Errorf("%d: %q is not a list", member.Line(data), name)
	case !list && !member.IsObject():
		return member, fmt.Errorf("%d: %q is not an object", member.Line(data), name)
	default:
		return member, nil
	}
}

func (j *job) findHook(groups jsonc.Node, matcher string) jsonc.Node {
	for _, group := range groups.Children() {
		for _, handler := range group.Get("hooks").Children() {
			if group.Get("matcher").Text() == matcher && j.isHook(handler.Node) {
				return handler.Node
			}
		}
	}
	return jsonc.Node{}
}

func (j *job) dropHooks(doc *jsonc.Document, _ []byte) error {
	doc.Remove(func(member jsonc.Child) bool { return member.Name == "hooks" && removeHandlers(member.Node, j.isHook) })
	return nil
}

// removeHandlers also removes the groups and events that it empties, and reports whether that was all of them.
func removeHandlers(events jsonc.Node, match func(jsonc.Node) bool) bool {
	return events.Remove(func(event jsonc.Child) bool {
		return event.Remove(func(group jsonc.Child) bool {
			return match(group.Node) || group.Get("hooks").Remove(func(handler jsonc.Child) bool { return match(handler.Node) })
		})
	})
}

// A Handler is a command that a hooks file runs on an event.
type Handler struct {
	Event, Command string
	// Program is what the command runs, if the command is ours.
	Program string
}

// Handlers lists what a hooks file runs.
func Handlers(host *hooks.Host, path string) ([]Handler, error) {
	j := job{draft: draft{host: host}}
	e, err := j.open(Hooks, path)
	if err != nil {
		return nil, err
	}
	doc, err := jsonc.Parse(path, e.before, host.Setup.Comments)
	if err != nil {
		return nil, err
	}
	var handlers []Handler
	for _, event := range doc.Get("hooks").Children() {
		for _, group := range event.Children() {
			for _, handler := range append(group.Get("hooks").Children(), group) {
				h := Handler{Event: event.Name, Command: handler.Get("command").Text()}
				if c, ours := j.readCall(h.Command); ours {
					h.Program = c.program
				}
				if h.Command != "" {
					handlers = append(handlers, h)
				}
			}
		}
	}
	return handlers, nil
}
