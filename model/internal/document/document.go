// Package document reads JSON, and the front matter of Markdown, into one kind of tree that knows its lines. Hooks and
// MCP servers are declared in both.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/jsontree"
)

// maxNodes bounds a tree, which YAML's aliases could otherwise blow up.
const maxNodes = 200_000

// ErrTooLarge is the error for a document that is past the limits on nesting or values.
var ErrTooLarge = errors.New("it nests deeper, or holds more values, than permtui's limit")

// Node is a value. Its methods take nil for one that is absent.
type Node struct {
	// Name is the key of an object's member.
	Name string
	Line int
	// Text is a string's value, or another scalar as it is written. It is empty for null.
	Text string
	// Children holds an array's elements, or an object's members: of several with one name, the last.
	Children []*Node
	IsObject bool
}

// Find follows a dotted path of keys.
func (n *Node) Find(path string) *Node {
	for key := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(n.All(), func(member *Node) bool { return member.Name == key })
		if i < 0 {
			return nil
		}
		n = n.Children[i]
	}
	return n
}

// All returns the members or elements.
func (n *Node) All() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// String writes the value on a line. Members are sorted, so values that differ only in order or layout read the same.
func (n *Node) String() string {
	if n == nil {
		return ""
	} else if len(n.Children) == 0 {
		return n.Text
	}
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		parts[i] = child.String()
		if n.IsObject {
			parts[i] = child.Name + ": " + parts[i]
		}
	}
	if !n.IsObject {
		return strings.Join(parts, " ")
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ", ") + "}"
}

// dropOverridden keeps the last of an object's members that have one name.
func (n *Node) dropOverridden() {
	last := make(map[string]*Node, len(n.Children))
	for _, member := range n.Children {
		last[member.Name] = member
	}
	n.Children = slices.DeleteFunc(
		n.Children,
		func(member *Node) bool { return n.IsObject && last[member.Name] != member },
	)
}

// JSON reads a file's bytes. An empty file is nil.
func JSON(data []byte) (*Node, error) {
	text, err := model.Decode(data)
	if err != nil || len(bytes.TrimSpace(text)) == 0 {
		return nil, err
	}
	root, err := jsontree.Parse(text)
	if refused, ok := errors.AsType[*jsontree.Error](err); ok {
		if refused.OverLimit {
			return nil, ErrTooLarge
		}
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:refused.Offset], []byte("\n")), err)
	}
	return fromJSON(root), nil
}

func fromJSON(value *jsontree.Node) *Node {
	n := &Node{Name: value.Name(), Line: value.Line(), Text: value.Scalar(), IsObject: value.Kind() == jsontree.Object}
	for _, child := range value.Children() {
		n.Children = append(n.Children, fromJSON(child))
	}
	n.dropOverridden()
	return n
}
