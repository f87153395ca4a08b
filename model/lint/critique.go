package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/rule"
)

// Critique returns what is wrong with the auto mode rules, errors first, without asking a model. Defaults holds the
// built-in rules, and is nil if they are not known.
func Critique(s *model.Settings, defaults *model.AutoRules) []Finding {
	findings := droppedDefaults(s, defaults, model.AutoLists()...)
	for i := range s.Files {
		findings = append(findings, ignoredAutoMode(&s.Files[i])...)
	}
	c := newChecker(s, model.EmptyDisk{})
	for _, l := range model.AutoLists() {
		section := s.Section(l)
		findings = append(findings, repeats(s, section.Custom)...)
		builtIn := map[string]bool{}
		for _, text := range defaults.Of(l) {
			builtIn[normalized(text)] = true
		}
		for i := range section.Custom {
			switch e := &section.Custom[i]; {
			case !builtIn[normalized(e.Text)]:
				findings = slices.Concat(findings, secretFinding(e), c.checkSentence(e))
			case section.BuiltIn():
				fix := deletion(e, false)
				fix.Change.Needs = section.Markers
				findings = append(findings, about(e, Redundant, Note, "copy of a built-in rule",
					"This repeats a built-in rule that is already in effect.").fixedBy(fix))
			}
		}
	}
	return Finish(findings)
}

// checkSentence returns the findings about the wording of one auto mode rule.
func (c *checker) checkSentence(e *model.Entry) []Finding {
	if e.Text == model.DefaultsMarker {
		return nil
	}
	if rule, ok := toolPattern(e.Text); ok {
		return []Finding{c.toolPattern(e, rule)}
	}
	var findings []Finding
	if model.Label(e.Text) == "" && e.List != model.Environment {
		f := about(e, MissingLabel, Note, "no label",
			`Write the rule as "Label: sentence". The classifier names the label when it blocks a call.`)
		if e.List == model.HardDeny {
			f.Severity, f.Message = Warning, f.Message+" Without one, permtui cannot tell that a block came from this rule."
		}
		findings = append(findings, f)
	}
	if word := promise(e.Text); word != "" && e.List == model.SoftDeny {
		findings = append(findings, about(e, SoftNever, Warning, fmt.Sprintf("%q in a soft deny", word),
			fmt.Sprintf("This says %q, but a soft deny rule is overridden when you ask for the action or a soft allow rule "+
				"applies. To enforce it always, make it a hard deny rule.", word)).
			fixedBy(manualFix(c.settings.Move([]model.Entry{*e}, model.HardDeny, ""))))
	}
	if e.List == model.SoftAllow {
		findings = append(findings, allowsEverything(e)...)
	}
	if e.List.Restricts() {
		findings = append(findings, c.unreachable(e)...)
	}
	return findings
}

var (
	absolutes = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:never|under no circumstances|no matter wh\w+|without exception|` +
			`even (?:if|when) (?:I|the user|asked)|nunca|jamais|niemals|nooit)\b|` +
			`jamás|никогда|絶対に|決して|绝不|永远不|절대`)
	})
	conditions = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:unless|without (?:\w+ ){0,2}(?:asking|approval|permission|confirm\w*))\b`)
	})
)

// promise returns the words with which a sentence rules out every exception, or "".
func promise(sentence string) string {
	if conditions().MatchString(sentence) {
		return ""
	}
	return strings.ToLower(absolutes().FindString(sentence))
}

// toolPattern returns the permission rule that an entry consists of, after its label if it has one.
func toolPattern(text string) (model.Rule, bool) {
	_, afterLabel, _ := strings.Cut(text, ": ")
	for _, candidate := range []string{text, afterLabel} {
		r := rule.New(model.Deny, strings.Trim(candidate, " `"), model.User)
		if r.Err != nil || r.Bare() && candidate != text {
			continue
		}
		if f := flaw.Of(r); f == nil || f.Code != flaw.UnknownTool {
			return r.Rule, true
		}
	}
	return model.Rule{}, false
}

func (c *checker) toolPattern(e *model.Entry, rule model.Rule) Finding {
	f := about(e, ToolPattern, Warning, "a pattern, not a sentence",
		"The classifier reads this as prose and matches no pattern. Describe the action in a sentence")
	list := model.Deny
	switch e.List {
	case model.Environment:
		f.Message += "."
		return f
	case model.SoftAllow:
		list = model.Allow
	}
	f.Message += fmt.Sprintf(", or put %s in the %s list.", rule, list)
	if list == model.Allow && c.engine().Objection(rule.String()) != "" {
		return f
	}
	change, err := c.settings.Add(list, rule.String(), model.User)
	if len(change.Edits) == 0 {
		change.Needs = c.settings.Find(list, rule.String())
	}
	change.Edits = append(change.Edits, deletion(e, false).Change.Edits...)
	change.Summary = fmt.Sprintf("Move %s from auto mode to the %s list", rule, list)
	return f.fixedBy(manualFix(change, err))
}
