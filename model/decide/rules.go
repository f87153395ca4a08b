package decide

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// The tools that the decision treats specially.
const (
	toolBash       = "Bash"
	toolMonitor    = "Monitor"
	toolPowerShell = "PowerShell"
	toolRead       = "Read"
	toolEdit       = "Edit"
	toolWrite      = "Write"
	toolWebFetch   = "WebFetch"
	toolAgent      = "Agent"
	toolSkill      = "Skill"
)

// rule is an entry of a list, compiled. Which of its patterns is set depends on its shelf.
type rule struct {
	model.Rule
	entry *model.Entry
	// order counts the rules before this one in its list.
	order   int
	tool    pattern.Tool
	command pattern.Command
	param   pattern.Param
	path    *pathRule
}

type pathRule struct {
	pattern.Path
	// link holds the pattern's fixed start and the place that it leads to, if a symlink makes them differ.
	link     [2]string
	linkOnce sync.Once
}

// shelf is a group of rules, so that a call is compared with few of them.
type shelf struct {
	kind shelfKind
	name string
}

type shelfKind int

const (
	wholeTool      shelfKind = iota // bare and (*) rules, by tool
	manyTools                       // bare rules for a glob or an MCP server
	bySpecifier                     // rules with a specifier, by tool; not those for Bash
	byParam                         // parameter rules, by tool
	byLeadingWords                  // Bash rules, by the fixed words, up to two, that they start with
	negatedPaths                    // "!path" rules, by tool
	malformedRule                   // entries that Claude Code skips
)

// ruleSet is the compiled rules of one list.
type ruleSet struct {
	list    model.List
	shelves map[shelf][]*rule
	count   int
}

func newRuleSet(l model.List) *ruleSet { return &ruleSet{list: l, shelves: map[shelf][]*rule{}} }

// fill adds the settings' active entries, or the others, to the sets of their lists.
func fill(s *model.Settings, active bool, sets ...*ruleSet) {
	for _, file := range s.Files {
		for i := range file.Entries {
			for _, set := range sets {
				if entry := &file.Entries[i]; entry.List == set.list && (entry.Standing == model.Active) == active {
					set.add(entry)
				}
			}
		}
	}
}

func (s *ruleSet) restrictive() bool { return s.list != model.Allow }

func (s *ruleSet) on(kind shelfKind, name string) []*rule { return s.shelves[shelf{kind, name}] }

func (s *ruleSet) put(kind shelfKind, name string, r *rule) {
	s.shelves[shelf{kind, name}] = append(s.on(kind, name), r)
}

// guardsReads reports whether the set has any Read rule. Claude Code is then stricter with paths that it cannot see.
func (s *ruleSet) guardsReads() bool {
	return len(s.on(bySpecifier, toolRead))+len(s.on(wholeTool, toolRead)) > 0
}

func (s *ruleSet) clone() *ruleSet {
	shelves := maps.Clone(s.shelves)
	for key, rules := range shelves {
		shelves[key] = slices.Clip(rules)
	}
	return &ruleSet{list: s.list, shelves: shelves, count: s.count}
}

func (s *ruleSet) add(entry *model.Entry) {
	parsed, err := model.ParseRule(s.list, entry.Text)
	r := &rule{Rule: parsed, entry: entry, order: s.count}
	s.count++
	r.Tool = model.CurrentName(r.Tool)
	switch {
	case err != nil:
		s.put(malformedRule, "", r)
	case r.Bare() || r.Specifier == "*" && !isMCP(r.Tool):
		if r.tool = pattern.NewTool(r.Tool); len(r.tool.Name) > 1 || r.tool.Server != "" {
			s.put(manyTools, "", r)
		} else {
			s.put(wholeTool, r.Tool, r)
		}
	default:
		s.addSpecific(r)
	}
}

func (s *ruleSet) addSpecific(r *rule) {
	if s.restrictive() {
		if param, ok := pattern.NewParam(r.Specifier); ok && !isContentField(r.Tool, param.Field) {
			r.param = param
			s.put(byParam, r.Tool, r)
		}
	}
	switch r.Tool {
	case toolBash:
		r.command = pattern.NewCommand(r.Specifier)
		s.put(byLeadingWords, leadingWords(r.command), r)
		return
	case toolPowerShell:
		r.command = pattern.NewCommand(canonicalPowerShell(r.Specifier))
	case toolSkill:
		r.command = pattern.NewCommand(r.Specifier)
	case toolRead, toolEdit:
		if r.path = (&pathRule{Path: pattern.NewPath(r.Specifier, s.restrictive())}); r.path.Negated {
			s.put(negatedPaths, r.Tool, r)
			return
		}
	}
	s.put(bySpecifier, r.Tool, r)
}

// isContentField reports the field that a tool's own specifier matches, and a parameter rule never does.
func isContentField(tool, field string) bool {
	return field == model.MainField(tool) && tool != toolAgent
}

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

// candidates returns the shelves of Bash rules that could match a squeezed text, the most particular first.
func (s *ruleSet) candidates(text string) (shelves [3][]*rule) {
	one, two := firstWords(text)
	if two != one {
		shelves[0] = s.on(byLeadingWords, two)
	}
	if one != "" {
		shelves[1] = s.on(byLeadingWords, one)
	}
	shelves[2] = s.on(byLeadingWords, "")
	return shelves
}

// forProgram returns every Bash rule that starts with a program, in the order of the list.
func (s *ruleSet) forProgram(program string) []*rule {
	var found []*rule
	for key, rules := range s.shelves {
		if key.kind == byLeadingWords && pattern.FirstWord(key.name) == program {
			found = append(found, rules...)
		}
	}
	slices.SortFunc(found, func(a, b *rule) int { return a.order - b.order })
	return found
}
