package model

import "slices"

// Settings holds everything that Claude Code reads for one start folder. It is not modified once made.
type Settings struct {
	Places Places
	// Trusted reports that the user accepted Claude Code's trust dialog for the project.
	Trusted bool
	// Files holds every source, absent ones too, from the lowest precedence to the highest. It has no project file
	// when that is the user file, as it is in the home folder.
	Files []File
	// Servers holds the names of the configured MCP servers, as rules write them.
	Servers []string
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
	s.keepLocks()
	for i := range s.Files {
		f := &s.Files[i]
		f.Entries = slices.Clone(f.Entries)
		var list List
		var standing Standing
		for j := range f.Entries {
			if f.Entries[j].List != list {
				list = f.Entries[j].List
				standing = s.ListStanding(f, list)
			}
			f.Entries[j].Standing = standing
		}
	}
	return s
}

func valueStanding(f *File, v Value) Standing {
	switch {
	case (f.Superseded || f.Role.rank > 0) && !lowerSourceSets(f, v):
		return Superseded
	case v.Key.IgnoredIn(f.Scope, v.Text):
		return IgnoredHere
	}
	return Active
}

// ListStanding says whether Claude Code uses what a file has, or would have, in a list.
func (s *Settings) ListStanding(f *File, l List) Standing {
	switch row := l.row(); {
	case f.Superseded && !s.joinsLockedList(f, l):
		return Superseded
	case l.IgnoredIn(f.Scope):
		return IgnoredHere
	case slices.Contains(f.Withheld, l):
		return Withheld
	case row.managedOnlyBy != "" && f.Scope != Managed && s.On(row.managedOnlyBy):
		if l.IsSandbox() {
			return LockedOut
		}
		return DroppedByPolicy
	case row.opensSandbox && f.Scope.InRepository() && s.SandboxLock() != nil:
		return LockedOut
	case row.needsTrust && f.TrustUnread != "":
		return TrustUnknown
	case row.needsTrust && s.NeedsTrust(f):
		return AwaitingTrust
	}
	return Active
}

// NeedsTrust reports whether the file's allow rules and directories are known to wait for the trust dialog.
func (s *Settings) NeedsTrust(f *File) bool {
	return !s.Trusted && f.TrustUnread == "" && (f.Scope == Project || f.Scope == Local && f.Tracked)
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

// Find returns the entries of a list that have this text, in every scope. It finds kinds and harms too.
func (s *Settings) Find(l List, text string) []Entry {
	found := slices.DeleteFunc(s.Entries(l), func(e Entry) bool { return e.Text != text })
	if e := s.FindKind(l, text); e != nil {
		found = append(found, *e)
	}
	return found
}

// InvalidFiles returns the invalid files, which Claude Code ignores, or that permtui could not read.
func (s *Settings) InvalidFiles() []File {
	return slices.DeleteFunc(slices.Clone(s.Files), func(f File) bool { return f.Invalid == nil || f.Superseded })
}
