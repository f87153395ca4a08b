package jsontree

import (
	"fmt"
	"slices"
	"strings"
)

// Ensure returns the container of this kind at a path of keys, and makes what is missing of the path.
// It fails if something of another kind is in the way.
func (n *Node) Ensure(kind Kind, path ...string) (*Node, error) {
	for i, name := range path {
		want := Object
		if i == len(path)-1 {
			want = kind
		}
		next := n.Find(name)
		if next == nil {
			next = n.insert(len(n.children), name, &Node{kind: want})
		}
		if next.kind != want {
			return nil, fmt.Errorf("%s must be %s", strings.Join(path[:i+1], "."), want)
		}
		n = next
	}
	return n, nil
}

// Insert puts a copy of value in an array, at an index up to its length, and returns the copy. It only inserts bytes.
func (n *Node) Insert(index int, value *Node) *Node { return n.insert(index, "", value) }

// Append puts a copy of value at the end of an array, and returns the copy.
func (n *Node) Append(value *Node) *Node { return n.Insert(len(n.children), value) }

// Set gives an object's key a copy of value. A new key goes last.
func (n *Node) Set(name string, value *Node) {
	if old := n.Find(name); old != nil {
		old.Replace(value)
	} else {
		n.insert(len(n.children), name, value)
	}
}

// Replace puts a copy of value in n's place. An equal value leaves n as it is written.
func (n *Node) Replace(value *Node) {
	if !Equal(n, value) {
		n.fill(value)
	}
}

func (n *Node) fill(value *Node) {
	n.kind, n.literal, n.text, n.children, n.tail = value.kind, value.literal, value.text, nil, ""
	for i, child := range value.children {
		n.insert(i, child.name, child)
	}
}

func (n *Node) insert(index int, name string, value *Node) *Node {
	child := &Node{parent: n, name: name}
	if n.kind == Object {
		child.key, child.colon = Quote(name).literal, n.colonStyle()
	}
	last := len(n.children) - 1
	switch {
	case last < 0:
		child.lead, n.tail = n.firstSpace()
	case index == 0:
		child.trail = n.spaceBeforeComma()
		child.lead, n.children[0].lead = n.children[0].lead, n.spaceAfterComma()
	case index > last:
		child.lead, n.children[last].trail = n.spaceAfterComma(), n.spaceBeforeComma()
	default:
		child.lead, child.trail = n.spaceAfterComma(), n.spaceBeforeComma()
	}
	n.children = slices.Insert(n.children, index, child)
	child.fill(value)
	return child
}

// Remove takes a member or an element out, with its comma and its space. It undoes Insert to the byte, except that a
// container that becomes empty loses the space inside it.
func (n *Node) Remove() {
	parent := n.parent
	index := slices.Index(parent.children, n)
	parent.children = slices.Delete(parent.children, index, index+1)
	switch rest := parent.children; {
	case len(rest) == 0:
		parent.tail = ""
	case index == len(rest):
		rest[index-1].trail = ""
	case index == 0 || lineBreaks(n.lead) > lineBreaks(rest[index].lead):
		// The next one now opens the container, the line or the paragraph.
		rest[index].lead = n.lead
	}
}

// Delete removes an object's key. It removes every duplicate too, or an earlier one would come into effect.
func (n *Node) Delete(name string) {
	for member := n.Find(name); member != nil; member = n.Find(name) {
		member.Remove()
	}
}

// Prune removes a member that is an empty container, unless it hides an earlier one of its name.
func (n *Node) Prune() {
	if !n.isContainer() || len(n.children) > 0 || n.parent == nil {
		return
	}
	if !slices.ContainsFunc(n.parent.children, func(other *Node) bool { return other != n && other.name == n.name }) {
		n.Remove()
	}
}
