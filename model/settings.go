package model

import "slices"

// Settings is everything that Claude Code reads for one start folder. It is not modified once made.
type Settings struct {
	Places Places
	// Trusted reports that the user accepted Claude Code's trust dialog for the project.
	Trusted bool
	// Files holds every source, absent ones too, from the lowest precedence to the highest. It has no project file
	// when that is the user file, as it is in the home folder.
	Files []File
}

// NewSettings combines files, and works out the standing of each entry and value. Within the managed scope, later
// files win.
func NewSettings(places Places, trusted bool, files []File) *Settings {
	s := &Settings{Places: places, Trusted: trusted, Files: slices.Clone(files)}
	slices.SortStableFunc(s.Files, func(a, b File) int { return a.Scope.Rank() - b.Scope.Rank() })
	for i := range s.Files {
		f := &s.Files[i]
		f.Values = slices.Clone(f.Values)
		for j := range f.Values {
			f.Values[j].Standing = valueStanding(f, f.Values[j])
		}
	}
	managedOnly := s.On(ManagedRulesOnly)
	for i := range s.Files {
		f := &s.Files[i]
		f.Entries = slices.Clone(f.Entries)
		for j := range f.Entries {
			f.Entries[j].Standing = s.entryStanding(f, f.Entries[j].List, managedOnly)
		}
	}
	return s
}

func valueStanding(f *File, v Value) Standing {
	switch {
	case f.Superseded:
		return Superseded
	case v.Key.IgnoredIn(f.Scope, v.Text):
		return IgnoredHere
	}
	return Active
}

func (s *Settings) entryStanding(f *File, l List, managedOnly bool) Standing {
	switch {
	case f.Superseded:
		return Superseded
	case l.IsAuto() && (f.Scope == Project || f.Scope == Local):
		return IgnoredHere
	case l.IsRule() && managedOnly && f.Scope != Managed:
		return DroppedByPolicy
	case (l == Allow || l == Directory) && s.NeedsTrust(f):
		return AwaitingTrust
	}
	return Active
}

// NeedsTrust reports whether the file's allow rules and directories wait for the trust dialog.
func (s *Settings) NeedsTrust(f *File) bool {
	return !s.Trusted && (f.Scope == Project || f.Scope == Local && f.Tracked)
}

// File returns the first file of a scope, or nil. The project's is the user's where they are one file.
func (s *Settings) File(scope Scope) *File {
	for i := range s.Files {
		if s.Files[i].Scope == scope {
			return &s.Files[i]
		}
	}
	if scope == Project {
		return s.File(User)
	}
	return nil
}

// Entries returns a list's entries from every file, whatever their standing, in the order of Files.
func (s *Settings) Entries(l List) []Entry {
	var entries []Entry
	for i := range s.Files {
		for _, e := range s.Files[i].Entries {
			if e.List == l {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// Active returns the entries of a list that Claude Code uses. Malformed rules are among them.
func (s *Settings) Active(l List) []Entry {
	return slices.DeleteFunc(s.Entries(l), func(e Entry) bool { return e.Standing != Active })
}

// Find returns the entries of a list that have this text, in every scope.
func (s *Settings) Find(l List, text string) []Entry {
	return slices.DeleteFunc(s.Entries(l), func(e Entry) bool { return e.Text != text })
}

// Values returns what every file says for a key, whatever its standing, from the highest precedence down.
func (s *Settings) Values(k Key) []Value {
	var values []Value
	for _, f := range slices.Backward(s.Files) {
		for _, v := range f.Values {
			if v.Key == k {
				values = append(values, v)
			}
		}
	}
	return values
}

// Value returns the setting that is in effect for a key, or nil if no file sets it.
func (s *Settings) Value(k Key) *Value {
	values := slices.DeleteFunc(s.Values(k), func(v Value) bool {
		return v.Standing != Active || k == DefaultMode && Mode(v.Text) == ModeBypass && s.Disabling(ModeBypass) != nil
	})
	if len(values) == 0 {
		return nil
	}
	return &values[max(slices.IndexFunc(values, func(v Value) bool { return v.Text == k.sticky() }), 0)]
}

// On reports whether a boolean key is true, or a disabling key is set.
func (s *Settings) On(k Key) bool {
	text := k.Unset()
	if v := s.Value(k); v != nil {
		text = v.Text
	}
	return text == textTrue || text == textDisable
}

// Voids returns the files that Claude Code ignores because of a fault, or that permtui could not read.
func (s *Settings) Voids() []File {
	return slices.DeleteFunc(slices.Clone(s.Files), func(f File) bool { return f.Void == nil || f.Superseded })
}
