package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"permtui/model/display"

	"github.com/tailscale/hujson"
)

// The JSON types, as messages name them.
const (
	aBoolean = "true or false"
	aNumber  = "a number"
	aString  = "a string"
	anArray  = "an array"
	anObject = "an object"
)

func kindName(k hujson.Kind) string {
	switch k {
	case 't', 'f':
		return aBoolean
	case '0':
		return aNumber
	case '"':
		return aString
	case '[':
		return anArray
	case '{':
		return anObject
	}
	return "null"
}

func members(v *hujson.Value) []hujson.ObjectMember {
	if v != nil {
		if object, ok := v.Value.(*hujson.Object); ok {
			return object.Members
		}
	}
	return nil
}

func elements(v *hujson.Value) []hujson.Value {
	if v != nil {
		if array, ok := v.Value.(*hujson.Array); ok {
			return array.Elements
		}
	}
	return nil
}

// find follows a path of keys. Like Claude Code, and unlike hujson's Find, it takes the last of duplicate keys.
func find(v *hujson.Value, path ...string) *hujson.Value {
	for _, key := range path {
		all := members(v)
		v = nil
		for i := range all {
			if name, _ := stringOf(&all[i].Name); name == key {
				v = &all[i].Value
			}
		}
	}
	return v
}

func stringOf(v *hujson.Value) (string, bool) {
	if v == nil || v.Value.Kind() != '"' {
		return "", false
	}
	literal := v.Value.(hujson.Literal)
	if bytes.IndexByte(literal, '\\') < 0 && utf8.Valid(literal) {
		return string(literal[1 : len(literal)-1]), true // A third of the time of a long file goes on decoding otherwise.
	}
	return literal.String(), true
}

// textOf returns a string's value, the words of a list with spaces between them, or another literal as it is written.
func textOf(v *hujson.Value) string {
	if text, ok := stringOf(v); ok {
		return text
	}
	if literal, ok := v.Value.(hujson.Literal); ok {
		return string(literal)
	}
	var words []string
	for _, element := range elements(v) {
		words = append(words, textOf(&element))
	}
	return strings.Join(words, " ")
}

// pastLimit finds where text nests too deep or has too many values. The cause is empty if it does neither.
func pastLimit(text []byte) (offset int, cause string) {
	depth, values, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			if depth++; depth > MaxDepth {
				return i, fmt.Sprintf("the nesting is deeper than permtui's limit of %d", MaxDepth)
			}
			values++
		case c == ']' || c == '}':
			depth--
		case c == ',':
			values++
		}
		if values > maxValues {
			return i, "the file has more values than permtui's limit of " + display.Number(maxValues)
		}
	}
	return 0, ""
}

// syntaxFault finds the first mistake in invalid JSON, and names it in the terms of someone who edits by hand.
func syntaxFault(text []byte) (offset int, cause string) {
	var syntax *json.SyntaxError
	if !errors.As(json.Unmarshal(text, new(json.RawMessage)), &syntax) || strings.Contains(syntax.Error(), "unexpected end") {
		return len(bytes.TrimRight(text, " \t\r\n")), "the file ends too early: a closing bracket or quote is missing"
	}
	offset = max(int(syntax.Offset)-1, 0)
	before, rest, message := bytes.TrimRight(text[:offset], " \t\r\n"), text[offset:], syntax.Error()
	afterValue := strings.Contains(message, "after array element") || strings.Contains(message, "after object key:value")
	switch {
	case strings.Contains(message, "in string escape") || strings.Contains(message, "in \\u"):
		return offset, `a backslash starts no JSON escape here; write \\ for a backslash`
	case strings.Contains(message, "in string literal"):
		return offset, "a string holds a line break or control character; its closing quote may be missing"
	case bytes.HasPrefix(rest, []byte("//")) || bytes.HasPrefix(rest, []byte("/*")) || rest[0] == '#':
		return offset, "a comment, which JSON does not allow"
	case (rest[0] == ']' || rest[0] == '}') && bytes.HasSuffix(before, []byte(",")):
		return len(before) - 1, "a trailing comma, which JSON does not allow"
	case afterValue && rest[0] == '"':
		return offset, "a comma is missing before this"
	case strings.Contains(message, "after top-level value"):
		return offset, "there is more text after the closing brace"
	}
	return offset, message
}
