package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"permtui/model/internal/schema"
)

// What follows reads a file that is not void. Only a managed one can still hold a bad value of most keys.

func (p *parser) readKey(root *hujson.Value, k Key) {
	for _, path := range k.Paths() {
		v := schema.Find(root, path...)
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
		// Any mode that the file sets could rest on the rules that are lost.
		if k == DefaultMode && slices.Contains(p.file.Withheld, Allow) && text != "" &&
			text != string(ModePlan) && text != string(ModeDontAsk) {
			text = string(ModeDefault)
		}
		if text != "" || valid {
			p.file.Values = append(p.file.Values, Value{Origin: p.origin(v), Key: k, Text: text})
		}
	}
}

// read returns the text of a key's value, and whether the value has the key's shape. An absent one has not.
func (k Key) read(v *hujson.Value) (text string, valid bool) {
	switch kind := schema.Kind(v); k.row().kind {
	case valueBool:
		valid = kind == 't'
	case valuePresent:
		if kind == '{' {
			return textTrue, true
		}
	case valueSurfaces:
		valid = kind == 't' || kind == '['
	default:
		valid = kind == '"' && schema.Fits(k.Paths()[0], v)
	}
	if !valid {
		return "", false
	}
	return textOf(v), true
}

// readInvalid returns what a bad value in a managed file is read as, which is empty for an absent key.
func (k Key) readInvalid(v *hujson.Value) string {
	if schema.Kind(v) == 'n' {
		return ""
	}
	switch text := textOf(v); {
	case k.IsBool() && !k.row().literal && schema.Kind(v) == '"' && k.accepts(text):
		return text
	case k.row().kind == valueDisable && text == textFalse:
		return ""
	}
	return k.row().ifInvalid
}

// badSection returns the value that stands where an object should lead to the path's last key, or nil.
func badSection(root *hujson.Value, path []string) *hujson.Value {
	for depth := 1; depth < len(path); depth++ {
		if v := schema.Find(root, path[:depth]...); schema.Kind(v) != '{' && schema.Kind(v) != 'n' {
			return v
		}
	}
	return nil
}

func (p *parser) readMembers(object *hujson.Value, k Key) {
	for name, m := range schema.Last(object) {
		if k == Env || schema.Fits([]string{string(k), name}, &m.Value) {
			p.file.Values = append(p.file.Values, Value{Origin: p.origin(&m.Value), Key: k, Name: name, Text: textOf(&m.Value)})
		}
	}
}

func (p *parser) readList(root *hujson.Value, l List) {
	v := schema.Find(root, l.Path()...)
	elements, start := schema.Elements(v), len(p.file.Entries)
	seen := make(map[string]int, len(elements))
	for i := range elements {
		if text, ok := schema.String(&elements[i]); ok {
			p.file.Entries = append(p.file.Entries, Entry{Origin: p.origin(&elements[i]), List: l, Text: text, Nth: seen[text]})
			seen[text]++
		} else if l.IsRule() && len(p.file.Skipped) < maxFaults {
			fault := p.fault(elements[i].StartOffset, "An entry of %s must be a string, not %s", l.row().path,
				schema.Describe(&elements[i]))
			fault.List, fault.Effect = l, "Claude Code skips the entry."
			p.file.Skipped = append(p.file.Skipped, *fault)
		}
	}
	if p.file.Scope != Managed || l.row().guards == nil || schema.Kind(v) == 'n' {
		return
	}
	// A list of rules is broken only if none of them is left.
	read := p.file.Entries[start:]
	broken := len(read) < len(elements)
	if l.IsRule() {
		broken = len(elements) > 0 && !slices.ContainsFunc(read, func(e Entry) bool { return CheckText(l, e.Text) == nil })
	}
	if broken || schema.Kind(v) != '[' {
		p.file.Withheld = append(p.file.Withheld, l.row().guards...)
	}
}

// noteSkipped records the bad values that leave the file in effect, with what becomes of each.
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
func (p *parser) readHooks(hooks *hujson.Value) {
	for name, event := range schema.Last(hooks) {
		for _, group := range schema.Elements(&event.Value) {
			v := schema.Find(&group, "matcher")
			matcher, isString := schema.String(v)
			for _, handler := range schema.Elements(schema.Find(&group, "hooks")) {
				if (isString || v == nil) && schema.IsEvent(name) && schema.IsHandler(&handler) {
					p.readHandler(&handler, Hook{Origin: p.origin(&handler), Event: name, Matcher: matcher})
				}
			}
		}
	}
}

func (p *parser) readHandler(handler *hujson.Value, h Hook) {
	h.Command, _ = schema.String(schema.Find(handler, "command"))
	if v := schema.Find(handler, "timeout"); v != nil {
		h.Timeout = v.Value.(hujson.Literal).Float()
	}
	for _, arg := range schema.Elements(schema.Find(handler, "args")) {
		text, _ := schema.String(&arg)
		h.Args = append(h.Args, text)
	}
	p.file.Hooks = append(p.file.Hooks, h)
}
