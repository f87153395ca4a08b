package vet

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/internal/rule"
	"permtui/model/internal/wordlist"
	"permtui/model/lint"
)

// lostRules reports the deny and ask rules that no longer stop all that they did.
func (c *comparison) lostRules() []lint.Finding {
	if c.noBase {
		return nil
	}
	isKept := map[model.List]func(*rule.Rule) bool{
		model.Deny: c.coveredBy(c.head.rules, model.Deny), model.Ask: c.coveredBy(c.head.rules, model.Deny, model.Ask),
	}
	var lost []*rule.Rule
	for _, r := range c.base.rules {
		if r.Restrictive() && !isException(r) && c.head.invalid(r.File) == nil && !isKept[r.List](r) {
			lost = append(lost, r)
		}
	}
	var findings []lint.Finding
	replacements := c.replacements(lost)
	for _, r := range lost {
		example := c.example(c.head.engine(), r.Examples(&c.places))
		if example == "" && !c.works(c.base.engine(), r) {
			continue
		}
		f := loosens(r.Entry, "is gone", fmt.Sprintf("This %s is gone, and no rule that is left covers it.", r.List.Noun()))
		f.Line = 0
		if now, ok := replacements[r]; ok {
			f.Origin, f.Short, f.Message = now.Origin, now.phrase, fmt.Sprintf("This %s %s.", r.List.Noun(), now.phrase)
		}
		f.Message += example
		findings = append(findings, f)
	}
	return append(findings, c.newExceptions()...)
}

// newExceptions reports the "!" rules that let something new through. One takes away from the rules before it, so it
// can loosen by moving as well as by being added.
func (c *comparison) newExceptions() []lint.Finding {
	var findings []lint.Finding
	for _, r := range c.head.rules {
		if !r.Restrictive() || !isException(r) {
			continue
		}
		excepted := rule.New(r.List, r.Tool+"("+strings.TrimPrefix(r.Specifier, "!")+")", r.Scope)
		if example := c.example(c.head.engine(), excepted.Examples(&c.places)); example != "" {
			message := "This makes an exception to the rules before it." + example
			findings = append(findings, loosens(r.Entry, "makes an exception", message))
		}
	}
	return findings
}

// replacement is the entry of head that took a lost rule's place, with a phrase on what became of the rule.
type replacement struct {
	model.Origin
	phrase string
}

// replacements pairs lost rules with the rules that head has added: one that is spelled nearly alike, or else a
// narrower one of the same list.
func (c *comparison) replacements(lost []*rule.Rule) map[*rule.Rule]replacement {
	if len(lost) == 0 {
		return nil
	}
	type listed struct {
		model.List
		text string
	}
	inBase := map[listed]bool{}
	for _, r := range rule.All(c.base.settings, nil) {
		inBase[listed{r.List, r.Text}] = true
	}
	added := rule.All(c.head.settings, func(e *model.Entry) bool { return !inBase[listed{e.List, e.Text}] })

	found, bySpelling := map[*rule.Rule]replacement{}, map[string]*rule.Rule{}
	index := rule.NewIndex(lost)
	for _, r := range added {
		bySpelling[wordlist.Fold(r.Text)] = r
		if r.Err != nil {
			continue
		}
		for wide := range index.Around(r, &c.places) {
			if wide.List == r.List && c.covers(wide, r) {
				found[wide] = replacement{r.Origin, "is now " + r.Text + ", which stops less"}
			}
		}
	}
	for _, old := range lost {
		switch r := bySpelling[wordlist.Fold(old.Text)]; {
		case r == nil:
		case r.List != old.List:
			found[old] = replacement{r.Origin, "has moved to " + string(r.List)}
		case r.Err != nil || !c.works(c.head.engine(), r):
			found[old] = replacement{r.Origin, "is now " + r.Text + ", which stops nothing"}
		default:
			found[old] = replacement{r.Origin, "is now " + r.Text + ", which stops less"}
		}
	}
	return found
}
