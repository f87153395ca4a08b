// Package jsontree is the JSON tree of a settings file, for reading, checking and editing it. It knows where each value
// stands in the text, and an edit keeps every byte that it does not concern. What it inserts follows the text's own
// style. Like Claude Code, it takes the last of duplicate keys.
package jsontree

import (
	"iter"
	"slices"
)

// Kind is the type of a JSON value.
type Kind byte

// The kinds. An absent value has kind 0.
const (
	Null   Kind = 'n'
	Bool   Kind = 't'
	Number Kind = '0'
	String Kind = '"'
	Array  Kind = '['
	Object Kind = '{'
)

// String names the kind as messages do: "an array".
func (k Kind) String() string {
	switch k {
	case Bool:
		return "true or false"
	case Number:
		return "a number"
	case String:
		return "a string"
	case Array:
		return "an array"
	case Object:
		return "an object"
	}
	return "null"
}

// Node is a JSON value with the space around it, and with its key if it is a member of an object. A nil *Node is an
// absent value, which Kind, IsNull, Text, Scalar, String, Find, Nth and the methods that list children accept.
type Node struct {
	kind   Kind
	parent *Node
	// start and end are the value's byte offsets in the parsed text, and line is start's. Edits do not update them.
	start, end, line int
	// literal is a scalar as it is written, and text a string's content.
	literal, text string
	// name is a member's key. key is that key as it is written, and colon all from there to the value.
	name, key, colon string
	// lead is the space before the member or element, and trail the space between it and its comma.
	lead, trail string
	children    []*Node
	// tail is the space before a container's closing bracket.
	tail string
}

// Bytes returns the text of the value, with its key and the space around it.
func (n *Node) Bytes() []byte { return n.appendTo(nil) }

// Written returns the text of the value alone.
func (n *Node) Written() string { return string(n.appendValue(nil)) }

func (n *Node) appendTo(b []byte) []byte {
	b = append(append(append(b, n.lead...), n.key...), n.colon...)
	return append(n.appendValue(b), n.trail...)
}

func (n *Node) appendValue(b []byte) []byte {
	if !n.isContainer() {
		return append(b, n.literal...)
	}
	b = append(b, byte(n.kind))
	for i, child := range n.children {
		if i > 0 {
			b = append(b, ',')
		}
		b = child.appendTo(b)
	}
	b = append(b, n.tail...)
	if n.kind == Object {
		return append(b, '}')
	}
	return append(b, ']')
}

// Describe quotes a short scalar as it is written, and names the kind of any other value.
func (n *Node) Describe() string {
	const longestQuoted = 24
	if !n.isContainer() && len(n.literal) <= longestQuoted {
		return n.literal
	}
	return n.kind.String()
}

// Line returns the line of the parsed text that the value starts on, from 1.
func (n *Node) Line() int { return n.line }

// Start returns the offset of the value's first byte in the parsed text.
func (n *Node) Start() int { return n.start }

// End returns the offset after the value's last byte in the parsed text.
func (n *Node) End() int { return n.end }

// KeyStart returns the offset of a member's key in the parsed text.
func (n *Node) KeyStart() int { return n.start - len(n.colon) - len(n.key) }

// SpaceBefore returns the space before a member's key, or before an element.
func (n *Node) SpaceBefore() string { return n.lead }

// Kind returns the value's type.
func (n *Node) Kind() Kind {
	if n == nil {
		return 0
	}
	return n.kind
}

// IsNull reports whether the value is null or absent.
func (n *Node) IsNull() bool { return n == nil || n.kind == Null }

func (n *Node) isContainer() bool { return n.Kind() == Object || n.Kind() == Array }

// Text returns a string's content. It is empty for any other value.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Scalar returns a string's content, or a number or a boolean as it is written. It is empty for any other value.
func (n *Node) Scalar() string {
	if n.Kind() == Number || n.Kind() == Bool {
		return n.literal
	}
	return n.Text()
}

// Name returns a member's key.
func (n *Node) Name() string { return n.name }

// Children returns an object's members or an array's elements. The slice is valid until the next edit of n.
func (n *Node) Children() []*Node {
	if n == nil {
		return nil
	}
	return n.children
}

// Elements returns an array's elements. It is nil for any other value.
func (n *Node) Elements() []*Node {
	if n.Kind() != Array {
		return nil
	}
	return n.children
}

// Members returns an object's members, repeated ones too. It is nil for any other value.
func (n *Node) Members() []*Node {
	if n.Kind() != Object {
		return nil
	}
	return n.children
}

// Effective yields the members of an object that count, with their keys: of duplicates, only the last.
func (n *Node) Effective() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		last := n.members()
		for _, member := range n.Members() {
			if last[member.name] == member && !yield(member.name, member) {
				return
			}
		}
	}
}

// members returns the members that count, by key.
func (n *Node) members() map[string]*Node {
	members := make(map[string]*Node, len(n.Members()))
	for _, member := range n.Members() {
		members[member.name] = member
	}
	return members
}

// Find follows a path of keys.
func (n *Node) Find(path ...string) *Node {
	if len(path) == 0 {
		return n
	}
	for _, member := range slices.Backward(n.Members()) {
		if member.name == path[0] {
			return member.Find(path[1:]...)
		}
	}
	return nil
}

// Nth returns the element of an array that is the nth string, from 0, with this text, or the last if there are fewer.
func (n *Node) Nth(text string, nth int) *Node {
	var found *Node
	for _, child := range n.Children() {
		if child.text != text || child.kind != String {
			continue
		}
		if nth == 0 {
			return child
		}
		found, nth = child, nth-1
	}
	return found
}
