package lint

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unique"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/internal/rule"
	"permtui/model/parallel"
)

// manyRules is the smallest number of rules for which checking in parallel is faster.
const manyRules = 100

// checker holds what the checks of one run share.
type checker struct {
	settings *model.Settings
	disk     model.Disk
	rules    *ruleSet
	engine   func() *decide.Engine
	cache    *cache
	// context is the exposureContext of the settings.
	context func() unique.Handle[string]
}

func newChecker(s *model.Settings, disk model.Disk) *checker {
	return &checker{
		settings: s, disk: disk, cache: new(cache),
		engine:  sync.OnceValue(func() *decide.Engine { return decide.New(s, disk) }),
		context: sync.OnceValue(func() unique.Handle[string] { return exposureContext(s) }),
	}
}

// Check returns everything that is wrong with the settings, errors first. Correct settings have no finding.
func Check(s *model.Settings, disk model.Disk) []Finding {
	return newChecker(s, disk).check(func(model.Scope) bool { return true })
}

// check returns the findings in the wanted scopes.
func (c *checker) check(wanted func(model.Scope) bool) []Finding {
	s := c.settings
	c.rules = c.newRuleSet(nil)
	c.rules.index()
	findings := droppedDefaults(s, nil, model.SoftAllow, model.SoftDeny, model.HardDeny)
	findings = slices.Concat(findings, deadKinds(s), unavailableMode(s), c.memoryFolder())
	for i := range s.Files {
		if wanted(s.Files[i].Scope) {
			findings = append(findings, checkFile(s, &s.Files[i])...)
		}
	}
	// Later rules go first, so that of two that cover each other the earlier one stays.
	for _, r := range slices.Backward(c.rules.all) {
		if wanted(r.Scope) {
			c.rules.markRedundant(r)
		}
	}
	// Finding what each allow rule lets run takes most of the time, so a long list does it on every core.
	if all := c.rules.all; len(all) > manyRules {
		parallel.All(len(all), func(i int) {
			if all[i].Err == nil && wanted(all[i].Scope) {
				c.exposure(all[i])
			}
		})
	}
	for _, r := range c.rules.all {
		if wanted(r.Scope) {
			findings = append(findings, c.checkRule(r)...)
		}
	}
	for _, l := range slices.DeleteFunc(model.Lists(), model.List.IsRule) {
		entries := s.Entries(l)
		findings = append(findings, repeats(s, entries)...)
		for i := range entries {
			findings = append(findings, c.checkText(&entries[i])...)
		}
	}
	return finish(slices.DeleteFunc(findings, func(f Finding) bool { return !wanted(f.Scope) }), c.cache.mask)
}

// Draft returns the findings that text would have as a new entry of the list, quickly enough to run on each key press.
// Replacing is the entry being edited, or nil. The findings have no fix, and empty text has none at all. Whether the
// scope's entries are in effect is left to the notes of Settings.Add.
func Draft(
	s *model.Settings, disk model.Disk, l model.List, text string, scope model.Scope, replacing *model.Entry,
) []Finding {
	if text == "" {
		return nil
	}
	e := &model.Entry{Origin: model.Origin{Scope: scope}, List: l, Text: text}
	if f := s.File(scope); f != nil {
		e.Origin = model.Origin{Scope: f.Scope, File: f.Path}
	}
	c := newChecker(s, disk)
	var findings []Finding
	if l.IsRule() {
		c.rules = c.newRuleSet(func(other *model.Entry) bool {
			return mayCover(other.Text, text) && !same(other, replacing)
		})
		r := c.cache.checked(rule.Compile(e))
		c.rules.markRedundant(r)
		findings = c.checkRule(r)
	} else {
		findings = c.checkText(e)
	}
	if l.IsAuto() {
		findings = append(findings, c.checkSentence(e)...)
	}
	if other := findDuplicate(s, e, replacing); other != nil {
		findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Code == Redundant })
		findings = append(findings, about(e, Redundant, Note, fmt.Sprintf("already in %s settings", other.Scope),
			fmt.Sprintf("This is a duplicate: it is already in %s settings (%s).", other.Scope, s.Places.Where(other.Origin))))
	}
	for i := range findings {
		findings[i].Fix = nil
	}
	return Finish(findings)
}

// mayCover is a quick test that saves compiling most rules for a draft. It is false for a Bash rule that has a plain
// word which the draft lacks.
func mayCover(text, draft string) bool {
	specifier, isBash := strings.CutPrefix(text, "Bash(")
	if !isBash {
		return true
	}
	if end := strings.IndexAny(specifier, `*:\)`); end >= 0 {
		specifier = specifier[:end]
	}
	for word := range strings.FieldsSeq(specifier) {
		if !strings.Contains(draft, word) {
			return false
		}
	}
	return true
}

// same reports whether a and b are one entry, even if its file was read again in between. b may be nil.
func same(a, b *model.Entry) bool {
	return b != nil && a.Text == b.Text && a.List == b.List && a.File == b.File && a.Nth == b.Nth
}

// findDuplicate returns another entry with the list and text of e, from its own file if that has one.
func findDuplicate(s *model.Settings, e, replacing *model.Entry) (found *model.Entry) {
	for i := range s.Files {
		for j := range s.Files[i].Entries {
			other := &s.Files[i].Entries[j]
			if other.Text == e.Text && other.List == e.List && !same(other, replacing) &&
				(found == nil || other.File == e.File) {
				found = other
			}
		}
	}
	return found
}

// FixAll joins the safe fixes of findings into one change, which has no edits if there are none. The findings must
// come from one run of Check or Critique, and may be any part of it: a safe fix never relies on an entry that another
// one deletes.
func FixAll(s *model.Settings, findings []Finding) model.Change {
	var change model.Change
	var files []string
	seen := map[model.Edit]bool{}
	for _, f := range findings {
		if f.Fix == nil || !f.Fix.Safe {
			continue
		}
		change.Needs = append(change.Needs, f.Fix.Change.Needs...)
		for _, edit := range f.Fix.Change.Edits {
			if !seen[edit] {
				seen[edit], change.Edits = true, append(change.Edits, edit)
			}
		}
		change.Summary = f.Fix.Change.Summary
		if !slices.Contains(files, s.Places.Tilde(f.File)) {
			files = append(files, s.Places.Tilde(f.File))
		}
	}
	// Later duplicates go first, so that each Nth still holds when its turn comes.
	slices.SortStableFunc(change.Edits, func(a, b model.Edit) int { return b.Nth - a.Nth })
	switch len(change.Edits) {
	case 0:
		change.Summary = "Apply the safe fixes"
	case 1:
	default:
		if len(files) > 3 {
			files = []string{display.Count(len(files), "file")}
		}
		change.Summary = fmt.Sprintf("Delete %s without effect from %s",
			display.Count(len(change.Edits), "entry"), strings.Join(files, " and "))
	}
	return change
}
