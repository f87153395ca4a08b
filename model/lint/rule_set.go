package lint

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

// kind says which of a rule's patterns is in use.
type kind int

const (
	// otherRule is compared only as text: a parameter, a skill, a subagent.
	otherRule kind = iota
	// toolRule is a bare rule, or one for "*".
	toolRule
	commandRule
	pathRule
	domainRule
)

// rule is a compiled entry of the allow, ask or deny list.
type rule struct {
	*model.Entry
	model.Rule
	err error

	kind    kind
	command pattern.Command
	path    pattern.Path
	domain  pattern.Domain
	// order is the rule's place among all the rules. One that is not in the settings comes last.
	order int

	examined  bool
	knownFlaw *flaw.Flaw
	// coveredBy is a rule that makes this one redundant. Following it never leads back.
	coveredBy *rule
}

// flaw is worked out on demand, since it parses a command and a draft needs it of few rules.
func (r *rule) flaw() *flaw.Flaw {
	if !r.examined {
		r.examined, r.knownFlaw = true, flaw.Of(r.List, r.Rule)
	}
	return r.knownFlaw
}

// suspension says why auto mode ignores the rule wherever it is. Empty settings leave classifyAllShell out of that:
// it is one person's switch, and suspends every shell rule on purpose.
func (r *rule) suspension() string { return decide.Suspended(&model.Settings{}, *r.Entry) }

// works reports whether other rules may rely on this one.
func (r *rule) works() bool { return r.flaw() == nil || r.flaw().Effect == flaw.Partial }

// keeper returns the rule that does r's job once the redundant rules are gone, which may be r.
func (r *rule) keeper() *rule {
	for r.coveredBy != nil {
		r = r.coveredBy
	}
	return r
}

// family names the path rules among which a negated pattern works.
type family struct {
	list  model.List
	scope model.Scope
}

// ruleSet holds the rules of the settings, and finds among them those that cover another.
type ruleSet struct {
	settings *model.Settings
	disk     model.Disk
	all      []*rule
	// byList holds the well-formed rules, and indexes narrows them down once index has been called.
	byList  map[model.List][]*rule
	indexes map[model.List]*gramIndex
	// firstPath and lastNegation hold the order of a family's first plain pattern and of its last negated one.
	firstPath, lastNegation map[family]int
	// systemPaths holds the files in which some single-slash pattern starts with a folder of the system.
	systemPaths map[string]bool
}

// newRuleSet compiles the rules for which keep, if there is one, returns true.
func newRuleSet(s *model.Settings, disk model.Disk, keep func(*model.Entry) bool) *ruleSet {
	set := &ruleSet{settings: s, disk: disk, byList: map[model.List][]*rule{},
		firstPath: map[family]int{}, lastNegation: map[family]int{}, systemPaths: map[string]bool{}}
	for _, f := range s.Files {
		for i := range f.Entries {
			if e := &f.Entries[i]; e.List.IsRule() && (keep == nil || keep(e)) {
				set.add(set.compile(e))
			}
		}
	}
	return set
}

func (set *ruleSet) compile(e *model.Entry) *rule {
	r := &rule{Entry: e, kind: otherRule, order: len(set.all) + 1}
	if r.Rule, r.err = model.ParseRule(e.List, e.Text); r.err != nil {
		return r
	}
	r.Tool = model.CurrentName(r.Tool)
	switch {
	case r.Bare() || r.Specifier == "*" || r.Tool == "WebFetch" && r.Specifier == "domain:*":
		r.kind = toolRule
	case r.List != model.Allow && isParam(r):
	case r.Tool == "Bash" || r.Tool == "PowerShell":
		r.kind, r.command = commandRule, pattern.NewCommand(r.Specifier)
	case r.Tool == "Read" || r.Tool == "Edit":
		r.kind, r.path = pathRule, pattern.NewPath(r.Specifier, e.List != model.Allow)
	case r.Tool == "WebFetch":
		r.kind = domainRule
		r.domain, _ = pattern.NewDomain(r.Specifier) // Any other specifier is a flaw.
	}
	return r
}

