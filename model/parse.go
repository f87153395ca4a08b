package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a settings file's text without its byte-order mark, converting UTF-16LE to UTF-8. Other bytes pass
// through, valid UTF-8 or not, so that an edit can keep them. The error is a *Fault.
func Decode(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return nil, &Fault{Line: 1, Column: 1, Cause: "the file is UTF-16BE, which Claude Code does not read; save it as UTF-8"}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, &Fault{Cause: err.Error()}
	}
	return text, nil
}

// ParseFile reads the bytes of an existing settings file as Claude Code does. A file that Claude Code would ignore
// comes back with Void set.
func ParseFile(scope Scope, path string, data []byte) File {
	p := parser{file: File{Scope: scope, Path: path, Exists: true}}
	if fault := p.parse(data); fault != nil {
		return File{Scope: scope, Path: path, Exists: true, Void: fault, Unread: p.overLimit}
	}
	return p.file
}

type parser struct {
	file       File
	text       []byte
	lineStarts []int
	overLimit  bool
}

func (p *parser) parse(data []byte) *Fault {
	if len(data) > MaxFileBytes {
		p.overLimit = true
		return &Fault{Cause: fmt.Sprintf("the file is over permtui's limit of %d MiB", MaxFileBytes>>20)}
	}
	var err error
	var fault *Fault
	if p.text, err = Decode(data); errors.As(err, &fault) {
		return fault
	}
	if len(bytes.TrimSpace(p.text)) == 0 {
		return nil
	}
	p.indexLines()
	if at, cause := pastLimit(p.text); cause != "" {
		p.overLimit = true
		return p.fault(at, "%s", cause)
	}
	if !json.Valid(p.text) {
		at, cause := syntaxFault(p.text)
		return p.fault(at, "%s", cause)
	}
	root, err := hujson.Parse(p.text)
	if err != nil {
		return &Fault{Cause: err.Error()}
	}
	top, ok := root.Value.(*hujson.Object)
	if !ok {
		return p.fault(root.StartOffset, "the file must hold an object, not %s", kindName(root.Value.Kind()))
	}
	// That one key only says where to look for a policy, and does not make its source the winner.
	p.file.HasKeys = slices.ContainsFunc(top.Members, func(m hujson.ObjectMember) bool {
		name, _ := stringOf(&m.Name)
		return name != "wslInheritsWindowsSettings"
	})
	return p.read(&root)
}

func (p *parser) read(root *hujson.Value) *Fault {
	faults := p.checkTypes(root)
	for _, k := range AllKeys() {
		faults = append(faults, p.readKey(root, k)...)
	}
	for _, l := range AllLists() {
		if fault := p.readList(root, l); fault != nil && len(l.Scopes()) > 0 {
			faults = append(faults, *fault)
		}
	}
	if len(faults) > 0 && p.file.Scope != Managed {
		first := slices.MinFunc(faults, func(a, b Fault) int { return a.Line - b.Line })
		return &first
	}
	p.file.Skipped = append(p.file.Skipped, faults...)
	if v := find(root, "autoMode"); v != nil {
		p.file.AutoModeLine = p.origin(v).Line
	}
	p.readHooks(find(root, "hooks"))
	p.noteOverridden(root)
	p.noteStrays(root)
	return nil
}

func (p *parser) readKey(root *hujson.Value, k Key) []Fault {
	var faults []Fault
	for _, path := range k.Paths() {
		v := find(root, path...)
		if v == nil {
			continue
		}
		text := textOf(v)
		switch kind := k.row().kind; {
		case kind == valueMembers:
			all := members(v)
			for i := len(all) - 1; i >= 0; i-- {
				name, _ := stringOf(&all[i].Name)
				p.file.Values = append(p.file.Values,
					Value{Origin: p.origin(&all[i].Value), Key: k, Name: name, Text: textOf(&all[i].Value)})
			}
			continue
		case kind == valuePresent:
			text = textTrue
		case k.IsBool() && kindName(v.Value.Kind()) != aBoolean:
			faults = append(faults, p.wrongType(v, strings.Join(path, "."), aBoolean))
			continue
		case k.Choices() != nil && !k.accepts(text):
			faults = append(faults, p.wrongType(v, strings.Join(path, "."), oneOf(k.Choices())))
			continue
		}
		p.file.Values = append(p.file.Values, Value{Origin: p.origin(v), Key: k, Text: text})
	}
	return faults
}

