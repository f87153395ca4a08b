package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"permtui/model/internal/wordlist"
)

// splice puts text in the place of the bytes from start to end.
type splice struct {
	start, end int
	text       string
}

// Repair mends each mistake that voids the file and has one reading, and touches no other byte. The text must be JSON.
// The result may still be void.
func Repair(text []byte) []byte {
	// A mend can uncover the next mistake, or overlap it.
	const rounds = 8
	for range rounds {
		root, err := hujson.Parse(text)
		if err != nil {
			break
		}
		var mended []byte
		done := 0
		for _, m := range Check(&root).Mistakes {
			if m.Voids && m.mend != nil && m.mend.start >= done {
				mended, done = append(append(mended, text[done:m.mend.start]...), m.mend.text...), m.mend.end
			}
		}
		if done == 0 {
			break
		}
		text = append(mended, text[done:]...)
	}
	return text
}

// mend returns the change that gives a value the shape, if there is just one way to read it.
func (s *shape) mend(at place) *splice {
	v := at.value
	unset := Kind(v) == 'n' || Describe(v) == "false" && s.forms[0].word == "disable"
	if unset {
		return removal(at.object, v)
	}
	var readings []string
	for i := range s.forms {
		text := s.forms[i].reading(v)
		if parsed, err := hujson.Parse([]byte(text)); err == nil && json.Valid([]byte(text)) &&
			!slices.Contains(readings, text) && (Kind(v) == '{' || fits(s, &parsed)) {
			readings = append(readings, text)
		}
	}
	if len(readings) != 1 {
		return nil
	}
	return &splice{v.StartOffset, v.EndOffset, readings[0]}
}

// reading returns the JSON of this form that a value of another stands for, or "".
func (f *form) reading(v *hujson.Value) string {
	written := string(hujson.Value{Value: v.Value}.Pack())
	text, isString := String(v)
	text = strings.TrimSpace(text)
	switch {
	case f.kind == 't' && isString:
		return strings.ToLower(text)
	case f.kind == '0' && isString:
		return text
	case f.word != "" && wordlist.Fold(text) == wordlist.Fold(f.word),
		f.word == "disable" && (written == "true" || wordlist.Has("true disabled", strings.ToLower(text))):
		return strconv.Quote(f.word)
	case f.kind == '[' && isString && text != "" && (len(f.each.forms) == 0 || !strings.Contains(text, ",")) &&
		!strings.HasPrefix(text, "["),
		f.kind == '[' && Kind(v) == '{' && len(f.each.forms) > 0 && f.each.forms[0].kind == '{':
		return "[" + written + "]"
	case f.kind == '{' && Kind(v) == 't' && f.member("enabled") != nil:
		return `{"enabled": ` + written + `}`
	case f.kind == '{' && isString && f.member("command") != nil && f.member("type") != nil:
		return `{"type": "command", "command": ` + written + `}`
	}
	return ""
}

// removal takes a member out of its object, unless that would bring an earlier one of its name into effect.
func removal(object, v *hujson.Value) *splice {
	all := Members(object)
	at := slices.IndexFunc(all, func(m hujson.ObjectMember) bool { return m.Value.StartOffset == v.StartOffset })
	if at < 0 {
		return nil
	}
	name, _ := String(&all[at].Name)
	if Find(&hujson.Value{Value: &hujson.Object{Members: all[:at]}}, name) != nil {
		return nil
	}
	switch {
	case at > 0:
		return &splice{start: all[at-1].Value.EndOffset, end: v.EndOffset}
	case len(all) > 1:
		return &splice{start: all[0].Name.StartOffset, end: all[1].Name.StartOffset}
	}
	return &splice{object.StartOffset, object.EndOffset, "{}"}
}

// mendAbsence adds a required member that can have only one value.
func (m member) mendAbsence(object *hujson.Value) *splice {
	all := Members(object)
	if len(all) == 0 || len(m.shape.forms) != 1 || m.shape.forms[0].word == "" {
		return nil
	}
	gap := all[0].Name.BeforeExtra
	if !bytes.Contains(gap, []byte("\n")) {
		gap = []byte(" ")
	}
	at := all[0].Name.StartOffset
	return &splice{at, at, fmt.Sprintf("%q: %q,%s", m.name, m.shape.forms[0].word, gap)}
}

// mendTag adds the tag of the one form whose other required members the object has.
func mendTag(forms []*form, object *hujson.Value) *splice {
	forms = slices.DeleteFunc(slices.Clone(forms), func(f *form) bool {
		others := f.members[1:]
		return !slices.ContainsFunc(others, func(m member) bool { return m.required }) ||
			slices.ContainsFunc(others, func(m member) bool { return m.required && Find(object, m.name) == nil })
	})
	if len(forms) != 1 {
		return nil
	}
	return forms[0].members[0].mendAbsence(object)
}
