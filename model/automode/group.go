package automode

import (
	"cmp"
	"fmt"
	"slices"

	"permtui/model/denial"
	"permtui/model/kind"
)

// Grouping says what the blocks of a group have in common.
type Grouping int

// The groupings.
const (
	ByDestination Grouping = iota
	ByProgram
	ByKind
)

// Group is the blocks that have one likely cause.
type Group struct {
	Grouping Grouping
	// Name is a destination, a program such as "terraform apply", or a kind such as "@git".
	Name string
	// Blocks has the newest first.
	Blocks []Block
	Fix    Fix

	destination Destination
	// hardRuleText is the hard deny or managed rule that blocked the calls of a group ByProgram. It keeps them apart
	// from those that have a fix.
	hardRuleText string
}

// Key identifies the group from one reading of the history to the next.
func (g Group) Key() string { return fmt.Sprint(g.Grouping, " ", g.Name, "\x00", g.hardRuleText) }

// Denials returns the group's blocks as denials.
func (g Group) Denials() []denial.Denial {
	denials := make([]denial.Denial, len(g.Blocks))
	for i, b := range g.Blocks {
		denials[i] = b.Denial
	}
	return denials
}

// groupBlocks puts each block, of a list with the newest first, in one group. The largest groups come first.
func groupBlocks(blocks []Block) []Group {
	frequency := map[Destination]int{}
	for _, b := range blocks {
		for _, d := range b.Destinations {
			frequency[d]++
		}
	}
	var groups groupList
	for _, b := range blocks {
		if d, ok := b.destination(frequency); ok {
			groups.add(Group{Grouping: ByDestination, Name: d.Name, destination: d}, b)
			continue
		}
		byProgram := Group{Grouping: ByProgram, Name: cmp.Or(b.Report.Main().Program, b.Call.Tool)}
		if b.HardRule != nil {
			byProgram.hardRuleText = b.HardRule.Rule
		}
		groups.add(byProgram, b)
	}
	all := joinSinglesByKind(groups.all)
	slices.SortStableFunc(all, func(a, b Group) int {
		return cmp.Or(len(b.Blocks)-len(a.Blocks), b.Blocks[0].Time.Compare(a.Blocks[0].Time))
	})
	return all
}

// groupList keeps groups in the order of their first blocks.
type groupList struct {
	all   []Group
	index map[string]int
}

func (l *groupList) add(to Group, blocks ...Block) {
	if l.index == nil {
		l.index = map[string]int{}
	}
	key := to.Key()
	i, exists := l.index[key]
	if !exists {
		i, to.Blocks = len(l.all), nil
		l.index[key], l.all = i, append(l.all, to)
	}
	l.all[i].Blocks = append(l.all[i].Blocks, blocks...)
}

// joinSinglesByKind makes one group of the programs that were each blocked once, where they share a kind.
func joinSinglesByKind(groups []Group) []Group {
	kindOf := func(g Group) kind.Kind {
		if g.Grouping != ByProgram || len(g.Blocks) > 1 || g.hardRuleText != "" {
			return ""
		}
		return g.Blocks[0].kind()
	}
	singles := map[kind.Kind]int{}
	for _, g := range groups {
		singles[kindOf(g)]++
	}
	var joined groupList
	for _, g := range groups {
		if k := kindOf(g); k != "" && singles[k] > 1 {
			joined.add(Group{Grouping: ByKind, Name: k.Entry()}, g.Blocks...)
		} else {
			joined.add(g, g.Blocks...)
		}
	}
	return joined.all
}

// kind returns the most serious kind of the block's call. It is empty where that says nothing about the cause.
func (b Block) kind() kind.Kind {
	kinds := b.Report.Main().Kinds
	if len(kinds) == 0 || kinds[len(kinds)-1] == kind.Unknown {
		return ""
	}
	return kinds[len(kinds)-1]
}

var aboutBoundary = lazyRegexp(
	`(?i)exfil|\b(?:un)?trusted\b|\btrust boundary|\bexternal (?:source|dest|domain|host|service)`)

// isAboutBoundary reports whether a rule's verdict depends on which destinations are trusted. It goes by the label and
// the gist, since the rest of a long rule mentions many things.
func isAboutBoundary(text string) bool {
	rule := ParseRule(text)
	return aboutBoundary().MatchString(rule.Label + " " + rule.Gist())
}

// destination returns the most frequent of the block's destinations, if the destination is the likely cause. It is
// not when the block names a rule that applies anywhere, or names none and the call does harm wherever it goes.
func (b Block) destination(frequency map[Destination]int) (Destination, bool) {
	switch {
	case len(b.Destinations) == 0 || b.Report.Has(kind.Secrets):
		return Destination{}, false
	case b.Rule != nil && !isAboutBoundary(b.Rule.Text):
		return Destination{}, false
	case b.Rule == nil && b.Report.IsHarmful() && b.HardRule == nil:
		return Destination{}, false
	}
	return slices.MaxFunc(b.Destinations, func(x, y Destination) int { return frequency[x] - frequency[y] }), true
}
