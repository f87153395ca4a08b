package ops

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/lint"
	"permtui/model/protect"
)

// Draft is an entry that a person has typed or pasted, and has not yet saved.
type Draft struct {
	List  model.List
	Text  string
	Scope model.Scope
	// Replaces is the entry that is being edited, or nil for a new one.
	Replaces *model.Entry
	// Spellings asks for further rules that match the spellings which a deny or ask rule misses.
	Spellings bool
}

// Entries returns the texts that the draft stands for, without the quotes and commas of a paste. If they differ from
// what was typed, note says so. The text of an entry that is being edited stays as it is until it is changed.
func (d Draft) Entries() (texts []string, note string, err error) {
	if d.Replaces != nil && d.Text == d.Replaces.Text {
		return []string{d.Text}, "", nil
	}
	if names := model.SplitKinds(d.List, d.Text); names != nil {
		return names, "", nil
	}
	return lint.CleanInput(d.List, d.Text)
}

// IsKind reports whether the draft names kinds, such as "@git", which can only be saved in the user scope.
func (d Draft) IsKind() bool { return model.SplitKinds(d.List, d.Text) != nil }

// Addition is the change that saves a draft, and what the person should know about it.
type Addition struct {
	Change model.Change
	// Findings are what lint would report on the entries.
	Findings []lint.Finding
	// Missed holds the spellings that the first entry does not match. Change has their rules if the draft asked.
	Missed protect.Missed
}

// Add returns the change that adds a draft, or that puts it in the place of the entry which it replaces.
func (p *Project) Add(s *model.Settings, d Draft) (Addition, error) {
	texts, _, err := d.Entries()
	if err != nil {
		return Addition{}, fmt.Errorf("%s: %w", d.Text, err)
	}
	var added Addition
	others := s
	if d.Replaces == nil {
		added.Change, err = s.AddAll(d.List, texts, d.Scope)
	} else {
		added.Change, err = s.ReplaceAll(*d.Replaces, texts, d.Scope)
		others = s.With(model.Change{Edits: []model.Edit{d.Replaces.Removal()}})
	}
	if err != nil {
		return Addition{}, err
	}
	if d.IsKind() {
		return added, nil
	}
	disk := p.Disk()
	for _, text := range texts {
		added.Findings = append(added.Findings, lint.Draft(s, disk, d.List, text, d.Scope, d.Replaces)...)
	}
	added.Missed = protect.Misses(others, disk, d.List, texts[0], d.Scope, texts[1:]...)
	if d.Spellings {
		added.Change, err = added.Missed.Extend(s, added.Change, d.List, d.Scope)
	}
	return added, err
}

// Remove returns the change that deletes entries. Its notes name the copies that stay in force in other places.
func Remove(s *model.Settings, entries ...model.Entry) (model.Change, error) {
	change, err := s.Remove(entries...)
	if err != nil {
		return change, err
	}
	const mostNotes = 5
	var notes []string
	after := s.With(change)
	for _, removed := range entries {
		subject := "It"
		if slices.ContainsFunc(entries, func(e model.Entry) bool { return e.Text != removed.Text }) {
			subject = removed.Text
		}
		for _, e := range after.Find(removed.List, removed.Text) {
			note := fmt.Sprintf("%s is still in %s settings (%s).", subject, e.Scope, s.Places.Where(e.Origin))
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	if more := len(notes) - mostNotes; more > 1 {
		notes = append(notes[:mostNotes], fmt.Sprintf("%d more copies stay too.", more))
	}
	change.Notes = slices.Concat(change.Notes, notes, secretRulesNote(s, after))
	return change, nil
}
