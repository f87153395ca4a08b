package lint

import (
	"errors"
	"strings"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/rule"
	"permtui/model/secret"
)

// CleanInput corrects an entry that a person has typed or pasted. It returns the entries that the text stands for, and
// if they differ from it, a sentence that says so. Text with several readings is an error that names the cause.
func CleanInput(l model.List, text string) (entries []string, note string, err error) {
	f := flaw.Pasted(l, text)
	if f == nil {
		f = flaw.Bare(l, text)
	}
	if f == nil && l.IsRule() {
		f = spellingFlaw(l, text)
	}
	switch {
	case f == nil:
		return []string{text}, "", nil
	case f.Instead == "":
		return nil, "", errors.New(strings.ToLower(f.Cause[:1]) + strings.TrimSuffix(f.Cause[1:], "."))
	}
	entries = append([]string{f.Instead}, f.Also...)
	return entries, f.Cause + " It is read as " + secret.Mask(strings.Join(entries, " and ")) + ".", nil
}

// spellingFlaw returns the flaw of a rule that only letter case or spacing keeps from working, or nil.
func spellingFlaw(l model.List, text string) *flaw.Flaw {
	r := rule.New(l, text, model.Local)
	var f *flaw.Flaw
	if r.Err != nil {
		f = malformed(&checkedRule{Rule: r})
	} else {
		f = flaw.Of(r)
	}
	letters := strings.NewReplacer(" ", "", ":*", "*")
	if f == nil || f.Effect == flaw.Partial || !strings.EqualFold(letters.Replace(text), letters.Replace(f.Instead)) {
		return nil
	}
	return f
}

// pasted reports an entry that still has leftovers of copying and pasting, such as quotes or a bullet.
func (c *checker) pasted(e *model.Entry, f *flaw.Flaw) Finding {
	code := Inert
	if _, err := model.ParseRule(e.List, e.Text); err != nil && e.List.IsRule() {
		code = Malformed
	}
	finding := about(e, code, errorIf(e.List.Restricts()), f.Short, f.Cause+" As it stands, it does not work.")
	meant := append([]string{f.Instead}, f.Also...)
	if all := strings.Join(meant, " and "); f.Instead != "" && secret.Mask(all) == all {
		finding.Message += " Did you mean " + all + "?"
	}
	for _, text := range meant {
		if text == "" || !c.mayWrite(e.List, text) {
			return finding
		}
	}
	return finding.fixedBy(manualFix(c.settings.ReplaceAll(*e, meant, e.Scope)))
}
