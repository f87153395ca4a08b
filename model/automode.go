package model

import (
	"fmt"
	"slices"
	"strings"
)

// DefaultsMarker is the entry that stands for a section's built-in rules.
const DefaultsMarker = "$defaults"

// AutoRules holds the four sections of auto mode, in the JSON form of "claude auto-mode defaults" and "config".
type AutoRules struct {
	Allow       []string `json:"allow"`
	SoftDeny    []string `json:"soft_deny"`
	HardDeny    []string `json:"hard_deny"`
	Environment []string `json:"environment"`
}

// Of returns one section's rules. A nil receiver stands for rules that are not known, and has none.
func (r *AutoRules) Of(l List) []string {
	if r == nil {
		return nil
	}
	return map[List][]string{SoftAllow: r.Allow, SoftDeny: r.SoftDeny, HardDeny: r.HardDeny, Environment: r.Environment}[l]
}

// Section is one of auto mode's lists, joined over the scopes that Claude Code reads it from.
type Section struct {
	List List
	// Custom holds the rules that people wrote.
	Custom []Entry
	// Markers holds the "$defaults" entries.
	Markers []Entry
}

// Section joins one of auto mode's lists.
func (s *Settings) Section(l List) Section {
	section := Section{List: l}
	for _, e := range s.Active(l) {
		if e.Text == DefaultsMarker {
			section.Markers = append(section.Markers, e)
		} else {
			section.Custom = append(section.Custom, e)
		}
	}
	return section
}

// BuiltIn reports whether the section's built-in rules are in effect.
func (c Section) BuiltIn() bool { return len(c.Markers) > 0 || len(c.Custom) == 0 }

// AutoConfig returns the rules that the classifier is given, as "claude auto-mode config" prints them.
func (s *Settings) AutoConfig(defaults *AutoRules) AutoRules {
	expand := func(l List) []string {
		entries, rules, expanded := withoutMergedRepeats(s.Active(l)), []string{}, false
		if len(entries) == 0 {
			return append(rules, defaults.Of(l)...)
		}
		for _, e := range entries {
			if e.Text != DefaultsMarker {
				rules = append(rules, e.Text)
			} else if !expanded {
				rules, expanded = append(rules, defaults.Of(l)...), true
			}
		}
		return rules
	}
	return AutoRules{expand(SoftAllow), expand(SoftDeny), expand(HardDeny), expand(Environment)}
}

// withoutMergedRepeats drops what Claude Code drops when it merges a list from several managed files: every managed
// entry that repeats an earlier one. Any other repeat stays.
func withoutMergedRepeats(entries []Entry) []Entry {
	first := slices.IndexFunc(entries, func(e Entry) bool { return e.Scope == Managed })
	if first < 0 || entries[first].File == entries[len(entries)-1].File {
		return entries
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(entries, func(e Entry) bool {
		repeat := seen[e.Text]
		seen[e.Text] = e.Scope == Managed
		return repeat
	})
}

// WithoutLabel returns what follows a rule's label, or the whole of a rule that has none.
func WithoutLabel(rule string) string {
	_, rest, _ := strings.Cut(rule, Label(rule))
	return rest
}

// Label returns the name that a rule's sentence starts with: the text before its first colon, less any bracketed
// note and Markdown emphasis. It is empty when the rule has none.
func Label(rule string) string {
	const longest = 80
	end := strings.IndexAny(rule, ":：[\n")
	if end <= 0 || rule[end] == '\n' || strings.HasPrefix(rule[end:], "://") || !strings.ContainsAny(rule[end:], ":：") {
		return ""
	}
	label := strings.Trim(rule[:end], "* \t")
	if len([]rune(label)) > longest {
		return ""
	}
	return label
}

// SetBuiltIn switches a section's built-in rules on or off, in the user file.
func (s *Settings) SetBuiltIn(l List, on bool) (Change, error) {
	section, title := s.Section(l), strings.ToLower(l.Title())
	if err := s.checkWritable(User); err != nil {
		return Change{}, err
	}
	if on {
		change := Change{Summary: fmt.Sprintf("Switch on the built-in %s rules", title)}
		if !slices.ContainsFunc(section.Markers, func(e Entry) bool { return e.Scope == User }) {
			change.Edits = []Edit{{Op: OpPrepend, Scope: User, List: l, Text: DefaultsMarker}}
		}
		return change, nil
	}
	change := Change{Summary: fmt.Sprintf("Switch off the built-in %s rules", title)}
	for _, e := range slices.Backward(section.Markers) {
		if e.Scope != User {
			return Change{}, fmt.Errorf("the built-in %s rules cannot be switched off here: the %s settings hold %q (%s)",
				title, e.Scope, DefaultsMarker, s.Places.Where(e.Origin))
		}
		change.Edits = append(change.Edits, e.Removal())
	}
	if len(section.Custom) == 0 {
		return Change{}, fmt.Errorf("add a custom %s first: with none, Claude Code always uses the built-in rules", l.Noun())
	}
	if section.BuiltIn() {
		change.Notes = []string{builtInLost(l)}
	}
	return change, nil
}

func builtInLost(l List) string {
	return fmt.Sprintf("The built-in %s rules will no longer apply, only the custom ones.", strings.ToLower(l.Title()))
}

// ResetAutoMode removes the whole autoMode key from the user file.
func (s *Settings) ResetAutoMode() (Change, error) {
	if err := s.checkWritable(User); err != nil {
		return Change{}, err
	}
	change := Change{Summary: "Reset auto mode in user settings"}
	if s.File(User).AutoModeLine > 0 {
		change.Edits = []Edit{{Op: OpResetAutoMode, Scope: User}}
	}
	return change, nil
}

// sectionNotes says what will apply in each section that loses its built-in rules, or the user's last custom rule.
func sectionNotes(before, after *Settings) []string {
	var notes []string
	mine := func(e Entry) bool { return e.Scope == User }
	for _, l := range AutoLists() {
		was, is := before.Section(l), after.Section(l)
		if !slices.ContainsFunc(was.Custom, mine) || slices.ContainsFunc(is.Custom, mine) {
			if was.BuiltIn() && !is.BuiltIn() {
				notes = append(notes, builtInLost(l))
			}
			continue
		}
		then := "the built-in rules alone will apply"
		switch {
		case len(is.Custom) > 0 && is.BuiltIn():
			then = fmt.Sprintf("the built-in rules and the %s ones will apply", is.Custom[0].Scope)
		case len(is.Custom) > 0:
			then = fmt.Sprintf("only the %s rules will apply, without the built-in ones", is.Custom[0].Scope)
		case !was.BuiltIn():
			then = "the built-in rules, which are now off, will apply again, and alone"
		}
		notes = append(notes, fmt.Sprintf("This is your last custom %s: %s.", l.Noun(), then))
	}
	return notes
}