func isParam(r *rule) bool {
	_, ok := flaw.Param(r.List, r.Rule)
	return ok
}

func (set *ruleSet) add(r *rule) {
	set.all = append(set.all, r)
	if r.err != nil {
		return
	}
	set.byList[r.List] = append(set.byList[r.List], r)
	if r.kind != pathRule {
		return
	}
	switch f := (family{r.List, r.Scope}); {
	case r.path.Negated:
		set.lastNegation[f] = r.order
	case set.firstPath[f] == 0:
		set.firstPath[f] = r.order
	}
	fixed := r.path.Fixed()
	if r.path.Anchor == pattern.AtSettings && len(fixed) > 0 && wordlist.Has(systemFolders, fixed[0]) &&
		!set.disk.Exists(filepath.Join(set.start(r), fixed[0])) {
		set.systemPaths[r.File] = true
	}
}

func (set *ruleSet) hasPathBefore(r *rule) bool {
	first := set.firstPath[family{r.List, r.Scope}]
	return first > 0 && first < r.order
}

// index prepares the set for as many searches as it has rules.
func (set *ruleSet) index() {
	set.indexes = map[model.List]*gramIndex{}
	for l, rules := range set.byList {
		set.indexes[l] = newGramIndex(rules, literals)
	}
}

// candidates yields the rules of a list that might cover r, and perhaps others.
func (set *ruleSet) candidates(l model.List, r *rule) iter.Seq[*rule] {
	if index := set.indexes[l]; index != nil {
		return index.within(set.example(r))
	}
	return slices.Values(set.byList[l])
}

// literals returns text that is in the example of every rule that r covers.
func literals(r *rule) []string {
	switch r.kind {
	case toolRule:
		return strings.Split(strings.TrimSuffix(r.Tool, "__*"), "*")
	case commandRule:
		if stem, ok := r.command.Stem(); ok {
			return []string{stem}
		}
		return r.command.Literals
	case pathRule:
		return strings.Split(pathWildcards().ReplaceAllString(strings.Join(r.path.Segments, "*"), "*"), "*")
	case domainRule:
		return strings.Split(r.domain.Host, "*")
	}
	return []string{r.Specifier}
}

// example returns the text in which the literals of a rule that covers r are looked for.
func (set *ruleSet) example(r *rule) string {
	switch r.kind {
	case commandRule:
		text := strings.Join(r.command.Literals, anything)
		if squeezed := pattern.Squeeze(text); squeezed != text {
			text += anything + squeezed
		}
		return r.Tool + anything + text
	case pathRule:
		return "Read" + r.Tool + set.start(r) + anything + strings.Join(r.path.Segments, anything)
	}
	return r.Tool + anything + r.Specifier
}

// markRedundant looks for a rule that makes r redundant, and is not redundant itself so far.
func (set *ruleSet) markRedundant(r *rule) {
	if r.err == nil && r.works() {
		r.coveredBy = set.covering(r)
	}
}

// covering returns a rule of r's list, not marked as redundant, beside which r changes no verdict anywhere.
func (set *ruleSet) covering(r *rule) *rule {
	for other := range set.candidates(r.List, r) {
		if other != r && other.coveredBy == nil && set.replaces(other, r) &&
			appliesWherever(set.settings, other.Entry, r.Entry) && other.works() {
			return other
		}
	}
	return nil
}

// shadowing returns a rule of a stronger list that matches all of r's calls, at best one that applies wherever r does.
func (set *ruleSet) shadowing(r *rule) (found *rule) {
	for _, l := range []model.List{model.Deny, model.Ask} {
		if l == r.List {
			break
		}
		for other := range set.candidates(l, r) {
			switch {
			case other.Standing != model.Active || !set.overrules(other, r) || !other.works():
			case appliesWherever(set.settings, other.Entry, r.Entry):
				return other
			case found == nil:
				found = other
			}
		}
	}
	return found
}
