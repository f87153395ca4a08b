package decide

import (
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/inspect"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
	"permtui/model/internal/rule"
	"permtui/model/kind"
	"permtui/model/secret"
)

// Objection says in a sentence why permtui must not propose an allow rule, or returns "". Every rule that permtui
// offers, suggests or writes as a fix goes through this check. A rule for one exact call passes even if that call is
// harmful, since it allows nothing else.
func (e *Engine) Objection(text string) string {
	r := rule.New(model.Allow, text, model.Local)
	switch {
	case r.Err != nil:
		return display.Sentence(r.Err.Error())
	case secret.Mask(text) != text:
		return "The rule would keep a secret in a settings file."
	}
	if x := e.Exposure(r.Entry); x.IsLikely() && !x.Exact {
		return "The rule would let an agent " + x.Danger.Phrase() + ", as in " + x.Example() + "."
	}
	if r.Kind == rule.Command && r.Command.Kind != pattern.Exact && !reach.Confined(r.Command) {
		return "Its wildcard follows words that are not known to be harmless."
	}
	// A deny or ask rule inside the new rule's range would still win, but a call that is written just differently
	// enough to miss it would now run.
	c, wide := rule.Comparer{Places: e.settings.Places, Disk: e.disk}, rule.New(model.Deny, text, model.Local)
	for _, stronger := range e.restrictions().all {
		if c.Covers(wide, stronger) {
			return "The rule would also cover the calls of the " + stronger.List.Noun() + " " + stronger.Text + "."
		}
	}
	return ""
}

// Concern says why the calls that an allow rule names explicitly deserve a prompt every time, or returns "". permtui
// offers such a rule only when the user asks for one, and never proposes it by itself.
func Concern(text string) string {
	r, _ := model.ParseRule(model.Allow, text) // Objection reports a malformed rule.
	if isMCP(r.Tool) && !inspect.IsNamedForReading(r.Tool) {
		return "It uses an MCP tool that may change something."
	}
	if r.Tool != toolBash && r.Tool != toolSkill {
		return ""
	}
	report := reach.Inspect(model.NewCall(toolBash, strings.TrimSuffix(pattern.Unescape(r.Specifier), " *")))
	main := report.Main()
	wrapsCode := main.RunsCode && len(main.Commands) > 1
	if report.IsHarmful() || report.Has(kind.Outward) || wrapsCode || !report.IsEveryday() && len(report.Writes()) > 0 {
		return secret.Mask(report.Does())
	}
	return ""
}

// restrictions holds the deny and ask rules, in effect or not.
type restrictions struct {
	// all holds the well-formed ones as they are written.
	all []*rule.Rule
	// meant holds what each rule was probably meant to match, compiled as deny rules. written maps each of those to the
	// rule as it was written.
	meant   *rule.Set
	written map[*rule.Rule]*rule.Rule
}

func newRestrictions(s *model.Settings) *restrictions {
	rs := &restrictions{written: map[*rule.Rule]*rule.Rule{}}
	var meant []*rule.Rule
	for _, r := range rule.All(s, func(e *model.Entry) bool { return e.List != model.Allow }) {
		if r.Err != nil {
			continue
		}
		rs.all = append(rs.all, r)
		for _, text := range intendedRules(r) {
			m := rule.New(model.Deny, text, r.Scope)
			meant, rs.written[m] = append(meant, m), r
		}
	}
	rs.meant = rule.NewSet(model.Deny, meant)
	return rs
}

// intendedRules returns a rule's text, and the other rules that its author may have meant by it.
func intendedRules(r *rule.Rule) []string {
	if r.Kind == rule.Tool || r.Param != nil && r.Kind == rule.Other || r.Kind == rule.Path && r.Path.Negated {
		return nil
	}
	texts := []string{r.Text}
	if f := flaw.Of(r); f != nil && f.Instead != "" {
		texts = append(texts, f.Instead)
	}
	if r.Kind != rule.Path || r.Path.Anchor == pattern.AtHome || r.Path.Anchor == pattern.AtRoot ||
		strings.Trim(r.Specifier, "./*") == "" {
		return texts
	}
	below := strings.TrimPrefix(strings.TrimPrefix(r.Specifier, "./"), "/")
	if r.Path.Anchor == pattern.AtCwd && !strings.Contains(strings.TrimSuffix(below, "/"), "/") {
		below = "**/" + below
	}
	return append(texts, r.Tool+"(~/"+below+")", r.Tool+"(//"+below+")")
}

// MeantToStop returns a deny or ask rule that was probably written for the call but does not match it, or nil. The rule
// may be mistyped, not in effect or relative to another folder, or the command may be run through another program.
func (e *Engine) MeantToStop(call model.Call) *model.Entry {
	return e.judgement(e.request(call), model.ModeDefault).meantToStop()
}

func (j *judgement) meantToStop() *model.Entry {
	rs, requests := j.restrictions(), []*request{j.req}
	if rs.meant.Empty() {
		return nil
	}
	for _, p := range j.inspected(j.req).Parts {
		if !j.runsShell() {
			break
		}
		for _, path := range p.Reads {
			if read := model.NewCall(toolRead, path); !p.IsEveryday() && j.Inspect(read).IsHarmful() {
				requests = append(requests, j.request(read))
			}
		}
		for _, command := range p.Commands[min(1, len(p.Commands)):] {
			requests = append(requests, j.request(model.NewCall(toolBash, command)))
		}
	}
	for _, req := range requests {
		for h := range j.hits(rs.meant, req) {
			// An ask rule for one of Read and Edit says nothing of the other.
			written := rs.written[h.rule]
			if written.List == model.Deny || req.file == nil || h.rule.Tool == req.file.pathTool() {
				return written.Entry
			}
		}
	}
	return nil
}
