package schema

import (
	"cmp"
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"

	"permtui/model/jsontree"
)

//go:embed settings.txt
var tableText string

// table returns the shape of a whole settings file. A member's shape is read when it is first needed, since the hook
// that runs before every tool call checks a file too, and a file has few of the keys.
var table = sync.OnceValue(func() *tableReader {
	r := &tableReader{text: tableText, named: map[string]func() *shape{}}
	r.root = &shape{forms: []form{r.object()}}
	return r
})

// tableReader reads settings.txt, which explains its notation. It panics on a mistake there.
type tableReader struct {
	// text is what is left to read.
	text  string
	named map[string]func() *shape
	root  *shape
}

func isSpace(c byte) bool { return c <= ' ' }

func isBracket(c byte) bool { return c == '{' || c == '}' || c == '[' || c == ']' }

func isPunctuation(c byte) bool {
	return isBracket(c) || c == '|' || c == ':' || c == '~'
}

// skipSpace moves past white space and comments. The end of the text closes the outermost object.
func (r *tableReader) skipSpace() {
	text := r.text
	for text != "" && (isSpace(text[0]) || text[0] == '#') {
		if text[0] == '#' {
			_, text, _ = strings.Cut(text, "\n")
		} else {
			text = text[1:]
		}
	}
	r.text = cmp.Or(text, "}")
}

// next returns the next token.
func (r *tableReader) next() string {
	r.skipSpace()
	text, end := r.text, 1
	for !isPunctuation(text[0]) && end < len(text) && !isSpace(text[end]) && !isPunctuation(text[end]) {
		end++
	}
	r.text = text[end:]
	return text[:end]
}

// take consumes a punctuation mark if it comes next, and reports whether it did.
func (r *tableReader) take(sign string) bool {
	r.skipSpace()
	found := r.text[0] == sign[0]
	if found {
		r.text = r.text[1:]
	}
	return found
}

// lazyShape skips a shape, and returns the function that reads it.
func (r *tableReader) lazyShape() func() *shape {
	from := *r
	r.take("~")
	for depth, more := 0, true; more; more = depth > 0 || r.take("|") {
		for depth > 0 && !isBracket(r.text[0]) && r.text[0] != '#' {
			r.text = r.text[1:]
		}
		switch r.next() {
		case "{", "[":
			depth++
		case "}", "]":
			depth--
			r.take("+")
		}
	}
	return sync.OnceValue(from.shape)
}

func (r *tableReader) object() form {
	f := form{kind: jsontree.Object}
	var names []string
	for !r.take("}") {
		switch token := r.next(); token {
		case "=":
			r.named[names[0]], names = r.lazyShape(), nil
		case ":":
			s := r.lazyShape()
			for _, name := range names {
				if name == "*" {
					f.each = s()
					continue
				}
				m := member{shape: s}
				m.name, m.needs, _ = strings.Cut(name, "&")
				m.name, m.required = strings.CutSuffix(m.name, "!")
				f.members = append(f.members, m)
			}
			names = names[:0]
		default:
			names = append(names, token)
		}
	}
	return f
}

func (r *tableReader) shape() *shape {
	s := &shape{lenient: r.take("~")}
	for more := true; more; more = r.take("|") {
		switch token := r.next(); {
		case token == "any":
			s.open = true
		case r.named[token] != nil:
			s.forms = append(s.forms, r.named[token]().forms...)
		default:
			s.forms = append(s.forms, r.form(token))
		}
	}
	return s
}

func (r *tableReader) form(token string) form {
	name, limits, _ := strings.Cut(strings.TrimSuffix(token, ")"), "(")
	switch {
	case name == "{":
		return r.object()
	case name == "[":
		f := form{kind: jsontree.Array, each: r.shape()}
		if r.take("]") {
			f.nonEmpty = r.take("+")
			return f
		}
	case name == "bool":
		return form{kind: jsontree.Bool}
	case name == "null":
		return form{kind: jsontree.Null}
	case name == "int" || name == "number":
		low, high, _ := strings.Cut(limits, "..")
		low, above := strings.CutPrefix(low, ">")
		return form{kind: jsontree.Number, whole: name == "int", above: above, low: bound(low, -1), high: bound(high, 1)}
	case name[0] == '"':
		return form{kind: jsontree.String, word: strings.Trim(name, `"`)}
	case formats[name].fits != nil:
		return form{kind: jsontree.String, format: name}
	}
	panic("settings.txt: unexpected " + token)
}

func bound(text string, sign int) float64 {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return n
	}
	return math.Inf(sign)
}
