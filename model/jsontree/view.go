package jsontree

import (
	"slices"
	"strings"
)

// All returns a new slice of an array's elements, or the members of an object that count. It is nil for any other
// value.
func (n *Node) All() []*Node {
	if n.Kind() != Object {
		return slices.Clone(n.Elements())
	}
	var members []*Node
	for _, member := range n.Effective() {
		members = append(members, member)
	}
	return members
}

// String writes the value on one line for people, without quotes. Members are sorted, so values that differ only in
// order or layout give the same text. It is empty for null, an empty container or an absent value.
func (n *Node) String() string {
	children := n.All()
	if len(children) == 0 {
		return n.Scalar()
	}
	parts := make([]string, len(children))
	for i, child := range children {
		parts[i] = child.String()
		if n.kind == Object {
			parts[i] = child.name + ": " + parts[i]
		}
	}
	if n.kind == Array {
		return strings.Join(parts, " ")
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ", ") + "}"
}

// The functions below build a tree from another format, such as YAML. It has no JSON text, so it can only be read.

// NewString makes a string that stands on a line.
func NewString(text string, line int) *Node { return &Node{kind: String, text: text, line: line} }

// NewContainer makes an array or an object that starts on a line.
func NewContainer(kind Kind, line int, children ...*Node) *Node {
	return &Node{kind: kind, line: line, children: children}
}

// Named gives a value the key that it will have in an object, and returns it.
func (n *Node) Named(name string) *Node {
	n.name = name
	return n
}
