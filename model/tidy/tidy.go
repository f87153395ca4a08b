// Package tidy shrinks the allow list of one settings file, step by step. No step allows anything harmful that was not
// allowed before: it deletes rules, or writes ones that decide.Engine.Objection has passed.
package tidy

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/secret"
)

// Step is one kind of clean-up. Its value is the name that scripts see.
type Step string

// The steps.
const (
	Dead     Step = "dead"
	Families Step = "families"
	Narrow   Step = "narrow"
	Unused   Step = "unused"
)

// Steps returns the steps in their order.
func Steps() []Step { return []Step{Dead, Families, Narrow, Unused} }

// Title says what the step does.
func (s Step) Title() string {
	return map[Step]string{
		Dead: "Drop the dead and the covered", Families: "Replace each family with one safe rule",
		Narrow: "Narrow wide rules to what was used", Unused: "Drop what has not been used",
	}[s]
}

// Default reports whether the step's proposals are taken unless the user says otherwise. That a rule was not used says
// little about whether it is wanted.
func (s Step) Default() bool { return s != Unused }

// Proposal takes some rules out, and may put others in their place.
type Proposal struct {
	Drop []model.Entry
	Add  []string
	// Why is a phrase.
	Why string
	// needs holds the entries that make the dropping harmless.
	needs []model.Entry
}

// Pass is a clean-up after some of its steps. It is not modified once made.
type Pass struct {
	// Settings are as the steps so far leave them.
	Settings        *model.Settings
	disk            model.Disk
	here, elsewhere model.History
	file            model.Origin
	edits           []model.Edit
	needs           []model.Entry
	// before counts the file's allow rules at the start, and written holds those that the pass has added.
	before  int
	written []string
}

// Largest returns the writable file with the most allow rules.
func Largest(s *model.Settings) *model.File {
	largest := s.File(model.Local)
	for i := range s.Files {
		if f := &s.Files[i]; !f.Scope.ReadOnly() && len(allowed(f)) > len(allowed(largest)) {
			largest = f
		}
	}
	return largest
}

func allowed(f *model.File) []model.Entry {
	return slices.DeleteFunc(slices.Clone(f.Entries), func(e model.Entry) bool { return e.List != model.Allow })
}

// Start begins a pass over one of the settings' files. The calls of other projects count only for the user's file.
func Start(s *model.Settings, disk model.Disk, f *model.File, here, elsewhere model.History) *Pass {
	if f.Scope.InRepository() {
		elsewhere = model.History{}
	}
	return &Pass{
		Settings: s, disk: disk, here: here, elsewhere: elsewhere, file: model.Origin{Scope: f.Scope, File: f.Path}, before: len(allowed(f)),
	}
}

// Rules returns the file's allow rules as they are now.
func (p *Pass) Rules() []model.Entry {
	return slices.DeleteFunc(p.Settings.Entries(model.Allow), func(e model.Entry) bool { return e.File != p.file.File })
}

// movable returns the rules that a step may take out. One with a secret is left to its finding, since deleting it cannot
// be undone.
func (p *Pass) movable() []model.Entry {
	return slices.DeleteFunc(p.Rules(), func(e model.Entry) bool { return secret.Mask(e.Text) != e.Text })
}

// Propose returns what a step would do now.
func (p *Pass) Propose(step Step) []Proposal {
	switch step {
	case Dead:
		return p.dead()
	case Families:
		return p.families(decide.New(p.Settings, p.disk))
	case Narrow:
		return p.narrowed(decide.New(p.Settings, p.disk))
	}
	return p.unused()
}

// Edits returns the change that some proposals of one step make.
func (p *Pass) Edits(chosen []Proposal) model.Change {
	var added []model.Edit
	var removed []model.Entry
	for _, proposal := range chosen {
		for _, text := range proposal.Add {
			added = append(
				added,
				model.Edit{Op: model.OpAdd, Scope: p.file.Scope, File: p.file.File, List: model.Allow, Text: text},
			)
		}
		removed = append(removed, proposal.Drop...)
	}
	return model.Change{Edits: append(added, model.Removals(removed)...)}
}

// With returns the pass after some proposals of one step.
func (p *Pass) With(chosen []Proposal) *Pass {
	next, change := *p, p.Edits(chosen)
	next.Settings, next.edits = p.Settings.With(change), slices.Concat(p.edits, change.Edits)
	for _, proposal := range chosen {
		next.written, next.needs = slices.Concat(next.written, proposal.Add), slices.Concat(next.needs, proposal.needs)
	}
	return &next
}

// Change returns all the steps so far, as one step of undo.
func (p *Pass) Change() model.Change {
	// The user has seen a later step drop or replace these.
	needs := slices.DeleteFunc(slices.Clone(p.needs), func(e model.Entry) bool {
		return !slices.ContainsFunc(p.Settings.Find(e.List, e.Text), func(now model.Entry) bool { return now.File == e.File })
	})
	return model.Change{Edits: p.edits, Needs: needs, Summary: fmt.Sprintf("Tidy %s settings from %s to %s",
		p.file.Scope, display.Count(p.before, "allow rule"), display.Number(len(p.Rules())))}
}
