// Package schema holds the shape of every key of Claude Code's settings, and finds the values that do not fit.
package schema

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"permtui/model/jsontree"
)

// shape describes a valid value, as the list of forms that it may have.
type shape struct {
	forms []form
	// open accepts a value whose JSON type matches none of the forms.
	open bool
	// lenient reports that Claude Code skips a bad value, and reads the rest of the file.
	lenient bool
}

// form is one JSON type, with its limits.
type form struct {
	kind jsontree.Kind
	// word, if set, is the only string that fits. format, if set, is a key of formats.
	word, format string
	whole        bool
	// low and high bound a number. With above, low itself does not fit.
	low, high float64
	above     bool
	members   []member
	// each is the shape of an array's elements, or of an object's other members.
	each     *shape
	nonEmpty bool
}

type member struct {
	name     string
	required bool
	// needs names another member that must be present if this one is.
	needs string
	shape func() *shape
}

const (
	letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
	digits  = "0123456789"
)

// formats are the kinds of string.
var formats = map[string]struct {
	want string
	fits func(string) bool
}{
	"string": {"a string", func(string) bool { return true }},
	"text":   {"a string that is not empty", func(s string) bool { return s != "" }},
	"file":   {"the path of one file", func(s string) bool { return s != "" && !strings.HasSuffix(s, "/") }},
	"word": {
		"a name without spaces or slashes",
		func(s string) bool { return s != "" && !strings.ContainsAny(s, ` /\`) },
	},
	"token": {"a name without spaces", func(s string) bool { return s != "" && !strings.Contains(s, " ") }},
	"name":  {"a name", func(s string) bool { return s != "" && strings.Trim(s, letters+digits+"-") == "" }},
	"package": {"the name of an npm package", func(s string) bool {
		return s != "" && s[0] != '/' && strings.Trim(s, letters+digits+"-./@") == ""
	}},
	"url":      {"a URL", isURL},
	"variable": {"the name of an environment variable", isVariable},
	"capture":  {"a regular expression with a group", hasGroup},
}

func isURL(s string) bool {
	scheme, rest, found := strings.Cut(strings.TrimSpace(s), ":")
	u, err := url.Parse(scheme + ":x")
	return found && err == nil && u.Scheme != "" && (!strings.HasPrefix(u.Scheme, "http") || strings.Trim(rest, "/") != "")
}

func isVariable(s string) bool {
	return s != "" && strings.Contains(letters, s[:1]) && strings.Trim(s, letters+digits) == ""
}

// hasGroup reports whether s is a regular expression with a group. It also accepts syntax that only JavaScript can
// parse, such as a lookahead.
func hasGroup(s string) bool {
	parsed, err := syntax.Parse(s, syntax.Perl)
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		unbalanced := []syntax.ErrorCode{syntax.ErrMissingBracket, syntax.ErrMissingParen, syntax.ErrUnexpectedParen}
		return !slices.Contains(unbalanced, mistake.Code)
	}
	return parsed.MaxCap() > 0
}

func (f *form) member(name string) *member {
	if at := slices.IndexFunc(f.members, func(m member) bool { return m.name == name }); at >= 0 {
		return &f.members[at]
	}
	return nil
}

// fits reports whether a value of the form's type is within its limits, whatever it holds.
func (f *form) fits(v *jsontree.Node) bool {
	switch f.kind {
	case jsontree.String:
		text := v.Text()
		return f.format == "" && text == f.word || f.format != "" && formats[f.format].fits(text)
	case jsontree.Number:
		const largestWhole = 1<<53 - 1
		n, err := strconv.ParseFloat(v.Written(), 64)
		return err == nil && n >= f.low && n <= f.high && (!f.above || n > f.low) &&
			(!f.whole || n == math.Trunc(n) && math.Abs(n) <= largestWhole)
	case jsontree.Array:
		return !f.nonEmpty || len(v.Elements()) > 0
	}
	return true
}

// String says what fits, as in "true or false".
func (s *shape) String() string {
	var wants []string
	for i := range s.forms {
		if want := s.forms[i].String(); s.forms[i].kind != jsontree.Null && !slices.Contains(wants, want) {
			wants = append(wants, want)
		}
	}
	if len(wants) < 2 {
		return strings.Join(wants, "")
	}
	return strings.Join(wants[:len(wants)-1], ", ") + " or " + wants[len(wants)-1]
}

func (f *form) String() string {
	switch f.kind {
	case jsontree.String:
		return cmp.Or(formats[f.format].want, strconv.Quote(f.word))
	case jsontree.Number:
		return f.numbers()
	case jsontree.Array:
		if f.nonEmpty {
			return "an array that is not empty"
		}
	case jsontree.Object:
		var needed []string
		for _, m := range f.members {
			if m.required {
				needed = append(needed, strconv.Quote(m.name))
			}
		}
		if len(needed) > 0 {
			return "an object with " + strings.Join(needed, " and ")
		}
	}
	return f.kind.String()
}

func (f *form) numbers() string {
	want := "a number"
	if f.whole {
		want = "a whole number"
	}
	switch bounded := !math.IsInf(f.high, 0); {
	case f.above && bounded:
		return fmt.Sprintf("%s above %v and up to %v", want, f.low, f.high)
	case f.above:
		return fmt.Sprintf("%s above %v", want, f.low)
	case bounded:
		return fmt.Sprintf("%s from %v to %v", want, f.low, f.high)
	case !math.IsInf(f.low, 0):
		return fmt.Sprintf("%s from %v up", want, f.low)
	}
	return want
}
