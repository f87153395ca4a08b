package automode

import (
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/inspect"
)

// Block is a call that the classifier blocked.
type Block struct {
	denial.Denial
	Report       inspect.Report
	Destinations []Destination
	cited
}

// cited is what a block's reason says about the rule behind it.
type cited struct {
	// Rule is the hard or soft deny rule that the block names. Most blocks name none. A built-in rule has no Origin.
	Rule *model.Entry
	// HardRule names the hard deny or managed rule that the block comes from. It is nil for any other block.
	HardRule *denial.Ruling
}

// Blocks is what the classifier has blocked, in all projects. It is not modified once made.
type Blocks struct {
	// Groups holds the blocks within the Window, the largest group first.
	Groups []Group
	byRule map[string][]denial.Denial
}

// Of returns the blocks of any age that name a rule, the newest first. A nil Blocks has none.
func (b *Blocks) Of(rule string) []denial.Denial {
	if b == nil {
		return nil
	}
	return b.byRule[rule]
}

// Config is auto mode's configuration.
type Config struct {
	Settings *model.Settings
	// BuiltIn is nil if the built-in rules are not known.
	BuiltIn *model.AutoRules
	// Saved is when a file with auto mode settings was last written. A later block happened in spite of them.
	Saved time.Time
}

// FindBlocks picks the classifier's blocks out of denials, and finds the rule and the likely fix for each. denials has
// the newest first.
func FindBlocks(config Config, projects *Projects, denials []denial.Denial, now time.Time) *Blocks {
	found := &Blocks{byRule: map[string][]denial.Denial{}}
	byReason := map[string]cited{} // A few reasons repeat in most blocks.
	var recent []Block
	for _, d := range denials {
		if d.Kind != denial.Classifier {
			continue
		}
		rules, known := byReason[d.Reason]
		if !known {
			rules = config.citedBy(d)
			byReason[d.Reason] = rules
		}
		if rules.Rule != nil {
			found.byRule[rules.Rule.Text] = append(found.byRule[rules.Rule.Text], d)
		}
		if now.Sub(d.Time) <= Window {
			recent = append(recent, newBlock(d, projects.at(d.Start).engine.Inspect(d.Call), rules))
		}
	}
	found.Groups = groupBlocks(recent)
	form := NewForm(config.Settings, config.BuiltIn)
	for i, g := range found.Groups {
		fix, fixed := fixedByRule(g.Blocks, projects)
		if !fixed {
			fix = g.fix(config, form)
		}
		found.Groups[i].Fix = fix
	}
	return found
}

func newBlock(d denial.Denial, report inspect.Report, rules cited) Block {
	return Block{Denial: d, Report: report, Destinations: DestinationsOf(report), cited: rules}
}

func (c Config) citedBy(d denial.Denial) cited {
	found := cited{Rule: RuleNamed(d.Reason, c.Settings, c.BuiltIn)}
	if ruling := denial.Approval(d, c.Settings, c.BuiltIn); ruling.Unconditional() {
		found.HardRule = &ruling
	}
	return found
}

// RuleNamed returns the hard or soft deny rule that a block's reason names, or nil. A built-in rule has no Origin.
func RuleNamed(reason string, s *model.Settings, builtIn *model.AutoRules) *model.Entry {
	var rules []model.Entry
	for _, l := range []model.List{model.HardDeny, model.SoftDeny} {
		rules = append(rules, s.Section(l).Custom...)
		for _, text := range builtIn.Of(l) {
			rules = append(rules, model.Entry{List: l, Text: text})
		}
	}
	return denial.CitedRule(reason, rules)
}
