// Package tidy reviews the allow rules of one settings file, and proposes how to make them fewer and safer. It deletes
// rules, writes only rules that decide.Engine.Objection has passed, and adds a kind only when it is told to.
package tidy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
)

// Proposal takes some rules out, and may put rules or kinds in their place.
type Proposal struct {
	Drop []model.Entry
	Add  []string
	// Why is a phrase, and Detail, if not empty, explains it in sentences.
	Why, Detail string
	// Taken reports that the proposal is part of the review's change.
	Taken bool
	// Locked reports that the proposal cannot be taken. It is there to say why its rule stays.
	Locked bool
	// needs holds the entries that make the dropping harmless.
	needs []model.Entry
}

// Key identifies a proposal within its stage, from one version of a review to the next.
func (p Proposal) Key() string {
	if len(p.Drop) > 1 {
		return strings.Join(p.Add, "\x00")
	}
	return fmt.Sprint(p.Drop[0].Text, "\x00", p.Drop[0].Nth)
}

// Group is the proposals of one stage.
type Group struct {
	Stage     Stage
	Proposals []Proposal
	// Settings are as the earlier groups leave them.
	Settings *model.Settings
}

// Taken returns the proposals that are taken.
func (g Group) Taken() []Proposal {
	return slices.DeleteFunc(slices.Clone(g.Proposals), func(p Proposal) bool { return !p.Taken })
}

// Open returns the proposals that can be taken.
func (g Group) Open() []Proposal {
	return slices.DeleteFunc(slices.Clone(g.Proposals), func(p Proposal) bool { return p.Locked })
}

// Input is what a review works from.
type Input struct {
	Settings *model.Settings
	Disk     model.Disk
	// File is the one of the settings' files that is reviewed.
	File *model.File
	// Here holds this project's calls. Those of the others, Elsewhere, count only for the user's file.
	Here, Elsewhere model.History
	// Silences keep a dangerous rule whose finding the user has silenced.
	Silences []lint.Silence
}

// choice names a proposal, or with an empty key all those of a stage.
type choice struct {
	stage Stage
	key   string
}

// Review is the proposals for one file, with those that are taken. It is not modified once made.
type Review struct {
	Input
	// Groups has a group for each stage, in order. Each builds on what is taken of those before it.
	Groups []Group
	// chosen holds the choices that differ from the defaults.
	chosen map[choice]bool
	// result is the settings after all that is taken.
	result *model.Settings
}

// Largest returns the writable file with the most allow rules.
func Largest(s *model.Settings) *model.File {
	largest := s.File(model.Local)
	for i := range s.Files {
		f := &s.Files[i]
		if !f.Scope.ReadOnly() && len(allowRules(s, f)) > len(allowRules(s, largest)) {
			largest = f
		}
	}
	return largest
}

// allowRules returns the allow rules that some settings have in a file.
func allowRules(s *model.Settings, f *model.File) []model.Entry {
	return slices.DeleteFunc(s.Entries(model.Allow), func(e model.Entry) bool { return e.File != f.Path })
}

// New reviews a file, and takes the stages that are taken by default.
func New(in Input) *Review {
	if in.File.Scope.InRepository() {
		in.Elsewhere = model.History{}
	}
	r := &Review{Input: in, chosen: map[choice]bool{}, result: in.Settings}
	r.proposeRemaining()
	return r
}

// Take returns the review with one proposal of a stage taken or left.
func (r *Review) Take(stage Stage, p Proposal, taken bool) *Review {
	chosen := maps.Clone(r.chosen)
	chosen[choice{stage, p.Key()}] = taken
	return r.redoFrom(stage, chosen)
}

// TakeAll returns the review with all the proposals of some stages taken or left. The stages are given in order.
func (r *Review) TakeAll(taken bool, stages ...Stage) *Review {
	chosen := maps.Clone(r.chosen)
	maps.DeleteFunc(chosen, func(c choice, _ bool) bool { return slices.Contains(stages, c.stage) })
	for _, stage := range stages {
		chosen[choice{stage: stage}] = taken
	}
	return r.redoFrom(stages[0], chosen)
}

