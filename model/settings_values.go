package model

import (
	"slices"
	"strings"
)

// Values returns what every file says for a key, whatever its standing, from the highest precedence down.
func (s *Settings) Values(k Key) []Value {
	var values []Value
	for i := len(s.Files) - 1; i >= 0; i-- {
		for _, v := range s.Files[i].Values {
			if v.Key == k {
				values = append(values, v)
			}
		}
	}
	return values
}

func (s *Settings) activeValues(k Key) []Value {
	return slices.DeleteFunc(s.Values(k), func(v Value) bool {
		return v.Standing != Active || k == DefaultMode && Mode(v.Text) == ModeBypass && s.On(DisableBypass)
	})
}

// Value returns the setting that is in effect for a key, or nil if no file sets it.
func (s *Settings) Value(k Key) *Value {
	values := s.activeValues(k)
	if len(values) == 0 {
		return nil
	}
	at := 0
	switch wins := k.row().wins; {
	case wins == strictWins:
		at = slices.IndexFunc(values, func(v Value) bool { return k.Restricts(v.Text) })
	case k.Restricts(values[0].Text):
	case wins == repositoryCannotLoosen || wins == repositoryCannotLoosenIfLocked && s.SandboxLock() != nil:
		own := slices.IndexFunc(values, func(v Value) bool { return !v.Scope.InRepository() })
		if own >= 0 && k.Restricts(values[own].Text) {
			at = own
		}
	}
	return &values[max(at, 0)]
}

// Text returns what applies for a key, as it would be written: the value in effect, or else the key's default.
func (s *Settings) Text(k Key) string {
	if v := s.Value(k); v != nil {
		return v.Text
	}
	return k.Unset()
}

// On reports whether a boolean key is true, or a disabling key is set.
func (s *Settings) On(k Key) bool {
	text := s.Text(k)
	return text == textTrue || text == textDisable
}

// Members returns the members of Env or EnabledPlugins that are in effect: for each name, the highest scope's.
func (s *Settings) Members(k Key) []Value {
	seen := map[string]bool{}
	return slices.DeleteFunc(s.activeValues(k), func(v Value) bool {
		hidden := seen[v.Name]
		seen[v.Name] = true
		return hidden
	})
}

// Member returns what the highest scope that names it says for one member of Env or EnabledPlugins, or nil.
func (s *Settings) Member(k Key, name string) *Value {
	for _, v := range s.activeValues(k) {
		if v.Name == name {
			return &v
		}
	}
	return nil
}

// PluginOnly returns the setting by which "hooks", "skills", "agents" or "mcp" count only from plugins and the managed
// policy, or nil.
func (s *Settings) PluginOnly(surface string) *Value {
	for _, v := range s.activeValues(StrictPluginOnly) {
		switch {
		case v.Text == textTrue || slices.Contains(strings.Fields(v.Text), surface):
			return &v
		case v.Text == textFalse:
			return nil
		}
	}
	return nil
}

// SandboxLock returns the setting that keeps a repository's files from loosening the sandbox, or nil.
func (s *Settings) SandboxLock() *Value {
	if v := s.Value(SandboxAllowUnsandboxed); v != nil && v.Scope.ReadOnly() && v.Text == textFalse {
		return v
	}
	if s.On(ManagedDomainsOnly) {
		return s.Value(ManagedDomainsOnly)
	}
	return nil
}
