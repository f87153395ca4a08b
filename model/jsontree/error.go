package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"permtui/model/display"
)

// Limits on what Parse reads.
const (
	MaxDepth = 200
	// maxValues bounds the memory of a tree, which is about 200 bytes a value however short the value is.
	maxValues = 500_000
)

// Error is why Parse refused a text.
type Error struct {
	// Offset is the byte at which the problem lies.
	Offset int
	Cause  string
	// OverLimit reports that the text is too deep or has too many values, and may well be valid JSON.
	OverLimit bool
}

func (e *Error) Error() string { return e.Cause }

// check returns an *Error unless text is strict JSON within the limits.
func check(text []byte) error {
	if offset, cause := pastLimit(text); cause != "" {
		return &Error{Offset: offset, Cause: cause, OverLimit: true}
	}
	if !json.Valid(text) {
		offset, cause := syntaxFault(text)
		return &Error{Offset: offset, Cause: cause}
	}
	return nil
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
			depth++
			if depth > MaxDepth {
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
	if !errors.As(json.Unmarshal(text, new(json.RawMessage)), &syntax) ||
		strings.Contains(syntax.Error(), "unexpected end") {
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
