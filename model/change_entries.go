package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// CheckText returns why text cannot be an entry of the list, or nil. For a rule the error is a *RuleError.
func CheckText(l List, text string) error {
	switch {
	case len(text) > MaxRuleBytes:
		return fmt.Errorf("the text is over the limit of %d KiB", MaxRuleBytes>>10)
	case !utf8.ValidString(text):
		return errors.New("the text is not valid UTF-8")
	case IsKindText(l, text):
		return checkKind(l, text)
	case l.IsRule():
		_, err := ParseRule(l, text)
		return err
	case strings.TrimSpace(text) == "":
		return fmt.Errorf("the %s is empty", l.Noun())
	}
	return nil
}

// Add makes the change that appends text to a list. The first custom rule of an auto mode section brings "$defaults"
// with it, so that the built-in rules stay in effect.
func (s *Settings) Add(l List, text string, scope Scope) (Change, error) {
	if err := s.checkTarget(l, text, scope); err != nil {
		return Change{}, err
	}
	if l.IsAuto() && text == DefaultsMarker {
		return s.SetBuiltIn(l, true)
	}
	return s.addTo(s.File(scope), l, text), nil
}

// AddAll makes one change that adds several texts to a list. There must be at least one.
func (s *Settings) AddAll(l List, texts []string, scope Scope) (Change, error) {
	var all Change
	for _, text := range texts {
		change, err := s.Add(l, text, scope)
		if err != nil {
			return Change{}, err
		}
		all.Summary, all.Edits, all.Notes = change.Summary, append(all.Edits, change.Edits...), change.Notes
	}
	if len(texts) > 1 && !slices.ContainsFunc(all.Edits, func(e Edit) bool { return !e.AddsKind() }) {
		all.Summary = fmt.Sprintf("Add %s to the %s list", strings.Join(texts, ", "), l)
	} else if len(texts) > 1 {
		all.Summary = fmt.Sprintf("Add %d entries to the %s list of %s settings", len(texts), l, scope)
	}
	return all, nil
}

// ReplaceAll makes the change that replaces an entry with several texts. Those after the first go to the end of the
// list.
func (s *Settings) ReplaceAll(e Entry, texts []string, scope Scope) (Change, error) {
	change, err := s.Replace(e, texts[0], scope)
	if err != nil || len(texts) == 1 {
		return change, err
	}
	f, _ := s.destination(e, e.List, texts[0], scope)
	for _, text := range texts[1:] {
		if err := CheckText(e.List, text); err != nil {
			return Change{}, err
		}
		change.Edits = append(change.Edits, s.addTo(f, e.List, text).Edits...)
	}
	change.Summary = fmt.Sprintf("Change %s %s to %s in %s settings",
		e.List.Noun(), e.Text, strings.Join(texts, " and "), f.Scope)
	return change, nil
}

func (s *Settings) addTo(f *File, l List, text string) Change {
	if IsKindText(l, text) {
		return s.addKind(l, text)
	}
	change := Change{Summary: fmt.Sprintf("Add %s %s to %s settings", l.Noun(), text, f.Scope)}
	if f.has(l, text) {
		return change
	}
	change.Edits = s.additions(f, l, text)
	if len(change.Edits) > 1 && !f.has(l, DefaultsMarker) {
		change.Notes = []string{fmt.Sprintf("%q comes with it, which keeps the built-in rules in effect.", DefaultsMarker)}
	}
	if standing := s.ListStanding(f, l); standing != Active {
		change.Notes = append(change.Notes, standing.Meaning())
	}
	return change
}

// additions returns the edits that put text in a list. They add "$defaults" even where the file has it now, since the
// section may be gone by the time they are saved.
func (s *Settings) additions(f *File, l List, text string) []Edit {
	add := Edit{Op: OpAdd, Scope: f.Scope, File: f.Path, List: l, Text: text}
	firstInFile := !slices.ContainsFunc(f.Entries, func(e Entry) bool { return e.List == l })
	if l.IsAuto() && (firstInFile || f.has(l, DefaultsMarker)) && s.Section(l).BuiltIn() {
		return []Edit{{Op: OpAdd, Scope: f.Scope, File: f.Path, List: l, Text: DefaultsMarker}, add}
	}
	return []Edit{add}
}

// Remove makes the change that deletes entries.
func (s *Settings) Remove(entries ...Entry) (Change, error) {
	if err := s.checkSources(entries); err != nil {
		return Change{}, err
	}
	if first := entries[0]; first.List.IsAuto() && first.Standing == Active && allMarkers(entries) {
		return s.SetBuiltIn(first.List, false)
	}
	change := Change{Summary: "Delete " + describe(entries), Edits: Removals(entries)}
	change.Notes = sectionNotes(s, s.With(change))
	return change, nil
}