func (p *parser) readList(root *hujson.Value, l List) *Fault {
	v := find(root, l.Path()...)
	if v == nil {
		return nil
	}
	name := strings.Join(l.Path(), ".")
	array, ok := v.Value.(*hujson.Array)
	if !ok {
		fault := p.wrongType(v, name, anArray)
		fault.List = l
		return &fault
	}
	seen := make(map[string]int, len(array.Elements))
	entries := p.file.Entries
	for i := range array.Elements {
		element := &array.Elements[i]
		text, ok := stringOf(element)
		if ok {
			entries = append(entries, Entry{Origin: p.origin(element), List: l, Text: text, Nth: seen[text]})
			seen[text]++
			continue
		}
		if l.IsRule() && len(p.file.Skipped) >= maxFaults {
			continue
		}
		fault := p.wrongType(element, "an entry of "+name, aString)
		fault.List = l
		// Only the three rule lists are sifted entry by entry; the others must be valid as a whole.
		if !l.IsRule() {
			return &fault
		}
		p.file.Skipped = append(p.file.Skipped, fault)
	}
	p.file.Entries = entries
	return nil
}

func (p *parser) readHooks(hooks *hujson.Value) {
	for _, event := range members(hooks) {
		name, _ := stringOf(&event.Name)
		for _, group := range elements(&event.Value) {
			matcher, _ := stringOf(find(&group, "matcher"))
			for _, handler := range elements(find(&group, "hooks")) {
				h := Hook{Origin: p.origin(&handler), Event: name, Matcher: matcher}
				h.Command, _ = stringOf(find(&handler, "command"))
				if v := find(&handler, "timeout"); v != nil && kindName(v.Value.Kind()) == aNumber {
					h.Timeout = v.Value.(hujson.Literal).Float()
				}
				for _, arg := range elements(find(&handler, "args")) {
					text, _ := stringOf(&arg)
					h.Args = append(h.Args, text)
				}
				p.file.Hooks = append(p.file.Hooks, h)
			}
		}
	}
}

// noteOverridden records the sections and lists that a later key of the same name hides.
func (p *parser) noteOverridden(root *hujson.Value) {
	note := func(object *hujson.Value, key string, l List) {
		winner := find(object, key)
		for _, m := range members(object) {
			hidden := len(members(&m.Value))+len(elements(&m.Value)) > 0 && len(p.file.Overridden) < maxFaults
			if name, _ := stringOf(&m.Name); name == key && hidden && m.Value.StartOffset != winner.StartOffset {
				fault := p.fault(m.Name.StartOffset, "%q appears again on line %d, and only the last one counts",
					key, p.origin(winner).Line)
				fault.List = l
				p.file.Overridden = append(p.file.Overridden, *fault)
			}
		}
	}
	note(root, "permissions", "")
	note(root, "autoMode", "")
	for _, l := range Lists() {
		path := l.Path()
		note(find(root, path[:len(path)-1]...), path[len(path)-1], l)
	}
}

func (p *parser) indexLines() {
	p.lineStarts = []int{0}
	for i, b := range p.text {
		if b == '\n' {
			p.lineStarts = append(p.lineStarts, i+1)
		}
	}
}

func (p *parser) line(offset int) int { return sort.SearchInts(p.lineStarts, offset+1) }

func (p *parser) origin(v *hujson.Value) Origin {
	return Origin{Scope: p.file.Scope, File: p.file.Path, Line: p.line(v.StartOffset)}
}

func (p *parser) fault(offset int, format string, args ...any) *Fault {
	line := p.line(offset)
	column := utf8.RuneCount(p.text[p.lineStarts[line-1]:offset]) + 1
	return &Fault{Line: line, Column: column, Cause: fmt.Sprintf(format, args...)}
}
