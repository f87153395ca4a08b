package schema

import (
	"maps"
	"math"
	"slices"
	"strings"

	"permtui/model/jsontree"
)

// odd are the values that are tried in every place.
var odd = []any{
	nil, true, false, 0, -1, 0.5, 7, 70000, 1e30, "", "x", "true", "false", "A b/(", "/a", "https://example.com",
	[]any{}, []any{7}, []any{""}, []any{"x"}, []any{"x", 7}, []any{map[string]any{}},
	map[string]any{}, map[string]any{"x": 7}, map[string]any{"x": "x"},
}

// Samples returns, for each top-level key, values that are right but for at most one place.
func Samples() map[string][]any {
	samples, varied := map[string][]any{}, map[*shape]bool{}
	for _, m := range table().root.forms[0].members {
		samples[m.name] = m.shape().variants(varied)
	}
	return samples
}

// variants goes into a shape with objects only once, since some are shared and large.
func (s *shape) variants(varied map[*shape]bool) []any {
	values := slices.Clone(odd)
	for i := range s.forms {
		f := &s.forms[i]
		values = append(values, f.sample())
		if f.kind == jsontree.Number && !math.IsInf(f.high, 0) {
			values = append(values, f.high, f.high+1)
		}
		if f.each != nil && !varied[f.each] {
			varied[f.each] = len(f.each.forms) > 2
			for _, v := range f.each.variants(varied) {
				values = append(values, map[bool]any{true: []any{v}, false: map[string]any{"x@y": v}}[f.kind == jsontree.Array])
			}
		}
		for _, m := range f.members {
			object := f.sample().(map[string]any)
			delete(object, m.name)
			values = append(values, object)
			inner := m.shape().variants(varied)
			if m.needs != "" {
				values = append(values, with(object, m.name, m.shape().sample()))
				object = with(object, m.needs, f.member(m.needs).shape().sample())
			}
			for _, v := range inner {
				values = append(values, with(object, m.name, v))
			}
		}
	}
	return values
}

func with(object map[string]any, name string, value any) map[string]any {
	object = maps.Clone(object)
	object[name] = value
	return object
}

func (s *shape) sample() any {
	if len(s.forms) == 0 {
		return "x"
	}
	return s.forms[0].sample()
}

func (f *form) sample() any {
	switch f.kind {
	case jsontree.Bool:
		return true
	case jsontree.Number:
		return 1
	case jsontree.Array:
		return []any{f.each.sample()}
	case jsontree.Object:
		object := map[string]any{}
		for _, m := range f.members {
			if m.required {
				if object[m.name] = m.shape().sample(); object[m.name] == "abc" {
					object[m.name] = strings.ToLower(m.name) // Some members must differ from each other.
				}
			}
		}
		return object
	case jsontree.String:
		if text, ok := map[string]string{"": f.word, "url": "https://example.com", "capture": "(a)"}[f.format]; ok {
			return text
		}
		return "abc"
	}
	return nil
}
