package schema

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"

	"permtui/model/jsontree"
)

//go:embed settings.txt
var tableText string

// table returns the shape of a whole settings file.
var table = sync.OnceValue(func() *tableReader {
	spaced := strings.NewReplacer("{", " { ", "}", " } ", "[", " [ ", "]", " ] ", "|", " | ", ":", " : ", "~", " ~ ")
	r := &tableReader{named: map[string]*shape{}}
	for line := range strings.Lines(tableText) {
		if !strings.HasPrefix(line, "#") {
			r.tokens = append(r.tokens, strings.Fields(spaced.Replace(line))...)
		}
	}
	r.tokens = append(r.tokens, "}")
	r.root = &shape{forms: []form{r.object()}}
	return r
})

// tableReader reads settings.txt, which explains its notation. It panics on a mistake there.
type tableReader struct {
	tokens []string
	named  map[string]*shape
	root   *shape
}

func (r *tableReader) next() string {
	token := r.tokens[0]
	r.tokens = r.tokens[1:]
	return token
}

func (r *tableReader) take(token string) bool {
	return len(r.tokens) > 0 && r.tokens[0] == token && r.next() != ""
}

func (r *tableReader) object() form {
	f := form{kind: jsontree.Object}
	var names []string
	for !r.take("}") {
		switch token := r.next(); token {
		case "=":
			r.named[names[0]], names = r.shape(), nil
		case ":":
			s := r.shape()
			for _, name := range names {
				if name == "*" {
					f.each = s
					continue
				}
				m := member{shape: s}
				m.name, m.needs, _ = strings.Cut(name, "&")
				m.name, m.required = strings.CutSuffix(m.name, "!")
				f.members = append(f.members, m)
			}
			names = nil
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
			s.forms = append(s.forms, r.named[token].forms...)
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