// Replace makes the change that rewrites an entry in place, or puts the new text in another scope.
func (s *Settings) Replace(e Entry, text string, scope Scope) (Change, error) {
	f, err := s.destination(e, e.List, text, scope)
	if err := errors.Join(s.checkSources([]Entry{e}), err); err != nil {
		return Change{}, err
	}
	change := Change{Summary: fmt.Sprintf("Change %s %s to %s in %s settings", e.List.Noun(), e.Text, text, f.Scope)}
	switch {
	case f.Scope != e.Scope && text == e.Text:
		return s.Move([]Entry{e}, e.List, scope)
	case e.IsKind && KindName(text) == e.Text:
	case e.IsKind || IsKindText(e.List, text):
		added := s.addTo(f, e.List, text)
		change.Edits, change.Notes = slices.Concat([]Edit{e.Removal()}, added.Edits), added.Notes
	case f.Scope != e.Scope:
		added, err := s.ensure(f, e.List, text)
		change.Edits, change.Notes = slices.Concat(added.Edits, []Edit{e.Removal()}), added.Notes
		change.Notes = append(change.Notes, s.negationNotes(change)...)
		e.Text = text
		if s.Places.reanchor(e, f.Scope) != text {
			change.Notes = append(change.Notes, fmt.Sprintf("In %s settings a single slash starts at %s instead.",
				f.Scope, s.Places.Tilde(s.Places.Anchor(f.Scope))))
		}
		return change, err
	case text == e.Text:
	case f.has(e.List, text):
		change.Edits = append(s.additions(f, e.List, text), e.Removal())
		change.Notes = []string{"The list already has that text, so the two become one."}
	default:
		change.Edits = []Edit{
			{Op: OpReplace, Scope: e.Scope, File: e.File, List: e.List, Text: e.Text, NewText: text, Nth: e.Nth},
		}
	}
	if e.List.IsAuto() {
		change.Notes = append(change.Notes, sectionNotes(s, s.With(change))...)
	}
	return change, nil
}

// ensure makes the adding half of a move. Unlike Add, it has an edit even if the list holds the text now, since that
// copy may be gone by the time the change is saved.
func (s *Settings) ensure(f *File, l List, text string) (change Change, err error) {
	if l.IsAuto() && text == DefaultsMarker {
		change, err = s.SetBuiltIn(l, true)
	} else {
		change = s.addTo(f, l, text)
	}
	if err == nil && len(change.Edits) == 0 {
		change.Edits = s.additions(f, l, text)
	}
	return change, err
}

// destination returns the file in which e becomes text, in a list of a scope. In its own scope it stays in its file.
func (s *Settings) destination(e Entry, l List, text string, scope Scope) (*File, error) {
	f := s.File(scope)
	if scope == e.Scope {
		f = s.fileOf(e)
	}
	return f, checkTargetFile(f, l, text, scope)
}

// fileOf returns the file that holds an entry, or else the first of its scope.
func (s *Settings) fileOf(e Entry) *File {
	if i := slices.IndexFunc(s.Files, func(f File) bool { return f.Scope == e.Scope && f.Path == e.File }); i >= 0 {
		return &s.Files[i]
	}
	return s.File(e.Scope)
}

func (f *File) has(l List, text string) bool {
	return slices.ContainsFunc(f.Entries, func(e Entry) bool { return e.List == l && e.Text == text })
}

func allMarkers(entries []Entry) bool {
	return !slices.ContainsFunc(
		entries,
		func(e Entry) bool { return e.Text != DefaultsMarker || e.List != entries[0].List },
	)
}

// Removals returns the edits that remove entries. Later duplicates come first, so that each Nth is still right when its
// edit is applied.
func Removals(entries []Entry) []Edit {
	edits := make([]Edit, len(entries))
	for i, e := range entries {
		edits[i] = e.Removal()
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return b.Nth - a.Nth })
	return edits
}

func describe(entries []Entry) string {
	first := entries[0]
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Text != first.Text || e.Scope != first.Scope }) {
		return fmt.Sprintf("%d entries", len(entries))
	}
	if first.IsKind {
		return fmt.Sprintf("%s from the %s list", first.Text, first.List)
	}
	return fmt.Sprintf("%s %s from %s settings", first.List.Noun(), first.Text, first.Scope)
}

func (s *Settings) checkSources(entries []Entry) error {
	if len(entries) == 0 {
		return errors.New("no entry is chosen")
	}
	for _, e := range entries {
		if err := checkFile(s.fileOf(e), e.Scope); err != nil {
			return err
		}
	}
	return nil
}

func (s *Settings) checkTarget(l List, text string, scope Scope) error {
	return checkTargetFile(s.File(scope), l, text, scope)
}

func checkTargetFile(f *File, l List, text string, scope Scope) error {
	if err := checkFile(f, scope); err != nil {
		return err
	}
	if IsKindText(l, text) && f.Scope != User {
		return errKindScope
	}
	if !slices.Contains(l.Scopes(), f.Scope) {
		return fmt.Errorf("auto mode rules are ignored in %s settings, so save them in the user scope; "+
			"guidance for one project belongs in its CLAUDE.md", scope)
	}
	return CheckText(l, text)
}

func (s *Settings) checkWritable(scope Scope) error { return checkFile(s.File(scope), scope) }

// checkFile returns an error if a scope's file, which may be nil, cannot be changed.
func checkFile(f *File, scope Scope) error {
	switch {
	case scope.ReadOnly():
		return fmt.Errorf("the %s scope is read-only. %s", scope, scope.WhyReadOnly())
	case f == nil:
		return fmt.Errorf("there is no %s scope here", scope)
	case f.Invalid != nil:
		return &InvalidFileError{File: *f}
	}
	return nil
}

// InvalidFileError is the error for a change to a file that Claude Code ignores, or that permtui cannot read.
type InvalidFileError struct{ File File }

func (e *InvalidFileError) Error() string {
	if e.File.Unread {
		return fmt.Sprintf("%s: %v; nothing was changed", e.File.Path, e.File.Invalid)
	}
	return fmt.Sprintf("%s: %v; Claude Code ignores the whole file, and permtui cannot change it until that is fixed",
		e.File.Path, e.File.Invalid)
}

// RepairChange makes the change that repairs a scope's invalid file.
func RepairChange(scope Scope) Change {
	return Change{Summary: fmt.Sprintf("Repair the %s settings file", scope), Edits: []Edit{{Op: OpRepair, Scope: scope}}}
}

// Repair makes the change that repairs an invalid file.
func (f *File) Repair() Change {
	change := RepairChange(f.Scope)
	change.Edits[0].File = f.Path
	return change
}
