package jsontree

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// Parse reads strict JSON. Blank text is an empty object. The error is an *Error.
func Parse(text []byte) (*Node, error) {
	if len(text) == 0 {
		text = []byte("\n")
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = append([]byte("{}"), text...)
	}
	if err := check(text); err != nil {
		return nil, err
	}
	r, root := reader{text: string(text), line: 1}, &Node{}
	root.lead = r.space()
	r.value(root)
	root.trail = r.space()
	return root, nil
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

// reader cuts text that is known to be valid JSON into nodes, which share its memory.
type reader struct {
	text string
	// line is that of the byte at the offset at.
	at, line int
}

func (r *reader) space() string {
	start := r.at
	for r.at < len(r.text) && isSpace(r.text[r.at]) {
		if r.text[r.at] == '\n' {
			r.line++
		}
		r.at++
	}
	return r.text[start:r.at]
}

func (r *reader) value(n *Node) {
	n.start, n.line = r.at, r.line
	switch first := r.text[r.at]; first {
	case '{', '[':
		n.kind = Kind(first)
		r.children(n)
	case '"':
		n.kind = String
		n.literal, n.text = r.quoted()
	default:
		n.kind = scalarKind(first)
		for r.at < len(r.text) && strings.IndexByte(" \t\r\n,]}", r.text[r.at]) < 0 {
			r.at++
		}
		n.literal = r.text[n.start:r.at]
	}
	n.end = r.at
}

func scalarKind(first byte) Kind {
	switch first {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	}
	return Number
}

func (r *reader) children(n *Node) {
	closes := func() bool { return r.text[r.at] == ']' || r.text[r.at] == '}' }
	r.at++
	space := r.space()
	for !closes() {
		child := &Node{parent: n, lead: space}
		if n.kind == Object {
			r.key(child)
		}
		r.value(child)
		n.children = append(n.children, child)
		space = r.space()
		if !closes() {
			r.at++
			child.trail, space = space, r.space()
		}
	}
	n.tail = space
	r.at++
}

func (r *reader) key(member *Node) {
	member.key, member.name = r.quoted()
	start := r.at
	r.space()
	r.at++
	r.space()
	member.colon = r.text[start:r.at]
}

// quoted reads a string, and returns it as it is written and decoded.
func (r *reader) quoted() (literal, text string) {
	start, escaped := r.at, false
	for r.at++; r.text[r.at] != '"'; r.at++ {
		if r.text[r.at] == '\\' {
			escaped = true
			r.at++
		}
	}
	r.at++
	literal = r.text[start:r.at]
	if !escaped && utf8.ValidString(literal) {
		return literal, literal[1 : len(literal)-1]
	}
	var decoded string
	_ = json.Unmarshal([]byte(literal), &decoded) // The text is valid.
	return literal, decoded
}
