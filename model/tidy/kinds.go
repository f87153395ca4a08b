package tidy

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/rule"
	"permtui/model/kind"
)

// kinds groups the rules by the everyday kinds that would do their job. It leaves a rule whose command the hook would
// not allow with these settings, as when hooks are disabled.
func (r *Review) kinds() (proposals []Proposal) {
	rules := r.droppable()
	all := Proposal{Drop: rules}
	for _, k := range kind.Everyday() {
		all.Add = append(all.Add, k.Entry())
	}
	engine := decide.New(r.result.With(r.ChangeOf([]Proposal{all})), r.Disk)
	for _, e := range rules {
		command := example(rule.Compile(&e))
		if command == "" {
			continue
		}
		call := model.NewCall("Bash", command)
		report := engine.Inspect(call)
		if !report.IsEveryday() || engine.Judge(call, model.ModeDefault) != model.VerdictAllow {
			continue
		}
		var names, meanings []string
		for _, k := range report.Kinds() {
			names = append(names, k.Entry())
			meanings = append(meanings, model.KindMeaning(model.Allow, k.Entry()))
		}
		at := slices.IndexFunc(proposals, func(p Proposal) bool { return slices.Equal(p.Add, names) })
		if at < 0 {
			at = len(proposals)
			proposals = append(proposals, Proposal{Add: names, Detail: strings.Join(meanings, " ")})
		}
		proposals[at].Drop = append(proposals[at].Drop, e)
	}
	return largestFirst(proposals)
}

// whyNoKind says why no everyday kind replaces a Bash rule, or returns "".
func whyNoKind(engine *decide.Engine, e model.Entry) string {
	command := example(rule.Compile(&e))
	if command == "" {
		return ""
	}
	report := engine.Inspect(model.NewCall("Bash", command))
	if report.IsEveryday() {
		return ""
	}
	return "No everyday kind covers it. " + report.Does()
}
