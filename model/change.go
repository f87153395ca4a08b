package model

import (
	"cmp"
	"slices"
)

// Op is the type of an Edit.
type Op string

// The types of edit.
const (
	// OpAdd appends Text to List, unless the file's list already has it. A kind goes to the hook: see Edit.AddsKind.
	OpAdd Op = "add"
	// OpPrepend adds Text as OpAdd does, but at the start of the list.
	OpPrepend Op = "prepend"
	// OpRemove removes the Nth entry of List that has Text, or the last such entry if there are fewer.
	OpRemove Op = "remove"
	// OpRemoveKind takes the kind or harm in Text out of List. See KindArgs.With.
	OpRemoveKind Op = "remove-kind"
	// OpReplace writes NewText in place of the entry that OpRemove would remove.
	OpReplace Op = "replace"
	// OpSet gives Key the value Text.
	OpSet Op = "set"
	// OpUnset removes Key from each of its paths.
	OpUnset Op = "unset"
	// OpResetAutoMode removes the autoMode key.
	OpResetAutoMode Op = "reset-auto-mode"
	// OpInstallHooks adds permtui's hooks, or points them at the running executable.
	OpInstallHooks Op = "install-hooks"
	// OpRemoveHooks removes permtui's hooks.
	OpRemoveHooks Op = "remove-hooks"
	// OpRepair corrects the mistakes in an invalid file.
	OpRepair Op = "repair"
	// OpAddTest appends the YAML item in Text to the project's test file. It is a change's only edit.
	OpAddTest Op = "add-test"
)

// Edit is one step of a Change, in one file.
type Edit struct {
	Op    Op
	Scope Scope
	// File is the file's Path, since a scope can have several. Empty is the scope's first, which takes new entries.
	// It may belong to another project.
	File          string
	List          List
	Key           Key
	Text, NewText string
	Nth           int
}

// Removal returns the edit that takes the entry out of its file.
func (e Entry) Removal() Edit {
	if e.IsKind {
		return Edit{Op: OpRemoveKind, Scope: e.Scope, File: e.File, List: e.List, Text: e.Text}
	}
	return Edit{Op: OpRemove, Scope: e.Scope, File: e.File, List: e.List, Text: e.Text, Nth: e.Nth}
}

// Change is what the user asked for, and one step of undo. Its edits apply in order, to the files as they are when it
// is saved. A change has no edits if what it asks for is already in effect.
type Change struct {
	// Summary says what the change does, in the imperative: "Add allow rule Bash(ls) to user settings".
	Summary string
	Edits   []Edit
	// Needs are the entries that make the edits harmless. A save is refused unless it leaves each in its list and file.
	Needs []Entry
	// Notes are consequences that the user should read.
	Notes []string
	// Outside holds the real paths outside the project that the user has agreed to write through a symlink.
	Outside []string
}

// With returns the settings as they would be after a change to their entries and values. Unlike a save, it also
// applies edits to read-only scopes. New entries have no line.
func (s *Settings) With(c Change) *Settings {
	files := slices.Clone(s.Files)
	for i := range files {
		f := &files[i]
		f.Entries, f.Values = slices.Clone(f.Entries), slices.Clone(f.Values)
		first := s.File(f.Scope).Path
		for _, e := range c.Edits {
			if e.Scope == f.Scope && cmp.Or(e.File, first) == f.Path {
				f.apply(e)
			}
		}
	}
	changed := NewSettings(s.Places, s.Trusted, files)
	changed.Servers = s.Servers
	return changed
}

// Unmet returns one of a change's Needs that the settings would lack after it, or nil.
func (s *Settings) Unmet(c Change) *Entry {
	type place struct {
		file string
		list List
		text string
	}
	held := map[place]bool{}
	for _, f := range s.With(c).Files {
		for _, e := range f.Entries {
			held[place{f.Path, e.List, e.Text}] = true
		}
	}
	for _, e := range c.Needs {
		if !held[place{e.File, e.List, e.Text}] {
			return &e
		}
	}
	return nil
}

func (f *File) apply(e Edit) {
	if e.ChangesKinds() || e.Op == OpRemoveHooks {
		f.applyToKinds(e)
		return
	}
	origin := Origin{Scope: f.Scope, File: f.Path}
	at := -1
	for i, seen := 0, 0; i < len(f.Entries) && seen <= e.Nth; i++ {
		if f.Entries[i].List == e.List && f.Entries[i].Text == e.Text {
			at, seen = i, seen+1
		}
	}
	switch {
	case e.Op == OpAdd && at < 0:
		f.Entries = append(f.Entries, Entry{Origin: origin, List: e.List, Text: e.Text})
	case e.Op == OpPrepend && at < 0:
		f.Entries = slices.Insert(f.Entries, 0, Entry{Origin: origin, List: e.List, Text: e.Text})
	case e.Op == OpRemove && at >= 0:
		f.Entries = slices.Delete(f.Entries, at, at+1)
	case e.Op == OpReplace && at >= 0:
		f.Entries[at].Text = e.NewText
	case e.Op == OpSet || e.Op == OpUnset:
		f.Values = slices.DeleteFunc(f.Values, func(v Value) bool { return v.Key == e.Key })
		if e.Op == OpSet {
			f.Values = append(f.Values, Value{Origin: origin, Key: e.Key, Text: e.Text})
		}
	case e.Op == OpResetAutoMode:
		f.Entries = slices.DeleteFunc(f.Entries, func(e Entry) bool { return e.List.IsAuto() })
		f.apply(Edit{Op: OpUnset, Key: ClassifyAllShell})
	}
}
