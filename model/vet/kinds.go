package vet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/kind"
	"permtui/model/lint"
)

// kindArgument matches one of model.KindArgs in a command.
var kindArgument = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(` (?:--[a-z-]+=@[\w/-]+|'--[a-z-]+=@[\w/-]+'|"--[a-z-]+=@[\w/-]+")`)
})

// withoutKinds removes the kinds from a text that quotes permtui's hook. They are compared by meaning, in changedKinds.
func withoutKinds(text string) string {
	if !strings.Contains(text, " hook pre ") {
		return text
	}
	return kindArgument().ReplaceAllString(text, "")
}

// kindsNamedBy returns a handler's kinds. It also finds those in a longer shell command, which withoutKinds removes.
func kindsNamedBy(h model.Hook) model.KindArgs {
	args := h.KindArgs()
	if len(args) == 0 && h.Event == model.EventPreToolUse && strings.Contains(h.Command, " hook pre ") {
		for _, arg := range kindArgument().FindAllString(h.Command, -1) {
			args = append(args, strings.Trim(arg, ` '"`))
		}
	}
	return args
}

// kinds returns the kinds that a side's own files give to permtui's hook, as a repository of dotfiles does, and the
// place of that hook.
func (f *folder) kinds() (args model.KindArgs, at model.Origin) {
	for _, file := range f.settings.Files {
		for _, h := range file.Hooks {
			if named := kindsNamedBy(h); len(named) > 0 {
				args, at = append(args, named...), h.Origin
			}
		}
	}
	return args, at
}

// changedKinds reports the kinds that the repository's own hook entry no longer stops, or now allows.
func (c *comparison) changedKinds() []lint.Finding {
	if c.noBase {
		return nil
	}
	was, wasAt := c.base.kinds()
	is, at := c.head.kinds()
	if at.File == "" {
		at = model.Origin{Scope: wasAt.Scope, File: wasAt.File}
	}
	var findings []lint.Finding
	report := func(l model.List, name, short, message string) {
		findings = append(findings, loosens(&model.Entry{Origin: at, List: l, Text: name, IsKind: true}, short, message))
	}
	for l, asStrong := range map[model.List][]string{
		model.Deny: is.Held(model.Deny), model.Ask: slices.Concat(is.Held(model.Deny), is.Held(model.Ask)),
	} {
		reported := map[string]bool{}
		for _, name := range was.Held(l) {
			k, _ := kind.Parse(name)
			entry := was.Holder(l, name)
			// A protection is judged by its harms, and reported once, with the first that is lost.
			if k.IsProtection() || slices.Contains(asStrong, name) || reported[entry] {
				continue
			}
			reported[entry] = true
			report(l, entry, "stops less", fmt.Sprintf("%s is no longer in %s, so permtui's hook does not %s a call that %s.%s",
				name, l.Title(), verbOf(l), model.KindDoes(name), exampleOfHarm(name)))
		}
	}
	for _, name := range is.Held(model.Allow) {
		if !slices.Contains(was.Held(model.Allow), name) {
			report(model.Allow, name, "allows calls", model.KindMeaning(model.Allow, name))
		}
	}
	slices.SortFunc(findings, func(a, b lint.Finding) int { return strings.Compare(a.Rule, b.Rule) })
	return findings
}

func verbOf(l model.List) string {
	if l == model.Ask {
		return "ask about"
	}
	return "deny"
}

// exampleOfHarm returns a sentence with a leading space, or "" for a name that is no harm.
func exampleOfHarm(name string) string {
	harm, ok := kind.ParseHarm(name)
	if !ok {
		return ""
	}
	return " For example: " + quote(harm.Example()) + "."
}

// userKindsOn says, with a leading space, what the user's own kinds still do to a call. It returns "" if they do not
// stop it. They never decide whether a change is reported, so that every machine gets the same findings.
func (c *comparison) userKindsOn(call model.Call, mode model.Mode) string {
	if c.head.settings.On(model.DisableAllHooks) {
		return ""
	}
	answer := c.head.engine().HookAnswer(c.userKinds, call, mode)
	if !answer.List.Restricts() {
		return ""
	}
	return fmt.Sprintf(" For you the answer is %s, by %s in your own %s list.",
		answer.Verdict, strings.Join(answer.Names, " and "), answer.List.Title())
}

// userKindsLost names, with a leading space, the user's protections that rest on hooks. It returns "" without any.
func (c *comparison) userKindsLost() string {
	names := slices.Concat(c.userKinds.Names(model.Deny), c.userKinds.Names(model.Ask))
	if len(names) == 0 {
		return ""
	}
	return " You would lose " + strings.Join(names, ", ") + "."
}
