package model

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"permtui/model/internal/schema"
	"permtui/model/jsontree"
)

// Decode returns a settings file's text without its byte-order mark, converting UTF-16LE to UTF-8. Other bytes pass
// through, valid UTF-8 or not, so that an edit can keep them. The error is a *Fault.
func Decode(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return nil, &Fault{
			Line:   1,
			Column: 1,
			Cause:  "the file is UTF-16BE, which Claude Code does not read; save it as UTF-8",
		}
	}
	return Text(data), nil
}

// Text decodes a file as Decode does, but also accepts UTF-16BE, which Claude Code does not read.
func Text(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // The decoders replace what is invalid.
	return text
}

// ParseFile reads the bytes of an existing settings file as Claude Code does. For an invalid file, which Claude Code
// ignores, it sets Invalid.
func ParseFile(scope Scope, path string, data []byte) File {
	p := parser{file: File{Scope: scope, Path: path, Exists: true}}
	if fault := p.parse(data); fault != nil {
		return File{
			Scope: scope, Path: path, Exists: true, Unread: p.overLimit,
			Invalid: fault, AlsoInvalid: p.fatalFaults[min(1, len(p.fatalFaults)):],
		}
	}
	return p.file
}

type parser struct {
	file        File
	text        []byte
	lineStarts  []int
	overLimit   bool
	fatalFaults []Fault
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
	root, err := jsontree.Parse(p.text)
	if refused, ok := errors.AsType[*jsontree.Error](err); ok {
		p.overLimit = refused.OverLimit
		return p.fault(refused.Offset, "%s", refused.Cause)
	}
	if root.Kind() != jsontree.Object {
		return p.fault(root.Start(), "the file must hold an object, not %s", root.Kind())
	}
	// That one key only says where to look for a policy, and does not make its source the winner.
	p.file.HasKeys = slices.ContainsFunc(root.Members(), func(m *jsontree.Node) bool {
		return m.Name() != "wslInheritsWindowsSettings"
	})
	return p.read(root)
}

func (p *parser) read(root *jsontree.Node) *Fault {
	report := schema.Check(root)
	for _, m := range report.Mistakes {
		if m.InvalidatesFile && p.file.Scope != Managed {
			p.fatalFaults = append(p.fatalFaults, p.mistake(m))
		}
	}
	if len(p.fatalFaults) > 0 {
		return &p.fatalFaults[0]
	}
	for _, l := range AllLists() {
		p.readList(root, l)
	}
	for _, k := range AllKeys() {
		p.readKey(root, k)
	}
	p.noteSkipped(report.Mistakes)
	if v := root.Find("autoMode"); v != nil {
		p.file.AutoModeLine = p.origin(v).Line
	}
	p.readHooks(root.Find("hooks"))
	p.noteOverridden(root)
	p.noteUnknown(report.Unknown)
	if p.file.Scope.InRepository() {
		p.noteSecrets(root, nil)
	}
	return nil
}

func (p *parser) mistake(m schema.Mistake) Fault {
	fault := *p.fault(m.Offset, "%s", m.Cause)
	key, _, _ := strings.Cut(m.Path, "[")
	if lists := listsWhere(func(l List) bool { return l.row().path == key }); lists != nil {
		fault.List = lists[0]
	}
	return fault
}

// RepairValues corrects each value that makes a file invalid and has only one possible fix, such as "true" for true. It
// touches no other byte. The result may still be invalid.
func RepairValues(text []byte) []byte { return schema.Repair(text) }

// noteOverridden records the sections and lists that a later key of the same name hides.
func (p *parser) noteOverridden(root *jsontree.Node) {
	note := func(object *jsontree.Node, key string, l List) {
		winner := object.Find(key)
		for _, m := range object.Members() {
			hidden := len(m.Children()) > 0 && len(p.file.Overridden) < maxFaults
			if m.Name() == key && hidden && m != winner {
				fault := p.fault(m.KeyStart(), "%q appears again on line %d, and only the last one counts",
					key, p.origin(winner).Line)
				fault.List = l
				p.file.Overridden = append(p.file.Overridden, *fault)
			}
		}
	}
	note(root, "permissions", "")
	note(root, "autoMode", "")
	note(root, "sandbox", "")
	note(root.Find("sandbox"), "filesystem", "")
	note(root.Find("sandbox"), "network", "")
	for _, l := range Lists() {
		path := l.Path()
		note(root.Find(path[:len(path)-1]...), path[len(path)-1], l)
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

func (p *parser) origin(v *jsontree.Node) Origin { return p.originAt(v.Line()) }

func (p *parser) originAt(line int) Origin {
	return Origin{Scope: p.file.Scope, File: p.file.Path, Line: line}
}

func (p *parser) fault(offset int, format string, args ...any) *Fault {
	line := p.line(offset)
	column := utf8.RuneCount(p.text[p.lineStarts[line-1]:offset]) + 1
	return &Fault{Line: line, Column: column, Cause: fmt.Sprintf(format, args...)}
}
