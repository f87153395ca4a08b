package schema

import (
	"bytes"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// Kind returns a value's JSON type, with 't' for both booleans. An absent value is null.
func Kind(v *hujson.Value) hujson.Kind {
	if v == nil {
		return 'n'
	} else if kind := v.Value.Kind(); kind != 'f' {
		return kind
	}
	return 't'
}

// KindName names a JSON type, as messages do.
func KindName(k hujson.Kind) string {
	switch k {
	case 't':
		return "true or false"
	case '0':
		return "a number"
	case '"':
		return "a string"
	case '[':
		return "an array"
	case '{':
		return "an object"
	}
	return "null"
}

// Describe quotes a short value as it is written, and names the type of any other.
func Describe(v *hujson.Value) string {
	const longestQuoted = 24
	if literal, ok := v.Value.(hujson.Literal); ok && len(literal) <= longestQuoted {
		return string(literal)
	}
	return KindName(Kind(v))
}

// Members returns an object's members, repeated ones too. It is nil for any other value.
func Members(v *hujson.Value) []hujson.ObjectMember {
	if Kind(v) == '{' {
		return v.Value.(*hujson.Object).Members
	}
	return nil
}

// Last yields the name and member of each key of an object. Like Claude Code, it takes the last of duplicate keys.
func Last(v *hujson.Value) func(yield func(string, *hujson.ObjectMember) bool) {
	return func(yield func(string, *hujson.ObjectMember) bool) {
		all := Members(v)
		names, last := make([]string, len(all)), make(map[string]int, len(all))
		for i := range all {
			names[i], _ = String(&all[i].Name)
			last[names[i]] = i
		}
		for i, name := range names {
			if last[name] == i && !yield(name, &all[i]) {
				return
			}
		}
	}
}

// Elements returns an array's elements. It is nil for any other value.
func Elements(v *hujson.Value) []hujson.Value {
	if Kind(v) == '[' {
		return v.Value.(*hujson.Array).Elements
	}
	return nil
}

// Find follows a path of keys. Like Claude Code, and unlike hujson's Find, it takes the last of duplicate keys.
func Find(v *hujson.Value, path ...string) *hujson.Value {
	for _, key := range path {
		all := Members(v)
		v = nil
		for i := range all {
			if name, _ := String(&all[i].Name); name == key {
				v = &all[i].Value
			}
		}
	}
	return v
}

// String returns a string's content, and whether the value is one.
func String(v *hujson.Value) (string, bool) {
	if Kind(v) != '"' {
		return "", false
	}
	literal := v.Value.(hujson.Literal)
	if bytes.IndexByte(literal, '\\') < 0 && utf8.Valid(literal) {
		return string(literal[1 : len(literal)-1]), true // A third of the time of a long file goes on decoding otherwise.
	}
	return literal.String(), true
}
