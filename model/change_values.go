package model

import (
	"fmt"
	"slices"
	"strings"
)

// Set makes the change that gives a key a value. It refuses a value that Claude Code ignores in the scope.
func (s *Settings) Set(k Key, value string, scope Scope) (Change, error) {
	if !k.accepts(value) {
		return Change{}, fmt.Errorf("%s must be %s, not %q", k, oneOf(k.Choices()), value)
	}
	if err := s.checkWritable(scope); err != nil {
		return Change{}, err
	}
	scope = s.File(scope).Scope
	if k.IgnoredIn(scope, value) {
		var scopes []string
		for _, other := range k.Scopes(value) {
			scopes = append(scopes, string(other))
		}
		return Change{}, fmt.Errorf("%s %s is ignored in %s settings; set it in the %s scope",
			k, value, scope, strings.Join(scopes, " or "))
	}
	change := Change{Summary: fmt.Sprintf("Set %s to %s in %s settings", k, value, scope)}
	if !slices.ContainsFunc(s.File(scope).Values, func(v Value) bool { return v.Key == k && v.Text == value }) {
		change.Edits = []Edit{{Op: OpSet, Scope: scope, Key: k, Text: value}}
	}
	after := s.With(change)
	if mode, err := ParseMode(value); err == nil && after.Disabling(mode) != nil {
		change.Notes = []string{fmt.Sprintf("This has no effect: %s.", after.WhyNot(mode))}
	} else if v := after.Value(k); v != nil && v.Text != value {
		change.Notes = []string{fmt.Sprintf("This has no effect here: %s from %s settings wins (%s).",
			v.Text, v.Scope, s.Places.Where(v.Origin))}
	}
	return change, nil
}

// Unset makes the change that removes a key from a scope.
func (s *Settings) Unset(k Key, scope Scope) (Change, error) {
	if err := s.checkWritable(scope); err != nil {
		return Change{}, err
	}
	scope = s.File(scope).Scope
	change := Change{Summary: fmt.Sprintf("Unset %s in %s settings", k, scope)}
	set := slices.ContainsFunc(s.Values(k), func(v Value) bool { return v.Scope == scope })
	// A second local file may hold a value that is not listed, since it loses to the first's.
	for _, f := range s.Files {
		if set && f.Scope == scope && f.Invalid == nil {
			change.Edits = append(change.Edits, Edit{Op: OpUnset, Scope: scope, File: f.Path, Key: k})
		}
	}
	if v := s.With(change).Value(k); v != nil {
		change.Notes = []string{
			fmt.Sprintf("%s from %s settings still applies (%s).", v.Text, v.Scope, s.Places.Where(v.Origin)),
		}
	}
	return change, nil
}

// Scopes returns the writable scopes in which Claude Code reads this value of the key.
func (k Key) Scopes(value string) []Scope {
	return slices.DeleteFunc(WritableScopes(), func(s Scope) bool { return k.IgnoredIn(s, value) })
}
