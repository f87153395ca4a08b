package tidy

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/inspect"
	"permtui/model/internal/rule"
	"permtui/model/kind"
)

// kinds groups the rules by the everyday kinds that would do their job. It leaves a rule that a past call would still
// need, and one whose command the hook would not allow with these settings, as when hooks are disabled.
func (r *Review) kinds() (proposals []Proposal) {
	left := r.left()
	rules := slices.DeleteFunc(r.droppable(), func(e model.Entry) bool { return left[e.Text] })
	engine, usual := decide.New(r.result, r.Disk), map[string]usualCall{}
	rules = slices.DeleteFunc(rules, func(e model.Entry) bool {
		usual[e.Text] = usualCallOf(engine, e)
		return !usual[e.Text].IsEveryday()
	})
	if len(rules) == 0 {
		return nil
	}
	all := Proposal{Drop: rules}
	for _, k := range kind.Everyday() {
		all.Add = append(all.Add, k.Entry())
	}
	withKinds := decide.New(r.result.With(r.ChangeOf([]Proposal{all})), r.Disk)
	needed := r.callsThatNeed(withKinds)
	for _, e := range rules {
		if len(needed[e.Text]) > 0 || withKinds.Judge(usual[e.Text].call, model.ModeDefault) != model.VerdictAllow {
			continue
		}
		var names, meanings []string
		for _, k := range usual[e.Text].Kinds() {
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

// usualCall is a call that a rule was probably written for, and what it does.
type usualCall struct {
	call model.Call
	inspect.Report
}

// usualCallOf fills a Bash rule's final wildcard so that the call is everyday work, if it can. For any other rule with
// a wildcard, it returns a call without parts.
func usualCallOf(engine *decide.Engine, e model.Entry) usualCall {
	r := rule.Compile(&e)
	stem, operands := example(r), []string{""}
	if stem == "" {
		return usualCall{}
	}
	if strings.HasSuffix(r.Specifier, "*") {
		// "test" is an ordinary name both for a file and for a task.
		operands = []string{" test", " test copy", ""}
	}
	var first usualCall
	for i, operand := range operands {
		call := model.NewCall("Bash", stem+operand)
		usual := usualCall{call, engine.Inspect(call)}
		if usual.IsEveryday() {
			return usual
		}
		if i == 0 {
			first = usual
		}
	}
	return first
}

// whyNoKind says why no everyday kind replaces a Bash rule, or returns "".
func whyNoKind(engine *decide.Engine, e model.Entry) string {
	switch usual := usualCallOf(engine, e); {
	case len(usual.Parts) == 0:
		return ""
	case usual.IsEveryday():
		return "With these settings, the everyday kinds would not allow all that it is used for."
	default:
		return "No everyday kind covers it. " + usual.Does()
	}
}
