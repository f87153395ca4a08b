package protect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/kind"
)

// UsesHook reports whether protections in a scope are stored as kinds, which the hook enforces. If not, they are stored
// as plain rules.
func UsesHook(s *model.Settings, scope model.Scope) bool {
	// A repository that switches hooks off does so only for itself, and the user's file is for all projects.
	off := s.HooksOff(model.User)
	return s.File(scope).Scope == model.User && (off == nil || off.Scope.InRepository())
}

// Missing returns the kinds and rules that Apply would add for a protection. It does not depend on the mode, or on what
// another scope has.
func Missing(s *model.Settings, k kind.Kind, scope model.Scope) []model.Edit {
	var edits []model.Edit
	f := s.File(scope)
	add := func(l model.List, text string) {
		edits = append(edits, model.Edit{Op: model.OpAdd, Scope: f.Scope, List: l, Text: text})
	}
	list := storedList(s, k)
	switch {
	case !UsesHook(s, scope):
	case list == "":
		add(ListOf(k), k.Entry())
	case s.KindStanding() != model.Active && s.KindStanding() != model.HooksOff:
		add(list, k.Entry()) // Saving it points the hook at this permtui.
		fallthrough
	default:
		for _, h := range harmsOff(s, k) {
			add(list, h.Entry())
		}
	}
	for _, text := range wantedRules(s, k, scope) {
		if len(entriesAmong(f, ListOf(k), []string{text}))+len(entriesAmong(f, model.Deny, []string{text})) == 0 {
			add(ListOf(k), text)
		}
	}
	return edits
}

// wantedRules returns the plain rules that a protection has in a scope.
func wantedRules(s *model.Settings, k kind.Kind, scope model.Scope) []string {
	switch {
	case !UsesHook(s, scope):
		return PlainRules(k)
	case k == kind.Secrets && storedList(s, k) != model.Ask && !s.On(model.ManagedRulesOnly):
		return secretReads()
	}
	return nil
}

// Apply makes the one change that switches protections on in a scope, and takes out of that scope the rules that an
// earlier permtui wrote for them. It fails where the change would have no effect.
func Apply(s *model.Settings, disk model.Disk, protections []kind.Kind, scope model.Scope) (model.Change, error) {
	f := s.File(scope)
	if f.Invalid != nil {
		return model.Change{}, &model.InvalidFileError{File: *f}
	}
	if standing := s.ListStanding(f, model.Ask); standing != model.Active && !UsesHook(s, scope) {
		return model.Change{}, errors.New("rules in " + string(scope) + " settings would stop nothing. " +
			standing.Meaning())
	}
	a := application{before: s, disk: disk, scope: scope}
	for _, k := range protections {
		added, replaced := Missing(s, k, scope), a.replaced(k)
		if len(added)+len(replaced) > 0 {
			a.changed = append(a.changed, k)
		}
		a.added = append(a.added, added...)
		for _, e := range slices.Backward(replaced) {
			a.removed = append(a.removed, e.Removal())
		}
	}
	if len(a.changed) == 0 {
		return model.Change{}, nil
	}
	a.keepMovedHarms()
	return model.Change{Summary: a.summary(), Edits: a.edits(), Notes: a.notes()}, nil
}

// application holds the state of one call of Apply.
type application struct {
	before         *model.Settings
	disk           model.Disk
	scope          model.Scope
	changed        []kind.Kind
	added, removed []model.Edit
}

// edits adds before it removes, so that a list keeps its place in the file. The kinds come after the rules, since the
// screen selects the last entry that a change adds.
func (a *application) edits() []model.Edit {
	rules := slices.DeleteFunc(slices.Clone(a.added), model.Edit.AddsKind)
	return slices.Concat(rules, a.addedKinds(), a.removed)
}

func (a *application) addedKinds() []model.Edit {
	return slices.DeleteFunc(slices.Clone(a.added), func(e model.Edit) bool { return !e.AddsKind() })
}

func (a *application) after() *model.Settings { return a.before.With(model.Change{Edits: a.edits()}) }

// replaced returns the rules to take out that an earlier release of permtui wrote. They stay while this project keeps
// the hook from running.
func (a *application) replaced(k kind.Kind) []model.Entry {
	s := a.before
	if UsesHook(s, a.scope) && s.HooksOff(model.User) != nil {
		return nil
	}
	wanted := wantedRules(s, k, a.scope)
	return slices.DeleteFunc(releasedEntries(s, s.File(a.scope), k), func(e model.Entry) bool {
		return slices.Contains(wanted, e.Text)
	})
}

