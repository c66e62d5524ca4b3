// Package jsonc edits JSON that people keep, comments and all. What an edit
// does not touch stays byte for byte, and what it adds follows the file's style.
package jsonc

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	json "github.com/goccy/go-json"
	"github.com/tailscale/hujson"

	"fulcrum/internal/files"
)

const (
	space = " \t\r\n"
	// maxNesting keeps the recursive parser far from the end of the stack.
	maxNesting = 1000
)

// A Node is a value in a Document.
type Node struct {
	value *hujson.Value
	style *style
	depth int
}

// A style is how a file is laid out. A file on one line has no indent.
type style struct{ newline, indent string }

// A Document is a file that holds a JSON object.
type Document struct {
	Node
	bom []byte
}

// Parse reads the file at path from data. An empty file is an empty object.
func Parse(path string, data []byte, comments bool) (*Document, error) {
	if err := files.Editable(path, data); err != nil {
		return nil, err
	}
	body := bytes.TrimPrefix(data, []byte("\ufeff"))
	bom, s := data[:len(data)-len(body)], &style{files.Newline(data), "  "}
	if len(bytes.Trim(body, space)) == 0 {
		body = []byte("{}" + s.newline)
	}
	if files.Nesting(string(body)) > maxNesting {
		return nil, fmt.Errorf("%s: nested deeper than the limit of %d", path, maxNesting)
	}
	root, err := hujson.Parse(slices.Clone(body))
	if err != nil {
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column) // the library has no error type
		return nil, fmt.Errorf("%s:%d: not valid JSON at line %d, column %d: %w", path, line, line, column, errors.Unwrap(err))
	}
	if !comments && !root.IsStandard() {
		standard, _ := hujson.Standardize(slices.Clone(body)) // it blanks them out in place
		at := 0
		for body[at] == standard[at] {
			at++
		}
		line := 1 + bytes.Count(body[:at], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: line %d has a comment or a trailing comma, for which the host ignores the whole file", path, line, line)
	}
	object, ok := root.Value.(*hujson.Object)
	if !ok {
		return nil, fmt.Errorf("%s:1: not a JSON object", path)
	}
	if len(object.Members) > 0 {
		before := string(object.Members[0].Name.BeforeExtra)
		if s.indent = before[strings.LastIndex(before, "\n")+1:]; !strings.Contains(before, "\n") || strings.Trim(s.indent, space) != "" {
			s.indent = ""
		}
	}
	return &Document{Node{&root, s, 0}, bom}, nil
}

// Bytes returns the file.
func (d *Document) Bytes() []byte { return slices.Concat(d.bom, d.value.Pack()) }

// Exists reports whether there is a value here, and it is not null.
func (n Node) Exists() bool { return n.value != nil && n.value.Value.Kind() != 'n' }

// IsObject reports whether the value is an object.
func (n Node) IsObject() bool { return n.Exists() && n.value.Value.Kind() == '{' }

// IsArray reports whether the value is an array.
func (n Node) IsArray() bool { return n.Exists() && n.value.Value.Kind() == '[' }

// Text returns the value if it is a string, and "" otherwise.
func (n Node) Text() string {
	if n.Exists() && n.value.Value.Kind() == '"' {
		return n.value.Value.(hujson.Literal).String()
	}
	return ""
}

// Line returns the line on which the value stood in data, the file as it was parsed.
func (n Node) Line(data []byte) int {
	return 1 + bytes.Count(data[:min(n.value.StartOffset, len(data))], []byte("\n"))
}

// Get returns the member of an object. Of two with one name the last counts, as in every host.
func (n Node) Get(name string) Node {
	for _, child := range slices.Backward(n.Children()) {
		if child.Name == name && n.IsObject() {
			return child.Node
		}
	}
	return Node{}
}

// A Child is a member of an object, or an element of an array, which has no name.
type Child struct {
	Name string
	Node
}

// Children returns what is inside an object or array. An edit to it outdates them.
func (n Node) Children() []Child {
	var children []Child
	for _, slot := range n.slots() {
		child := Child{Node: Node{slot.last, n.style, n.depth + 1}}
		if slot.first != slot.last {
			child.Name = slot.first.Value.(hujson.Literal).String()
		}
		children = append(children, child)
	}
	return children
}

// A slot is a member's name and value, or an element twice.
type slot struct{ first, last *hujson.Value }

