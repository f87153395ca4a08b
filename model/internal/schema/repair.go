package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permtui/model/internal/wordlist"
	"permtui/model/jsontree"
)

// splice puts text in the place of the bytes from start to end.
type splice struct {
	start, end int
	text       string
}

// Repair corrects each mistake that invalidates the file and has only one possible correction, and touches no other
// byte. The text must be JSON. The result may still be invalid.
func Repair(text []byte) []byte {
	// A repair can uncover the next mistake, or overlap it.
	const rounds = 8
	for range rounds {
		root, err := jsontree.Parse(text)
		if err != nil {
			break
		}
		var repaired []byte
		done := 0
		for _, m := range Check(root).Mistakes {
			if m.InvalidatesFile && m.repair != nil && m.repair.start >= done {
				repaired, done = append(append(repaired, text[done:m.repair.start]...), m.repair.text...), m.repair.end
			}
		}
		if done == 0 {
			break
		}
		text = append(repaired, text[done:]...)
	}
	return text
}

// repair returns the change that makes a value fit the shape, if there is only one way to interpret the value.
func (s *shape) repair(at place) *splice {
	v := at.value
	unset := v.IsNull() || v.Describe() == "false" && s.forms[0].word == "disable"
	if unset {
		return removal(at.object, v)
	}
	var readings []string
	for i := range s.forms {
		text := s.forms[i].convert(v)
		if text == "" || slices.Contains(readings, text) {
			continue
		}
		if parsed, err := jsontree.Parse([]byte(text)); err == nil && (v.Kind() == jsontree.Object || fits(s, parsed)) {
			readings = append(readings, text)
		}
	}
	if len(readings) != 1 {
		return nil
	}
	return &splice{v.Start(), v.End(), readings[0]}
}

// convert converts a value that does not fit this form to JSON that does, such as "true" to true. It returns "" if it
// cannot.
func (f *form) convert(v *jsontree.Node) string {
	written, text, isString := v.Written(), strings.TrimSpace(v.Text()), v.Kind() == jsontree.String
	switch {
	case f.kind == jsontree.Bool && isString:
		return strings.ToLower(text)
	case f.kind == jsontree.Number && isString:
		return text
	case f.word != "" && wordlist.Fold(text) == wordlist.Fold(f.word),
		f.word == "disable" && (written == "true" || wordlist.Has("true disabled", strings.ToLower(text))):
		return strconv.Quote(f.word)
	case f.kind == jsontree.Array && isString && text != "" && (len(f.each.forms) == 0 || !strings.Contains(text, ",")) &&
		!strings.HasPrefix(text, "["),
		f.kind == jsontree.Array && v.Kind() == jsontree.Object && len(f.each.forms) > 0 &&
			f.each.forms[0].kind == jsontree.Object:
		return "[" + written + "]"
	case f.kind == jsontree.Object && v.Kind() == jsontree.Bool && f.member("enabled") != nil:
		return `{"enabled": ` + written + `}`
	case f.kind == jsontree.Object && isString && f.member("command") != nil && f.member("type") != nil:
		return `{"type": "command", "command": ` + written + `}`
	}
	return ""
}

// removal takes a member out of its object, unless that would bring an earlier one of its name into effect.
func removal(object, v *jsontree.Node) *splice {
	all := object.Members()
	at := slices.Index(all, v)
	if at < 0 || slices.ContainsFunc(all[:at], func(m *jsontree.Node) bool { return m.Name() == v.Name() }) {
		return nil
	}
	switch {
	case at > 0:
		return &splice{start: all[at-1].End(), end: v.End()}
	case len(all) > 1:
		return &splice{start: all[0].KeyStart(), end: all[1].KeyStart()}
	}
	return &splice{object.Start(), object.End(), "{}"}
}

// addMissing adds a required member that can have only one value.
func (m member) addMissing(object *jsontree.Node) *splice {
	all := object.Members()
	if len(all) == 0 || len(m.shape().forms) != 1 || m.shape().forms[0].word == "" {
		return nil
	}
	gap := all[0].SpaceBefore()
	if !strings.Contains(gap, "\n") {
		gap = " "
	}
	at := all[0].KeyStart()
	return &splice{at, at, fmt.Sprintf("%q: %q,%s", m.name, m.shape().forms[0].word, gap)}
}

// addTag adds the tag of the one form whose other required members the object has.
func addTag(forms []*form, object *jsontree.Node) *splice {
	forms = slices.DeleteFunc(slices.Clone(forms), func(f *form) bool {
		others := f.members[1:]
		return !slices.ContainsFunc(others, func(m member) bool { return m.required }) ||
			slices.ContainsFunc(others, func(m member) bool { return m.required && object.Find(m.name) == nil })
	})
	if len(forms) != 1 {
		return nil
	}
	return forms[0].members[0].addMissing(object)
}