// keepMovedHarms adds the harms that the removed rules stopped and that now belong to another protection, as erasing a
// disk was once part of files.
func (a *application) keepMovedHarms() {
	if len(a.removed) == 0 || !UsesHook(a.before, a.scope) {
		return
	}
	var texts []string
	for _, e := range a.removed {
		texts = append(texts, e.Text)
	}
	removed := newMatcher(a.before.Places, a.disk, model.Deny, model.User, texts...)
	engine := decide.New(a.after(), a.disk)
	for _, k := range a.changed {
		for _, call := range SamplesOf(k, a.before.Places).Harmful() {
			harms := engine.Inspect(call).Harms()
			if len(harms) == 0 || !removed.matches(call) {
				continue
			}
			after := a.after()
			isOn := func(h kind.Harm) bool { return !slices.Contains(harmsOff(after, h.Kind()), h) }
			if !slices.ContainsFunc(harms, isOn) {
				a.added = append(a.added, model.Edit{Op: model.OpAdd, Scope: model.User, List: model.Ask, Text: harms[0].Entry()})
			}
		}
	}
}

func (a *application) summary() string {
	var names, steps []string
	for _, k := range a.changed {
		names = append(names, string(k))
	}
	kinds := len(a.addedKinds())
	if kinds > 0 {
		steps = append(steps, display.Count(kinds, "kind"))
	}
	if rules := len(a.added) - kinds; rules > 0 {
		steps = append(steps, display.Count(rules, "rule"))
	}
	what := "add " + strings.Join(steps, " and ")
	switch older := display.Count(len(a.removed), "older rule"); {
	case len(steps) == 0:
		what = "remove " + older
	case len(a.removed) > 0:
		what += " in place of " + older
	}
	if len(names) == len(kind.Protections()) {
		names = []string{"all seven"}
	}
	return fmt.Sprintf("Protect %s in %s settings: %s", strings.Join(names, ", "), a.scope, what)
}

func (a *application) notes() []string {
	var notes []string
	s, off := a.before, a.before.HooksOff(model.User)
	switch {
	case !UsesHook(s, a.scope):
		why := "A kind can only be in user settings"
		if s.File(a.scope).Scope == model.User {
			why = off.Label() + " in " + off.Source() + " keeps permtui's hook from running"
		}
		notes = append(notes, why+", so these are plain rules. "+a.share())
	case off != nil:
		notes = append(notes, "The kinds do nothing in this project: "+off.Label()+" in "+off.Source()+
			" keeps permtui's hook from running. Plain rules in the local scope would hold here.")
	case len(a.removed) > 0:
		notes = append(notes, fmt.Sprintf("What the %s stopped now depends on permtui's hook, which does not run under "+
			"claude --bare or in a repository that sets disableAllHooks.", display.Count(len(a.removed), "older rule")))
	default:
		notes = append(notes, "permtui's hook enforces the protections, in every mode and project.")
	}
	after := a.after()
	deniesReads := func(s *model.Settings) bool {
		return slices.ContainsFunc(s.Active(model.Deny), func(e model.Entry) bool {
			return strings.HasPrefix(e.Text, "Read(")
		})
	}
	if !deniesReads(s) && deniesReads(after) && after.FindKind(model.Allow, kind.Read.Entry()) == nil {
		note := "With any Read deny rule, Claude Code asks about a line such as `cd src && ls`."
		if after.HooksOff(model.User) == nil {
			note += " '@read' in Allow ends those prompts."
		}
		notes = append(notes, note)
	}
	return notes
}

// share says how many of the samples the plain rules match.
func (a *application) share() string {
	stopped, samples := 0, 0
	for _, k := range a.changed {
		rules := newMatcher(a.before.Places, a.disk, ListOf(k), model.User, PlainRules(k)...)
		for _, call := range SamplesOf(k, a.before.Places).Harmful() {
			samples++
			if rules.matches(call) {
				stopped++
			}
		}
	}
	return fmt.Sprintf("They stop %s of %d sample calls.", percent(stopped, samples), samples)
}