func (n Node) slots() (slots []slot) {
	switch {
	case n.IsObject():
		members := n.value.Value.(*hujson.Object).Members
		for i := range members {
			slots = append(slots, slot{&members[i].Name, &members[i].Value})
		}
	case n.IsArray():
		elements := n.value.Value.(*hujson.Array).Elements
		for i := range elements {
			slots = append(slots, slot{&elements[i], &elements[i]})
		}
	}
	return slots
}

// closing returns the space and comments before the closing bracket.
func (n Node) closing() *hujson.Extra {
	if object, ok := n.value.Value.(*hujson.Object); ok {
		return &object.AfterExtra
	}
	return &n.value.Value.(*hujson.Array).AfterExtra
}

// breakAt returns the space that starts a line at a depth.
func (s *style) breakAt(depth int) string {
	if s.indent == "" {
		return ""
	}
	return s.newline + strings.Repeat(s.indent, depth)
}

// Replace changes the value to anything that can be JSON.
func (n Node) Replace(value any) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", n.style.indent)
	_ = encoder.Encode(value) // callers pass plain data
	parsed, _ := hujson.Parse(bytes.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte("\n"), []byte(n.style.breakAt(n.depth))))
	n.value.Value = parsed.Value
}

// Set gives an object's member a value, and returns it.
func (n Node) Set(name string, value any) Node {
	member := n.Get(name)
	if member.value == nil {
		object := n.value.Value.(*hujson.Object)
		added := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(name)}}
		if n.style.indent != "" {
			added.Value.BeforeExtra = hujson.Extra(" ")
		}
		object.Members = append(object.Members, added)
		member = n.seatLast()
	}
	member.Replace(value)
	return member
}

// Append adds an element to an array.
func (n Node) Append(value any) {
	array := n.value.Value.(*hujson.Array)
	array.Elements = append(array.Elements, hujson.Value{})
	n.seatLast().Replace(value)
}

// seatLast puts a new child on a line of its own, below any comment that ends its siblings.
func (n Node) seatLast() Node {
	slots, closing := n.slots(), n.closing()
	added, tail := slots[len(slots)-1], string(*closing)
	comments := strings.TrimRight(tail, space)
	*closing = hujson.Extra(tail[len(comments):])
	opening := n.style.breakAt(n.depth + 1)
	if comments != "" && opening == "" {
		opening = n.style.newline
	}
	added.first.BeforeExtra = hujson.Extra(comments + opening)
	if len(slots) == 1 && len(*closing) == 0 {
		*closing = hujson.Extra(n.style.breakAt(n.depth))
	} else if len(slots) > 1 && slots[len(slots)-2].last.AfterExtra != nil {
		added.last.AfterExtra = hujson.Extra{} // a trailing comma
	}
	return Node{added.last, n.style, n.depth + 1}
}

// Remove takes out the children that match, and keeps the comments around them.
// It reports whether that has left nothing inside.
func (n Node) Remove(match func(Child) bool) (emptied bool) {
	for i := 0; i < len(n.slots()); i++ {
		if match(n.Children()[i]) {
			n.removeAt(i)
			i, emptied = i-1, len(n.slots()) == 0 && len(*n.closing()) == 0
		}
	}
	return emptied
}

func (n Node) removeAt(i int) {
	slots, next := n.slots(), n.closing()
	if i+1 < len(slots) {
		next = &slots[i+1].first.BeforeExtra
	}
	kept := slots[i].first.BeforeExtra
	if comments := bytes.TrimRight(kept, space); len(comments) == 0 || bytes.HasPrefix(*next, []byte(n.style.newline)) {
		kept = comments
	}
	*next = slices.Concat(kept, bytes.TrimLeft(slots[i].last.AfterExtra, space), *next)
	if i > 0 && i+1 == len(slots) && slots[i].last.AfterExtra == nil {
		*next, slots[i-1].last.AfterExtra = slices.Concat(slots[i-1].last.AfterExtra, *next), nil
	}
	if len(slots) == 1 && len(bytes.Trim(*next, space)) == 0 {
		*next = nil
	}
	switch parent := n.value.Value.(type) {
	case *hujson.Object:
		parent.Members = slices.Delete(parent.Members, i, i+1)
	case *hujson.Array:
		parent.Elements = slices.Delete(parent.Elements, i, i+1)
	}
}