// redoFrom applies new choices to a stage's proposals, and works out the later stages again.
func (r *Review) redoFrom(stage Stage, chosen map[choice]bool) *Review {
	at := slices.Index(Stages(), stage)
	next := &Review{Input: r.Input, Groups: slices.Clone(r.Groups[:at]), chosen: chosen, result: r.Groups[at].Settings}
	next.addGroup(stage, slices.Clone(r.Groups[at].Proposals))
	next.proposeRemaining()
	return next
}

func (r *Review) proposeRemaining() {
	for _, row := range stageTable()[len(r.Groups):] {
		r.addGroup(row.stage, row.propose(r))
	}
}

func (r *Review) addGroup(stage Stage, proposals []Proposal) {
	byDefault, ok := r.chosen[choice{stage: stage}]
	if !ok {
		byDefault = stage.row().byDefault
	}
	for i, p := range proposals {
		taken, ok := r.chosen[choice{stage, p.Key()}]
		proposals[i].Taken = !p.Locked && (taken || !ok && byDefault)
	}
	group := Group{Stage: stage, Proposals: proposals, Settings: r.result}
	r.Groups = append(r.Groups, group)
	r.result = r.result.With(r.ChangeOf(group.Taken()))
}

// Group returns the group of a stage.
func (r *Review) Group(stage Stage) Group { return r.Groups[slices.Index(Stages(), stage)] }

// Counts returns how many allow rules the file has before and after the review's change.
func (r *Review) Counts() (before, after int) {
	return len(allowRules(r.Settings, r.File)), len(allowRules(r.result, r.File))
}

// AddedKinds returns the kinds that the review's change puts in Allow.
func (r *Review) AddedKinds() []string {
	var kinds []string
	for _, e := range r.ChangeOf(r.Group(Kinds).Taken()).Edits {
		if e.AddsKind() {
			kinds = append(kinds, e.Text)
		}
	}
	return kinds
}

// ChangeOf returns the change that some proposals of one group make to the group's settings.
func (r *Review) ChangeOf(proposals []Proposal) model.Change {
	var added []model.Edit
	var removed []model.Entry
	for _, p := range proposals {
		for _, text := range p.Add {
			edit := model.Edit{Op: model.OpAdd, Scope: r.File.Scope, File: r.File.Path, List: model.Allow, Text: text}
			if edit.AddsKind() {
				edit.Scope, edit.File = model.User, ""
			}
			if !slices.Contains(added, edit) {
				added = append(added, edit)
			}
		}
		removed = append(removed, p.Drop...)
	}
	return model.Change{Edits: append(added, model.Removals(removed)...)}
}

// Change returns all that is taken; one undo reverts it all.
func (r *Review) Change() model.Change {
	var change model.Change
	for _, g := range r.Groups {
		change.Edits = append(change.Edits, r.ChangeOf(g.Taken()).Edits...)
		for _, p := range g.Taken() {
			change.Needs = append(change.Needs, p.needs...)
		}
	}
	// A rule that the review itself writes, or drops in a later group, cannot be required of the file.
	change.Needs = slices.DeleteFunc(change.Needs, func(e model.Entry) bool {
		return !holds(r.Settings, e) || !holds(r.result, e)
	})
	before, after := r.Counts()
	change.Summary = fmt.Sprintf("Tidy %s settings from %s to %s",
		r.File.Scope, display.Count(before, "allow rule"), display.Number(after))
	if kinds := r.AddedKinds(); len(kinds) > 0 {
		change.Summary += ", and allow " + strings.Join(kinds, ", ")
	}
	return change
}

func holds(s *model.Settings, e model.Entry) bool {
	return slices.ContainsFunc(s.Find(e.List, e.Text), func(other model.Entry) bool { return other.File == e.File })
}
