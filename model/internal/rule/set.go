package rule

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// Set is the rules of one list, grouped so that a call is compared with few of them.
type Set struct {
	List   model.List
	groups map[group][]*Rule
}

type group struct {
	kind groupKind
	name string
}

type groupKind int

const (
	wholeTool      groupKind = iota // bare and (*) rules, by tool
	manyTools                       // bare rules for a glob or an MCP server
	bySpecifier                     // rules with a specifier, by tool; not those for Bash
	byParam                         // parameter rules, by tool
	byLeadingWords                  // Bash rules, by the fixed words, up to two, that they start with
	byFirstByte                     // Bash rules with a wildcard in their first word, by that word's first byte
	anyStart                        // Bash rules that start with a wildcard
	negatedPaths                    // "!path" rules, by tool
	malformed                       // entries that Claude Code skips
)

// NewSet returns the set of those rules that belong to the list.
func NewSet(l model.List, rules []*Rule) *Set { return (&Set{List: l}).With(rules...) }

// With returns a set that also has those of the rules that belong to its list.
func (s *Set) With(rules ...*Rule) *Set {
	wider := &Set{List: s.List, groups: make(map[group][]*Rule, len(s.groups))}
	for key, members := range s.groups {
		wider.groups[key] = slices.Clip(members)
	}
	for _, r := range rules {
		if r.List != s.List {
			continue
		}
		key := groupOf(r)
		wider.groups[key] = append(wider.groups[key], r)
		if r.Param != nil && r.Kind != Tool {
			key = group{byParam, r.Tool}
			wider.groups[key] = append(wider.groups[key], r)
		}
	}
	return wider
}

func groupOf(r *Rule) group {
	switch {
	case r.Err != nil:
		return group{malformed, ""}
	case len(r.Name.Name) > 1 || r.Name.Server != "":
		return group{manyTools, ""}
	case r.Kind == Tool:
		return group{wholeTool, r.Tool}
	case r.Tool == "Bash":
		return commandGroup(r.Command)
	case r.Path != nil && r.Path.Negated:
		return group{negatedPaths, r.Tool}
	}
	return group{bySpecifier, r.Tool}
}

func commandGroup(c pattern.Command) group {
	switch words := leadingWords(c); {
	case words != "" || c.Kind != pattern.Wildcard:
		return group{byLeadingWords, words}
	case c.Literals[0] == "":
		return group{anyStart, ""}
	}
	return group{byFirstByte, firstByte(c.Literals[0])}
}

// Empty reports whether the set has no rule.
func (s *Set) Empty() bool { return len(s.groups) == 0 }

// Restrictive reports whether the set holds deny or ask rules.
func (s *Set) Restrictive() bool { return s.List != model.Allow }

// Whole returns the bare and (*) rules that spell out the tool's name.
func (s *Set) Whole(tool string) []*Rule { return slices.Clip(s.groups[group{wholeTool, tool}]) }

// Specific returns the rules with a specifier for a tool other than Bash, less those that start with "!".
func (s *Set) Specific(tool string) []*Rule { return s.groups[group{bySpecifier, tool}] }

// Negated returns a tool's path rules that start with "!".
func (s *Set) Negated(tool string) []*Rule { return s.groups[group{negatedPaths, tool}] }

// Params returns the rules that compare a field of the tool's input.
func (s *Set) Params(tool string) []*Rule { return s.groups[group{byParam, tool}] }

// Malformed returns the entries that Claude Code skips.
func (s *Set) Malformed() []*Rule { return s.groups[group{malformed, ""}] }

// ForTool returns the rules that cover every call of a tool.
func (s *Set) ForTool(tool string) []*Rule {
	found := s.Whole(tool)
	for _, r := range s.groups[group{manyTools, ""}] {
		if r.Name.Match(tool) {
			found = append(found, r)
		}
	}
	return found
}

// ForCommand appends the Bash rules that match one text.
func (s *Set) ForCommand(found []*Rule, text string) []*Rule {
	squeezed := pattern.Squeeze(text)
	byWords := s.byWords(squeezed)
	groups := [...][]*Rule{ // The most particular come first.
		byWords[0], byWords[1], s.groups[group{byFirstByte, firstByte(squeezed)}], s.groups[group{anyStart, ""}],
	}
	for _, rules := range groups {
		for _, r := range rules {
			if exact := r.Command.Kind == pattern.Exact; exact && r.Command.Match(text) ||
				!exact && r.Command.MatchSqueezed(squeezed) {
				found = append(found, r)
			}
		}
	}
	return found
}

// EqualTo appends the exact Bash rules whose command equals the text and, if prefixes is set, the ":*" rules whose
// prefix does.
func (s *Set) EqualTo(found []*Rule, text string, prefixes bool) []*Rule {
	squeezed := pattern.Squeeze(text)
	for _, rules := range s.byWords(squeezed) {
		for _, r := range rules {
			c := r.Command
			if c.Kind == pattern.Exact && c.Match(text) || c.Kind == pattern.Prefix && prefixes && c.Literals[0] == squeezed {
				found = append(found, r)
			}
		}
	}
	return found
}

// ForProgram returns every Bash rule that starts with a program, in the order of the list.
func (s *Set) ForProgram(program string) []*Rule {
	var found []*Rule
	for key, rules := range s.groups {
		if key.kind == byLeadingWords && pattern.FirstWord(key.name) == program {
			found = append(found, rules...)
		}
	}
	slices.SortFunc(found, func(a, b *Rule) int { return a.Order - b.Order })
	return found
}

// byWords returns the Bash rules that start with the first two words of a squeezed text, and those with its first word.
func (s *Set) byWords(text string) (groups [2][]*Rule) {
	one, two := firstWords(text)
	if two != one {
		groups[0] = s.groups[group{byLeadingWords, two}]
	}
	groups[1] = s.groups[group{byLeadingWords, one}]
	return groups
}

func firstByte(text string) string { return text[:min(len(text), 1)] }

// leadingWords returns the first two words of every command that a pattern matches, or as many as are fixed.
func leadingWords(c pattern.Command) string {
	text := pattern.Squeeze(c.Literals[0])
	if c.Kind == pattern.Wildcard {
		text = text[:max(strings.LastIndexByte(text, ' '), 0)]
	}
	_, two := firstWords(text)
	return two
}

// firstWords returns the first word of a squeezed text, and its first two.
func firstWords(text string) (one, two string) {
	one, rest, more := strings.Cut(text, " ")
	if second, _, _ := strings.Cut(rest, " "); more && second != "" {
		return one, text[:len(one)+1+len(second)]
	}
	return one, one
}
