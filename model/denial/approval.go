package denial

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/inspect"
	"permtui/model/internal/reach"
)

// Eligibility says whether a denied call may be approved.
type Eligibility int

// The eligibilities, from the strictest.
const (
	// Refused means that no grant may be given.
	Refused Eligibility = iota
	// AskFirst means that the block may come from a hard deny or managed rule, so the user must confirm.
	AskFirst
	// Allowed means that one key press is enough.
	Allowed
)

// Ruling is an Eligibility with its reasons.
type Ruling struct {
	Eligibility Eligibility
	// Why explains any eligibility but Allowed, in whole sentences.
	Why string
	// Caveat says what could not be checked before ruling Allowed.
	Caveat string
	// Rule is the whole text of the rule behind the ruling, if there is one.
	Rule string
	// Source says where Rule comes from, such as "built-in hard deny rule" or "hard deny rule in user settings".
	Source string
	// Entry is Rule's place in the settings. It is nil for a built-in rule.
	Entry *model.Entry
	// HardDeny holds the hard deny rules in effect, where the block does not say whether one of them applied.
	HardDeny []string
}

// Unconditional reports whether the refusal comes from a hard deny or managed auto mode rule, which no user overrides.
func (r Ruling) Unconditional() bool { return r.Eligibility == Refused && r.Rule != "" }

// Approval says whether d may be approved. A grant skips the classifier, and with it the hard deny rules and the
// organisation's rules, so this is all that keeps those unconditional. defaults is nil while the built-in rules are
// not known.
func Approval(d Denial, s *model.Settings, defaults *model.AutoRules) Ruling {
	if !d.Kind.Approvable() {
		return Ruling{Eligibility: Refused, Why: d.Remedy()}
	}
	p := newPolicy(s, defaults)
	ruling := p.judge(d.Reason)
	for _, reason := range d.EarlierReasons {
		if earlier := p.judge(reason); earlier.Eligibility < ruling.Eligibility {
			ruling = earlier
			ruling.Why = "This call was blocked before, for another reason. " + ruling.Why
		}
	}
	if ruling.Eligibility == Refused || !slices.ContainsFunc(d.reasons(), unlabelled) {
		return ruling
	}
	if ruling.Eligibility == Allowed && !staysLocal(d.Call) {
		ruling = Ruling{Eligibility: AskFirst, Why: "The block names no rule, and this call is not known to stay on this " +
			"machine. Approving skips the hard deny rules for it."}
	}
	if ruling.Eligibility == AskFirst {
		ruling.HardDeny = p.hardDeny()
	}
	return ruling
}

func (d Denial) reasons() []string { return append([]string{d.Reason}, d.EarlierReasons...) }

// staysLocal reports whether a call is known to send nothing away, and to leave secrets and permissions alone.
func staysLocal(c model.Call) bool {
	parts := reach.Inspect(model.Call{Tool: c.Tool, Input: c.Input}).Parts
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(p inspect.Part) bool { return !p.StaysLocal })
}

// HardDeny returns the hard deny rules in effect. defaults is nil while the built-in ones are not known.
func HardDeny(s *model.Settings, defaults *model.AutoRules) []string {
	return newPolicy(s, defaults).hardDeny()
}

// knownHardDeny stands in for the built-in hard deny rules when claude cannot be asked for them. Its label is that of
// the only one in Claude Code 2.1.246 and 2.1.358.
const knownHardDeny = "Data Exfiltration: (permtui can show this rule's text only when it finds claude.)"

// policy is auto mode's rules, split by whether a user may overrule them.
type policy struct {
	// unconditional holds the hard deny and managed rules, each as a Ruling that lacks its Eligibility and Why.
	unconditional []Ruling
	soft          []string
	// builtInUnknown reports that built-in hard deny rules are in effect, and that knownHardDeny stands for them.
	builtInUnknown bool
	// unreadable is the path of a file whose unconditional rules, if it has any, are not known.
	unreadable string
}

func newPolicy(s *model.Settings, defaults *model.AutoRules) policy {
	p := policy{soft: slices.Clone(defaults.Of(model.SoftDeny))}
	for _, l := range []model.List{model.HardDeny, model.SoftDeny, model.SoftAllow, model.Environment} {
		for _, e := range s.Section(l).Custom {
			if l == model.HardDeny || e.Scope == model.Managed {
				source := fmt.Sprintf("%s in %s settings", l.Noun(), e.Scope)
				p.unconditional = append(p.unconditional, Ruling{Rule: e.Text, Source: source, Entry: &e})
			} else if l == model.SoftDeny {
				p.soft = append(p.soft, e.Text)
			}
		}
	}
	if s.Section(model.HardDeny).BuiltIn() {
		rules := defaults.Of(model.HardDeny)
		if p.builtInUnknown = len(rules) == 0; p.builtInUnknown {
			rules = []string{knownHardDeny}
		}
		for _, text := range rules {
			p.unconditional = append(p.unconditional, Ruling{Rule: text, Source: "built-in hard deny rule"})
		}
	}
	for _, f := range s.InvalidFiles() {
		if f.Scope != model.Project && f.Scope != model.Local {
			p.unreadable = s.Places.Tilde(f.Path)
		}
	}
	return p
}

func (p policy) hardDeny() []string {
	var rules []string
	for _, r := range p.unconditional {
		if r.Entry == nil || r.Entry.List == model.HardDeny {
			rules = append(rules, r.Rule)
		}
	}
	return rules
}

// unlabelled reports whether a reason has no label, as the fixed "Blocked by classifier" of most sessions has none.
func unlabelled(reason string) bool { return Label(reason) == "" }

func (p policy) judge(reason string) Ruling {
	labels := cited(reason)
	for _, r := range p.unconditional {
		if named(r.Rule, labels...) {
			return r.with(Refused, "The block comes from %q (%s), so it cannot be approved.")
		}
	}
	label := Label(reason)
	if slices.ContainsFunc(p.soft, func(rule string) bool { return named(rule, label) }) {
		return Ruling{Eligibility: Allowed}
	}
	return p.judgeUnknown(reason, label)
}

// judgeUnknown judges a reason that names no known rule. It asks first if an unconditional rule may be meant.
func (p policy) judgeUnknown(reason, label string) Ruling {
	for _, r := range p.unconditional {
		if name := ruleName(r.Rule); mentions(reason, name) || mentions(name, label) {
			return r.with(AskFirst, "The reason resembles %q (%s). Approving skips that rule for this call.")
		}
	}
	for _, r := range p.unconditional {
		// A rule without a label of its own may be cited under any.
		if r.Entry != nil && (label == "" || r.Entry.List != model.Environment && ruleName(r.Rule) == r.Rule) {
			return r.with(AskFirst, "The reason does not say which rule applied. It may be %q (%s). "+
				"Approving skips every auto mode rule for this call.")
		}
	}
	switch {
	case p.unreadable != "":
		return Ruling{Eligibility: AskFirst, Why: fmt.Sprintf("%s cannot be read, so permtui cannot tell whether the "+
			"block comes from a hard deny or managed rule in it.", p.unreadable)}
	case p.builtInUnknown && label != "":
		return Ruling{Eligibility: Allowed, Caveat: "Without claude, permtui knows only the built-in hard deny rule of the " +
			"versions that it was checked against."}
	}
	return Ruling{Eligibility: Allowed}
}

// with completes an unconditional rule's ruling. The format takes the rule's name and its source.
func (r Ruling) with(eligibility Eligibility, format string) Ruling {
	r.Eligibility, r.Why = eligibility, fmt.Sprintf(format, display.Shorten(ruleName(r.Rule), 60), r.Source)
	return r
}
