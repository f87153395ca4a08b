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

// Objection says in a sentence why permtui must not propose an allow rule, or returns "". Every rule that it offers,
// suggests or writes as a fix passes here. A rule for one exact call passes even if that call is harmful, since it
// allows no more.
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
	// The stronger rule would still win, but a call that is spelled just differently enough to miss it would run.
	c, wide := rule.Comparer{Places: e.settings.Places, Disk: e.disk}, rule.New(model.Deny, text, model.Local)
	for _, stronger := range e.guards().all {
		if c.Covers(wide, stronger) {
			return "The rule would take in the " + stronger.List.Noun() + " " + stronger.Text + "."
		}
	}
	return ""
}

// Concern says what the very calls that an allow rule spells out can do that deserves a question each time, or returns
// "". permtui offers such a rule only to a person who asks for one, and never proposes it by itself.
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

// guards holds the deny and ask rules, in effect or not.
type guards struct {
	// all holds the well-formed ones as they are written.
	all []*rule.Rule
	// meant holds, as deny rules, what each was probably meant to match, and written gives the rule behind each.
	meant   *rule.Set
	written map[*rule.Rule]*rule.Rule
}

func newGuards(s *model.Settings) *guards {
	g := &guards{written: map[*rule.Rule]*rule.Rule{}}
	var meant []*rule.Rule
	for _, r := range rule.All(s, func(e *model.Entry) bool { return e.List != model.Allow }) {
		if r.Err != nil {
			continue
		}
		g.all = append(g.all, r)
		for _, text := range readings(r) {
			m := rule.New(model.Deny, text, r.Scope)
			meant, g.written[m] = append(meant, m), r
		}
	}
	g.meant = rule.NewSet(model.Deny, meant)
	return g
}

// readings returns a rule, and what its author may have taken it for.
func readings(r *rule.Rule) []string {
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

// MeantToStop returns a deny or ask rule that misses the call although it was probably written for it: it is
// mistyped or not in effect, it starts at another folder, or a runner hides the command from it.
func (e *Engine) MeantToStop(call model.Call) *model.Entry {
	return e.judgement(e.request(call), model.ModeDefault).meantToStop()
}

func (j *judgement) meantToStop() *model.Entry {
	g, requests := j.guards(), []*request{j.req}
	if g.meant.Empty() {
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
		for h := range j.hits(g.meant, req) {
			// An ask rule for one of Read and Edit says nothing of the other.
			written := g.written[h.rule]
			if written.List == model.Deny || req.file == nil || h.rule.Tool == req.file.pathTool() {
				return written.Entry
			}
		}
	}
	return nil
}
