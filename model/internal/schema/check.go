package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permtui/model/jsontree"
)

// maxMistakes limits each of the three things that a check reports: mistakes that invalidate the file, other mistakes,
// and unknown keys.
const maxMistakes = 100

// Mistake is a value that does not have its key's shape.
type Mistake struct {
	// Path is the key's place, as in "hooks.PreToolUse[0].matcher".
	Path string
	// Offset is the byte at which the value starts.
	Offset int
	// Cause names the key, what was expected and what is there.
	Cause string
	// InvalidatesFile reports that Claude Code ignores the whole file for this mistake, unless it is a managed one.
	InvalidatesFile bool
	// repair is set if there is only one way to correct the mistake.
	repair *splice
}

// Unknown is a key that the table lacks, inside an object whose keys it lists.
type Unknown struct {
	// Section is the place of the object, which is empty for the top level.
	Section, Name string
	Member        *jsontree.Node
	// Known holds the keys that the object can have.
	Known []string
}

// Report is what Check found.
type Report struct {
	Mistakes []Mistake
	// Unknown has the keys at the top level and under permissions, autoMode and sandbox.
	Unknown []Unknown
}

// Check compares a settings file's object with the table.
func Check(root *jsontree.Node) Report {
	var c checker
	c.check(table().root, place{value: root})
	c.strayHooks(root)
	slices.SortStableFunc(c.Mistakes, func(a, b Mistake) int { return a.Offset - b.Offset })
	return c.Report
}

// Fits reports whether a value has the shape of the key at a path. Any value fits an unknown key.
func Fits(path []string, v *jsontree.Node) bool {
	s := table().root
	for _, name := range path {
		at := slices.IndexFunc(s.forms, func(f form) bool { return f.kind == jsontree.Object })
		if at < 0 {
			return true
		}
		if m := s.forms[at].member(name); m != nil {
			s = m.shape()
		} else if s = s.forms[at].each; s == nil {
			return true
		}
	}
	return fits(s, v)
}

// fits reports whether a value has a shape, with all that it holds.
func fits(s *shape, v *jsontree.Node) bool {
	var c checker
	c.check(s, place{path: "value", value: v})
	return c.invalidating == 0
}

type checker struct {
	Report
	invalidating int
}

// place is a value under examination.
type place struct {
	path  string
	value *jsontree.Node
	// object holds the value, unless an array does.
	object  *jsontree.Node
	lenient bool
}

func (p place) member(name string, v *jsontree.Node) place {
	return place{path: strings.TrimPrefix(p.path+"."+name, "."), value: v, object: p.value, lenient: p.lenient}
}

func (p place) element(i int) place {
	return place{path: p.path + "[" + strconv.Itoa(i) + "]", value: p.value.Elements()[i], lenient: p.lenient}
}

// add records a mistake. Its repair is worked out only for those that are kept.
func (c *checker) add(at place, repair func() *splice, format string, args ...any) {
	kept := c.invalidating
	if at.lenient {
		kept = len(c.Mistakes) - c.invalidating
	}
	if kept >= maxMistakes {
		return
	}
	m := Mistake{Path: at.path, Offset: at.value.Start(), InvalidatesFile: !at.lenient}
	m.Cause = at.path + " " + fmt.Sprintf(format, args...)
	c.Mistakes = append(c.Mistakes, m)
	if m.InvalidatesFile {
		c.invalidating++
	}
	if repair != nil {
		c.Mistakes[len(c.Mistakes)-1].repair = repair()
	}
}

func (c *checker) check(s *shape, at place) {
	at.lenient = at.lenient || s.lenient
	kind, typed := at.value.Kind(), false
	var objects []*form
	for i := range s.forms {
		f := &s.forms[i]
		if f.kind != kind {
			continue
		}
		typed = true
		switch {
		case kind == jsontree.Object:
			objects = append(objects, f)
		case f.fits(at.value):
			c.checkElements(f, at)
			return
		}
	}
	switch {
	case len(objects) == 1:
		c.checkMembers(objects[0], at)
	case len(objects) > 1:
		c.checkOneOf(objects, at)
	case typed || !s.open:
		c.add(at, func() *splice { return s.repair(at) }, "must be %s, not %s", s, at.value.Describe())
	}
}

func (c *checker) checkElements(f *form, at place) {
	if f.kind != jsontree.Array || len(f.each.forms) == 0 {
		return
	}
	for i := range at.value.Elements() {
		c.check(f.each, at.element(i))
	}
}

// checkOneOf checks an object against the form that its tag chooses. The tag is each form's first member.
func (c *checker) checkOneOf(forms []*form, at place) {
	name, tags := forms[0].members[0].name, &shape{}
	tag := at.value.Find(name)
	for _, f := range forms {
		if tag != nil && fits(f.members[0].shape(), tag) {
			c.checkMembers(f, at)
			return
		}
		tags.forms = append(tags.forms, f.members[0].shape().forms...)
	}
	if tag != nil {
		c.check(tags, at.member(name, tag))
		return
	}
	c.add(at, func() *splice { return addTag(forms, at.value) }, "needs %q, which is %s", name, tags)
}

func (c *checker) checkMembers(f *form, at place) {
	for name, m := range at.value.Effective() {
		switch known := f.member(name); {
		case known != nil && known.needs != "" && at.value.Find(known.needs) == nil:
			c.add(at.member(name, m), nil, "needs %q beside it", known.needs)
		case known != nil:
			c.check(known.shape(), at.member(name, m))
		case f.each != nil:
			c.check(f.each, at.member(name, m))
		default:
			c.noteUnknown(f, at.path, name, m)
		}
	}
	for _, m := range f.members {
		if m.required && at.value.Find(m.name) == nil {
			c.add(at, func() *splice { return m.addMissing(at.value) }, "needs %q, which is %s", m.name, m.shape())
		}
	}
}

func (c *checker) noteUnknown(f *form, section, name string, m *jsontree.Node) {
	top, _, _ := strings.Cut(section, ".")
	// Top-level keys have a separate limit, so that they cannot crowd out the others.
	room := maxMistakes
	if top != "" {
		room *= 2
	}
	if len(c.Unknown) >= room || !slices.Contains([]string{"", "permissions", "autoMode", "sandbox"}, top) {
		return
	}
	u := Unknown{Section: section, Name: name, Member: m}
	for _, known := range f.members {
		u.Known = append(u.Known, known.name)
	}
	c.Unknown = append(c.Unknown, u)
}
