package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permtui/model/internal/schema"
	"permtui/model/jsontree"
)

// The functions below read a valid file. For most keys, only a managed file can be valid and still hold a bad value.

func (p *parser) readKey(root *jsontree.Node, k Key) {
	for _, path := range k.Paths() {
		v := root.Find(path...)
		if k.row().kind == valueMembers {
			p.readMembers(v, k)
			continue
		}
		text, valid := k.read(v)
		if section := badSection(root, path); section != nil && !k.row().ownValueOnly {
			v, text = section, k.row().ifInvalid
		} else if !valid && p.file.Scope == Managed {
			text = k.readInvalid(v)
		}
		// Claude Code falls back to default mode, since a looser one may rely on the rules that it dropped.
		if k == DefaultMode && slices.Contains(p.file.Withheld, Allow) && text != "" &&
			text != string(ModePlan) && text != string(ModeDontAsk) {
			text = string(ModeDefault)
		}
		if text != "" || valid {
			p.file.Values = append(p.file.Values, Value{Origin: p.origin(v), Key: k, Text: text})
		}
	}
}

// read returns the text of a key's value, and whether the value has the key's shape. It reports false for an absent
// value.
func (k Key) read(v *jsontree.Node) (text string, valid bool) {
	switch kind := v.Kind(); k.row().kind {
	case valueBool:
		valid = kind == jsontree.Bool
	case valuePresent:
		if kind == jsontree.Object {
			return textTrue, true
		}
	case valueSurfaces:
		valid = kind == jsontree.Bool || kind == jsontree.Array
	default:
		valid = kind == jsontree.String && schema.Fits(k.Paths()[0], v)
	}
	if !valid {
		return "", false
	}
	return textOf(v), true
}

// readInvalid returns what a bad value in a managed file is read as, which is empty for an absent key.
func (k Key) readInvalid(v *jsontree.Node) string {
	if v.IsNull() {
		return ""
	}
	switch text := textOf(v); {
	case k.IsBool() && !k.row().literal && v.Kind() == jsontree.String && k.accepts(text):
		return text
	case k.row().kind == valueDisable && text == textFalse:
		return ""
	}
	return k.row().ifInvalid
}

// badSection returns the first value along the path that should be an object and is not, or nil.
func badSection(root *jsontree.Node, path []string) *jsontree.Node {
	for depth := 1; depth < len(path); depth++ {
		if v := root.Find(path[:depth]...); v.Kind() != jsontree.Object && !v.IsNull() {
			return v
		}
	}
	return nil
}

func (p *parser) readMembers(object *jsontree.Node, k Key) {
	for name, m := range object.Effective() {
		if k == Env || schema.Fits([]string{string(k), name}, m) {
			p.file.Values = append(p.file.Values, Value{Origin: p.origin(m), Key: k, Name: name, Text: textOf(m)})
		}
	}
}

func (p *parser) readList(root *jsontree.Node, l List) {
	v := root.Find(l.Path()...)
	elements, start := v.Elements(), len(p.file.Entries)
	seen := make(map[string]int, len(elements))
	p.file.Entries = slices.Grow(p.file.Entries, len(elements))
	for _, element := range elements {
		if element.Kind() == jsontree.String {
			text := element.Text()
			p.file.Entries = append(p.file.Entries, Entry{Origin: p.origin(element), List: l, Text: text, Nth: seen[text]})
			seen[text]++
		} else if l.IsRule() && len(p.file.Skipped) < maxFaults {
			fault := p.fault(element.Start(), "An entry of %s must be a string, not %s", l.row().path,
				element.Describe())
			fault.List, fault.InEntry, fault.Effect = l, true, "Claude Code skips the entry."
			p.file.Skipped = append(p.file.Skipped, *fault)
		}
	}
	if p.file.Scope != Managed || l.row().guards == nil || v.IsNull() {
		return
	}
	// A list of rules is broken only if none of them is left.
	read := p.file.Entries[start:]
	broken := len(read) < len(elements)
	if l.IsRule() {
		broken = len(elements) > 0 && !slices.ContainsFunc(read, func(e Entry) bool { return CheckText(l, e.Text) == nil })
	}
	if broken || v.Kind() != jsontree.Array {
		p.file.Withheld = append(p.file.Withheld, l.row().guards...)
	}
}

// noteSkipped records the bad values that do not make the whole file invalid, and what Claude Code does with each.
func (p *parser) noteSkipped(mistakes []schema.Mistake) {
	for _, m := range mistakes {
		fault := p.mistake(m)
		fault.Effect = "Claude Code skips the value, and reads the rest of the file."
		for _, v := range p.file.Values {
			for _, path := range v.Key.Paths() {
				switch dotted := strings.Join(path, "."); {
				case dotted == m.Path && v.Name == "":
					fault.Effect = fmt.Sprintf("Claude Code reads it as %s.", v.Text)
				case strings.HasPrefix(dotted, m.Path+"."):
					fault.Effect = "Claude Code takes the strictest value for each switch under it."
				}
			}
		}
		if guards := fault.List.row().guards; guards != nil && slices.Contains(p.file.Withheld, guards[0]) {
			fault.Effect = fmt.Sprintf("Claude Code skips the value, and withholds the file's %ss too.", guards[0].Noun())
		}
		p.file.Skipped = append(p.file.Skipped, fault)
	}
}

// readHooks keeps the handlers that Claude Code does: it drops a malformed one, and those of an unknown event.
func (p *parser) readHooks(hooks *jsontree.Node) {
	for name, event := range hooks.Effective() {
		if !schema.IsEvent(name) {
			p.noteUnknownEvent(name, event)
			continue
		}
		for _, group := range event.Elements() {
			v := group.Find("matcher")
			for _, handler := range group.Find("hooks").Elements() {
				if (v == nil || v.Kind() == jsontree.String) && schema.IsHandler(handler) {
					p.readHandler(handler, Hook{Origin: p.origin(handler), Event: name, Matcher: v.Text()})
				}
			}
		}
	}
}

func (p *parser) readHandler(handler *jsontree.Node, h Hook) {
	h.Command, h.If = handler.Find("command").Text(), handler.Find("if").Text()
	h.Async = handler.Find("async").Scalar() == textTrue || handler.Find("asyncRewake").Scalar() == textTrue
	if v := handler.Find("timeout"); v != nil {
		h.Timeout, _ = strconv.ParseFloat(v.Written(), 64) // The schema has checked that it is a number.
	}
	for _, arg := range handler.Find("args").Elements() {
		h.Args = append(h.Args, arg.Text())
	}
	p.file.Hooks = append(p.file.Hooks, h)
}

// textOf returns a string's value, the words of a list with spaces between them, or another literal as it is written.
func textOf(v *jsontree.Node) string {
	switch v.Kind() {
	case jsontree.String:
		return v.Text()
	case jsontree.Null, jsontree.Bool, jsontree.Number:
		return v.Written()
	}
	var words []string
	for _, element := range v.Elements() {
		words = append(words, textOf(element))
	}
	return strings.Join(words, " ")
}
