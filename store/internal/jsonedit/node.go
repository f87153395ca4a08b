// Package jsonedit edits JSON text and keeps every byte that an edit does not concern. What it inserts follows the
// text's own style. Like Claude Code, it takes the last of duplicate keys.
package jsonedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// Kind is the type of a JSON value.
type Kind byte

// The kinds. An absent value has kind 0, and the other scalars have kinds of their own.
const (
	Object Kind = '{'
	Array  Kind = '['
	String Kind = '"'
)

// Node is a JSON value with the space around it. A nil *Node is an absent value, and the methods that only read take it.
type Node struct {
	kind   Kind
	parent *Node
	// literal is a scalar as it is written, and text a string's content.
	literal []byte
	text    string
	// name is a member's key. key is that key as it is written, and colon all from there to the value.
	name       string
	key, colon []byte
	// lead is the space before the member or element, and trail the space between it and its comma.
	lead, trail []byte
	children    []*Node
	// tail is the space before a container's closing bracket.
	tail []byte
}

// Parse reads strict JSON. Blank text is an empty object.
func Parse(text []byte) (*Node, error) {
	if len(text) == 0 {
		text = []byte("\n")
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = append([]byte("{}"), text...)
	}
	v, err := hujson.Parse(text)
	if err != nil {
		return nil, err
	}
	if !v.IsStandard() {
		return nil, errors.New("the text has a comment or a trailing comma")
	}
	return convert(&v, nil), nil
}

func convert(v *hujson.Value, parent *Node) *Node {
	n := &Node{kind: Kind(v.Value.Kind()), parent: parent, lead: v.BeforeExtra, trail: v.AfterExtra}
	switch value := v.Value.(type) {
	case hujson.Literal:
		n.literal, n.text = value, content(value)
	case *hujson.Array:
		n.tail, n.children = value.AfterExtra, make([]*Node, len(value.Elements))
		for i := range value.Elements {
			n.children[i] = convert(&value.Elements[i], n)
		}
	case *hujson.Object:
		n.tail, n.children = value.AfterExtra, make([]*Node, len(value.Members))
		for i := range value.Members {
			name := &value.Members[i].Name
			child := convert(&value.Members[i].Value, n)
			child.key = name.Value.(hujson.Literal)
			child.name = content(child.key)
			child.colon = slices.Concat([]byte(name.AfterExtra), []byte(":"), child.lead)
			child.lead = name.BeforeExtra
			n.children[i] = child
		}
	}
	return n
}

func content(literal hujson.Literal) string {
	switch {
	case literal[0] != '"':
		return ""
	case bytes.IndexByte(literal, '\\') < 0 && utf8.Valid(literal):
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}

// Literal makes a value from JSON text that the program wrote. It panics if that is not JSON.
func Literal(text string) *Node {
	n, err := Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return n
}

// Quote makes a string, with no more escapes than JSON needs.
func Quote(text string) *Node {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return Literal(b.String())
}

// Bytes returns the text of the value, with the space around it.
func (n *Node) Bytes() []byte { return n.appendTo(nil) }

func (n *Node) appendTo(b []byte) []byte {
	b = append(append(append(append(b, n.lead...), n.key...), n.colon...), n.literal...)
	if n.isContainer() {
		b = append(b, byte(n.kind))
		for i, child := range n.children {
			if i > 0 {
				b = append(b, ',')
			}
			b = child.appendTo(b)
		}
		closer := byte(']')
		if n.kind == Object {
			closer = '}'
		}
		b = append(append(b, n.tail...), closer)
	}
	return append(b, n.trail...)
}

// Kind returns the value's type.
func (n *Node) Kind() Kind {
	if n == nil {
		return 0
	}
	return n.kind
}

func (n *Node) isContainer() bool { return n.Kind() == Object || n.Kind() == Array }

// Text returns a string's content. It is empty for any other value.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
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

// Find follows a path of keys.
func (n *Node) Find(path ...string) *Node {
	if len(path) == 0 {
		return n
	}
	if n.Kind() == Object {
		for _, child := range slices.Backward(n.children) {
			if child.name == path[0] {
				return child.Find(path[1:]...)
			}
		}
	}
	return nil
}

// Nth returns the element of an array that is the nth string, from 0, with this text, or the last if there are fewer.
func (n *Node) Nth(text string, nth int) *Node {
	var found *Node
	for _, child := range n.Children() {
		if child.text == text && child.kind == String {
			if found, nth = child, nth-1; nth < 0 {
				break
			}
		}
	}
	return found
}
