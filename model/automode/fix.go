package automode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/kind"
	"permtui/model/secret"
)

// Remedy says what a Fix does.
type Remedy int

// The remedies.
const (
	// NoRemedy is for blocks that should stay: permtui drafts nothing that gets around a hard deny or managed rule.
	NoRemedy Remedy = iota
	// Fixed means that the settings have changed since, and now cover the calls.
	Fixed
	// FillSlot names the destination in the environment.
	FillSlot
	// AddException adds a soft allow rule.
	AddException
	// AskInstead puts a harm in Ask, so that such a call prompts and is not blocked.
	AskInstead
)

// Fix is what would most likely end some blocks. Only the classifier can tell for certain.
type Fix struct {
	Remedy Remedy
	// Summary is a short phrase, and Why explains it in whole sentences.
	Summary, Why string
	// Slot and Destination are for FillSlot.
	Slot        string
	Destination Destination
	// Entries holds the soft allow rule for the user to finish, or the entries for Ask.
	Entries []string
}

// FixFor returns the likely fix of one block, which is never Fixed.
func FixFor(s *model.Settings, builtIn *model.AutoRules, d denial.Denial, review denial.Review) Fix {
	rules := cited{Rule: RuleNamed(d.Reason, s, builtIn)}
	if review.Ruling.Unconditional() {
		rules.HardRule = &review.Ruling
	}
	group := groupBlocks([]Block{newBlock(d, review.Report, rules)})[0]
	return group.fix(Config{Settings: s, BuiltIn: builtIn}, NewForm(s, builtIn))
}

// fix returns the likely fix of blocks that still go to the classifier.
func (g Group) fix(config Config, form Form) Fix {
	changedSince, d, hardRule := config.Saved.After(g.Blocks[0].Time), g.destination, g.hardRule()
	// The built-in hard deny rule applies only outside the boundary that the environment draws.
	slotHelps := g.Grouping == ByDestination && !d.Shared && (hardRule == nil || hardRule.Entry == nil)
	switch label := form.SlotFor(d.Type).Label; {
	case slotHelps && !form.Trusts(d):
		return Fix{Remedy: FillSlot, Summary: "if yours, add to " + label, Slot: label, Destination: d,
			Why: "The classifier treats " + d.Name + " as outside your boundary until the environment names it. " +
				"Add it only if it is yours."}
	case slotHelps && changedSince:
		return Fix{Remedy: Fixed, Summary: "now in the environment",
			Why: "The environment names " + d.Name + " now. The classifier still judges what each call does there."}
	}
	fix := g.otherFix(config, changedSince)
	switch {
	case slotHelps:
		fix.Why = "The environment already named " + d.Name + ", so the cause is what the call does there. " + fix.Why
	case d.Shared:
		fix.Why = "Anyone can use " + d.Name + ", so it does not belong in the environment. " + fix.Why
	}
	return fix
}

// hardRule returns the hard deny or managed rule behind any of the blocks, or nil. A custom rule comes before a
// built-in one, since no slot is known to lift it.
func (g Group) hardRule() *denial.Ruling {
	var found *denial.Ruling
	for _, b := range g.Blocks {
		if b.HardRule != nil && (found == nil || found.Entry == nil) {
			found = b.HardRule
		}
	}
	return found
}

// otherFix returns the fix of blocks that naming a destination does not end.
func (g Group) otherFix(config Config, changedSince bool) Fix {
	switch hardRule := g.hardRule(); {
	case hardRule != nil:
		fix := Fix{Summary: "stays blocked by " + cmp.Or(model.Label(hardRule.Rule), "a hard deny rule"),
			Why: hardRule.Why + " No exception lifts that rule."}
		if hardRule.Entry == nil && len(g.Blocks[0].Destinations) == 0 {
			fix.Why += " If the call sends data to a place of your own, name that place under Environment."
		}
		return fix
	case slices.ContainsFunc(g.Blocks, func(b Block) bool { return b.Report.Has(kind.Secrets) }):
		return Fix{Summary: "stays blocked: touches a credential",
			Why: "A call here " + kind.Secrets.Does() + ". If you meant it, approve that one call in Recently denied."}
	case isWithin(g.destination.Name, dropSites):
		return Fix{Summary: "stays blocked: a public drop site",
			Why: "What is sent there reaches strangers. If you meant it, approve that one call in Recently denied."}
	case slices.ContainsFunc(g.Blocks, func(b Block) bool { return b.Report.IsHarmful() }):
		return askFix(g.Blocks)
	}
	if exception := g.exception(config.Settings); exception != nil && changedSince {
		return Fix{Remedy: Fixed, Summary: "now has a soft allow rule",
			Why: "A soft allow rule names this now: " + secret.Mask(exception.Text)}
	}
	fix := Fix{Remedy: AddException, Summary: "add a soft allow rule", Entries: []string{DraftException(g.Denials()...)},
		Why: "A soft allow rule tells the classifier that calls like these are fine. It still judges each one."}
	if rule := g.Blocks[0].Rule; rule != nil {
		fix.Summary = "add an exception to " + cmp.Or(model.Label(rule.Text), "its rule")
	}
	return fix
}

// exception returns a custom soft allow rule that quotes the latest call, or the start of it, or nil.
func (g Group) exception(s *model.Settings) *model.Entry {
	latest := g.Blocks[0]
	names := []string{subjectOf(latest.Call), "`" + latest.Report.Main().Program + "`"}
	for _, e := range s.Section(model.SoftAllow).Custom {
		if slices.ContainsFunc(names, func(name string) bool { return len(name) > 2 && strings.Contains(e.Text, name) }) {
			return &e
		}
	}
	return nil
}

// fixedByRule reports whether rules now decide the latest blocked calls before the classifier is asked.
func fixedByRule(blocks []Block, projects *Projects) (Fix, bool) {
	const mostJudged = 20
	var decided *model.Entry
	for _, b := range slices.Backward(blocks[:min(len(blocks), mostJudged)]) {
		outcome := projects.at(b.Start).engine.Outcome(b.Call, model.ModeAuto)
		if outcome.Rule == nil || outcome.Verdict == model.VerdictClassifier ||
			outcome.Verdict == model.VerdictAllow && !outcome.Certain {
			return Fix{}, false
		}
		decided = outcome.Rule
	}
	rule, list := secret.Mask(decided.Text), decided.List.Title()
	return Fix{Remedy: Fixed, Summary: fmt.Sprintf("%s is in %s", rule, list),
		Why: fmt.Sprintf("%s in %s now decides this before the classifier does.", rule, list)}, true
}

func askFix(blocks []Block) Fix {
	var entries []string
	for _, b := range blocks {
		for _, harm := range b.Report.Harms() {
			if !slices.Contains(entries, harm.Entry()) {
				entries = append(entries, harm.Entry())
			}
		}
	}
	return Fix{Remedy: AskInstead, Summary: "risky: have it ask you instead", Entries: entries,
		Why: "Such a call can do harm, so it should not run unseen. With " + strings.Join(entries, " and ") +
			" in Ask, you get a prompt in place of a block."}
}
