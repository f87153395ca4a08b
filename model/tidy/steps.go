package tidy

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/internal/pattern"
	"permtui/model/internal/programs"
	"permtui/model/internal/rule"
	"permtui/model/lint"
	"permtui/model/usage"
)

// dead proposes the rules whose finding is mended by deleting them.
func (p *Pass) dead() []Proposal {
	var proposals []Proposal
	movable := map[model.Entry]bool{}
	for _, e := range p.movable() {
		movable[e] = true
	}
	for _, f := range lint.Check(p.Settings, p.disk) {
		if f.Entry == nil || !movable[*f.Entry] || f.Fix == nil ||
			!slices.Equal(f.Fix.Change.Edits, []model.Edit{f.Entry.Removal()}) {
			continue
		}
		// Another project may have the tool, and a rule that only misses what it was meant for is for its author to mend.
		if f.Fix.Safe || f.Code == lint.Fragment || f.Code == lint.Shadowed || f.Code == lint.Malformed ||
			f.Code == lint.Inert {
			movable[*f.Entry], proposals = false, append(
				proposals,
				Proposal{Drop: []model.Entry{*f.Entry}, Why: f.Short, needs: f.Fix.Change.Needs},
			)
		}
	}
	return proposals
}

// example returns the one command that a Bash rule is written for, or "".
func example(r *rule.Rule) string {
	if r.Err != nil || r.Kind != rule.Command || r.Tool != "Bash" {
		return ""
	} else if stem, ok := r.Command.Stem(); ok {
		return stem
	} else if r.Command.Kind == pattern.Exact {
		return r.Command.Literals[0]
	}
	return ""
}

// safe reports whether the pass may write a rule for a call.
func safe(e *decide.Engine, text string, call model.Call) bool {
	return text != "" && e.Objection(text) == "" && e.MeantToStop(call) == nil
}

// families groups the rules that one harmless wildcard covers.
func (p *Pass) families(engine *decide.Engine) []Proposal {
	var proposals []Proposal
	comparer, byRule := rule.Comparer{Places: p.Settings.Places, Disk: p.disk}, map[string]int{}
	for _, e := range p.movable() {
		r := rule.Compile(&e)
		call := model.NewCall("Bash", example(r))
		needs := engine.Needs(call)
		if len(needs) != 1 || needs[0].Wide == "" {
			continue
		}
		wide := rule.New(model.Allow, needs[0].Wide, e.Scope)
		at, known := byRule[wide.Text]
		switch {
		case !comparer.Replaces(wide, r) || wide.Text == e.Text || engine.Suspended(*wide.Entry) != "":
		case known:
			proposals[at].Drop = append(proposals[at].Drop, e)
		case safe(engine, wide.Text, call):
			byRule[wide.Text], proposals = len(proposals), append(proposals, Proposal{Drop: []model.Entry{e}, Add: []string{wide.Text}})
		}
	}
	proposals = slices.DeleteFunc(proposals, func(family Proposal) bool { return len(family.Drop) < 2 })
	for i := range proposals {
		proposals[i].Why = "replaces " + display.Count(len(proposals[i].Drop), "rule")
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return len(b.Drop) - len(a.Drop) })
	return proposals
}

// narrowed replaces each dangerous rule with rules for the commands that it has let run, where those are few.
func (p *Pass) narrowed(engine *decide.Engine) []Proposal {
	const mostRules = 8
	var proposals []Proposal
	for _, e := range p.movable() {
		r := rule.Compile(&e)
		if r.Kind != rule.Command || r.Tool != "Bash" || r.Command.Kind == pattern.Exact {
			continue
		}
		x := engine.Exposure(&e)
		if !x.Plainly(programs.Grave) {
			continue
		}
		if rules := p.usedOf(engine, r, mostRules+1); len(rules) > 0 && len(rules) <= mostRules {
			proposals = append(proposals, Proposal{Drop: []model.Entry{e}, Add: rules, Why: "can " + x.Effects.Phrase()})
		}
	}
	return proposals
}

// usedOf returns narrower rules for the past commands that a wide one matches, at most so many.
func (p *Pass) usedOf(engine *decide.Engine, wide *rule.Rule, most int) []string {
	var rules []string
	comparer, program := rule.Comparer{Places: p.Settings.Places, Disk: p.disk}, pattern.FirstWord(wide.Command.Literals[0])
	for _, past := range slices.Concat(p.here.Calls, p.elsewhere.Calls) {
		if past.Tool != "Bash" || past.Denied == past.Count || !strings.Contains(string(past.Input), program) {
			continue
		}
		for _, need := range engine.Needs(past.Call) {
			for _, text := range []string{need.Wide, need.Exact} {
				if text == "" || !comparer.Replaces(wide, rule.New(model.Allow, text, wide.Scope)) || text == wide.Text {
					continue
				}
				if slices.Contains(rules, text) {
					break
				}
				if safe(engine, text, model.NewCall("Bash", need.Command)) {
					rules = append(rules, text)
					break
				}
			}
		}
		if len(rules) >= most {
			break
		}
	}
	slices.Sort(rules)
	return rules
}

func (p *Pass) unused() []Proposal {
	var proposals []Proposal
	uses := new(usage.Counter).Count(p.Settings, p.disk, p.here, p.elsewhere)
	for _, e := range p.movable() {
		if use := uses.Of(e); use.Matches == 0 && !use.Since.IsZero() && !slices.Contains(p.written, e.Text) {
			proposals = append(
				proposals,
				Proposal{Drop: []model.Entry{e}, Why: "no use since " + use.Since.Local().Format("2 Jan 2006")},
			)
		}
	}
	return proposals
}
