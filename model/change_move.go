package model

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model/internal/pattern"
)

// Move makes the change that takes entries to another list, another scope, or both. An empty list or scope keeps each
// entry's own. Every entry is added before any is removed, and a path rule is rewritten to keep its meaning.
func (s *Settings) Move(entries []Entry, list List, scope Scope) (Change, error) {
	if err := s.checkSources(entries); err != nil {
		return Change{}, err
	}
	var change Change
	var moved []Entry
	for _, e := range entries {
		added, err := s.addAtDestination(e, list, scope)
		if err != nil {
			return Change{}, err
		}
		if added.Summary != "" {
			moved = append(moved, e)
			change.Edits = append(change.Edits, added.Edits...)
			change.Notes = append(change.Notes, added.Notes...)
		}
	}
	change.Edits = append(change.Edits, Removals(moved)...)
	change.Notes = slices.Concat(slices.Compact(change.Notes), sectionNotes(s, s.With(change)), s.negationNotes(change))
	change.Summary = fmt.Sprintf("Move %s to %s", describe(entries), describeDestination(list, scope, entries[0]))
	return change, nil
}

// addAtDestination makes the change that adds e at its destination. It is the zero Change if e is there already.
func (s *Settings) addAtDestination(e Entry, list List, scope Scope) (Change, error) {
	if list == "" {
		list = e.List
	}
	if scope == "" {
		scope = e.Scope
	}
	if f := s.File(scope); f != nil {
		scope = f.Scope
	}
	switch {
	case list == e.List && scope == e.Scope:
		return Change{}, nil
	case list.EntryType() != e.List.EntryType():
		return Change{}, fmt.Errorf("the %s list holds another type of entry than the %s list", list, e.List)
	case list != e.List && e.Text == DefaultsMarker:
		return Change{}, fmt.Errorf("%q belongs to its section and cannot be moved to another", DefaultsMarker)
	}
	text := s.Places.reanchor(e, scope)
	f, err := s.destination(e, list, text, scope)
	if err != nil {
		return Change{}, err
	}
	added, err := s.ensure(f, list, text)
	if e.IsKind {
		added.Edits = append(added.Edits, s.keptExceptions(e, list)...)
	}
	if text != e.Text {
		added.Notes = append(added.Notes, reanchorNote(scope, e.Text, text))
	}
	return added, err
}

func reanchorNote(scope Scope, from, to string) string {
	return fmt.Sprintf("This path starts elsewhere in %s settings, so %s becomes %s to keep its meaning.", scope, from, to)
}

// negationNotes warns of each list with a ! pattern that a change takes a path rule into or out of.
func (s *Settings) negationNotes(c Change) []string {
	var notes []string
	seen := map[Edit]bool{}
	for _, edit := range c.Edits {
		list := Edit{Scope: edit.Scope, List: edit.List}
		if seen[list] || pathPattern(edit.List, edit.Text) == "" {
			continue
		}
		seen[list] = true
		negates := func(e Entry) bool {
			return e.Scope == edit.Scope && strings.HasPrefix(pathPattern(e.List, e.Text), "!")
		}
		entries := slices.Concat(s.Entries(edit.List), s.With(c).Entries(edit.List))
		if i := slices.IndexFunc(entries, negates); i >= 0 {
			notes = append(notes, fmt.Sprintf("%s undoes only the patterns before it in the %s list of %s settings, "+
				"so this move can change verdicts.", entries[i].Text, edit.List, edit.Scope))
		}
	}
	return notes
}

// pathPattern returns the pattern of a path rule, or "" for any other entry.
func pathPattern(l List, text string) string {
	if rule, err := ParseRule(l, text); l.IsRule() && err == nil && TakesPath(rule.Tool) {
		return rule.Specifier
	}
	return ""
}

func describeDestination(list List, scope Scope, first Entry) string {
	switch {
	case scope == "":
		return "the " + string(list) + " list"
	case list == "" || list == first.List:
		return string(scope) + " settings"
	}
	return fmt.Sprintf("the %s list of %s settings", list, scope)
}

// reanchor rewrites e's text for another scope so that it matches the same paths. A relative path starts at a different
// folder in each scope.
func (p Places) reanchor(e Entry, to Scope) string {
	from := p.Anchor(e.Scope)
	if from == p.Anchor(to) {
		return e.Text
	}
	// https://code.claude.com/docs/en/sandboxing#configure-sandboxing
	isRelative := !p.System.IsAbs(e.Text) && !strings.HasPrefix(e.Text, "/") && !strings.HasPrefix(e.Text, "~")
	if e.List.EntryType() == PathEntry && isRelative {
		return p.System.ToSlash(p.Tilde(p.System.Join(from, e.Text)))
	}
	rule, err := ParseRule(e.List, e.Text)
	if !e.List.IsRule() || err != nil || !TakesPath(rule.Tool) {
		return e.Text
	}
	path := strings.TrimPrefix(rule.Specifier, "!")
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") {
		return e.Text
	}
	negation := strings.TrimSuffix(rule.Specifier, path)
	return rule.Tool + "(" + negation + strings.TrimSuffix(p.PathPattern(from), "/") + path + ")"
}

// PathPattern writes an absolute path as the specifier of a path rule that matches it literally, and means the same in
// every scope. Nothing in it needs more escaping.
func (p Places) PathPattern(path string) string {
	escape := func(path string) string {
		glob := pattern.EscapePath(p.System.ToSlash(path))
		// A final space would be trimmed.
		if rest, ok := strings.CutSuffix(glob, " "); ok {
			glob = rest + "[ ]"
		}
		return pattern.Escape(glob)
	}
	if rel, ok := p.System.Below(p.Home, path); ok {
		return strings.TrimSuffix("~/"+escape(rel), "/.")
	}
	return "//" + strings.TrimPrefix(escape(p.System.Posix(path)), "/")
}
