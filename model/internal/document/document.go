// Package document reads JSON, and the front matter of Markdown, into one kind of tree that knows its lines. Hooks and
// MCP servers are declared in both.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
)

// maxNodes bounds a tree, which YAML's aliases could otherwise blow up.
const maxNodes = 200_000

// ErrTooLarge refuses a document that is past the limits on nesting or values.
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
		if parts[i] = child.String(); n.IsObject {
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
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), syntax)
	}
	r := jsonReader{Decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1}
	r.UseNumber()
	return r.value(0)
}

type jsonReader struct {
	*json.Decoder
	text []byte
	// line is that of the byte at offset.
	line, offset, nodes int
}

// next returns a token of text that is known to be valid, and moves line to it.
func (r *jsonReader) next() json.Token {
	token, _ := r.Token()
	end := int(r.InputOffset())
	r.line, r.offset = r.line+bytes.Count(r.text[r.offset:end], []byte("\n")), end
	return token
}

func (r *jsonReader) value(depth int) (*Node, error) {
	if r.nodes++; r.nodes > maxNodes || depth > model.MaxDepth {
		return nil, ErrTooLarge
	}
	token := r.next()
	n := &Node{Line: r.line, IsObject: token == json.Delim('{')}
	if _, opens := token.(json.Delim); !opens {
		if token != nil {
			n.Text = fmt.Sprint(token)
		}
		return n, nil
	}
	for r.More() {
		name := ""
		if n.IsObject {
			name = fmt.Sprint(r.next())
		}
		child, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		child.Name, n.Children = name, append(n.Children, child)
	}
	r.next()
	n.dropOverridden()
	return n, nil
}
