package protect

import (
	_ "embed" // For the two lists of rules.
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/kind"
)

// Each list has a rule on a line, under a protection's name in brackets.
var (
	//go:embed plain_rules.txt
	plainRules string
	//go:embed released_rules.txt
	releasedRules string
)

// section returns the rules that a list has for a protection.
func section(list string, k kind.Kind) []string {
	_, text, _ := strings.Cut(list, "\n["+string(k)+"]")
	text, _, _ = strings.Cut(text, "\n[")
	var rules []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			rules = append(rules, line)
		}
	}
	return rules
}

// PlainRules returns the rules that stand in for a protection where the hook cannot be used.
func PlainRules(k kind.Kind) []string { return section(plainRules, k) }

// secretReads returns the Read rules that are added together with @secrets. They hold without the hook, filter Grep's
// results and feed the sandbox.
func secretReads() []string {
	const count = 12
	return PlainRules(kind.Secrets)[:count]
}

// RulesUnder returns the plain rules that belong to a kind's entry: the Read rules in the user's file that came with
// @secrets in Deny.
func RulesUnder(s *model.Settings, e model.Entry) []model.Entry {
	if !e.IsKind || e.List != model.Deny || e.Text != kind.Secrets.Entry() {
		return nil
	}
	return SecretRules(s)
}

// SecretRules returns the Read rules of @secrets that the user's file has, with or without the kind.
func SecretRules(s *model.Settings) []model.Entry {
	return entriesAmong(s.File(model.User), model.Deny, secretReads())
}

func entriesAmong(f *model.File, l model.List, texts []string) []model.Entry {
	var found []model.Entry
	for _, e := range f.Entries {
		if e.List == l && slices.Contains(texts, e.Text) {
			found = append(found, e)
		}
	}
	return found
}

// releasedEntries returns the rules of a file that an earlier permtui wrote for a protection. People write some of the
// same rules themselves, such as Read(~/.ssh/**), so none counts unless the file has one that only permtui would write.
func releasedEntries(s *model.Settings, f *model.File, k kind.Kind) []model.Entry {
	in := func(k kind.Kind) []model.Entry {
		rules := section(releasedRules, k)
		for i, text := range rules {
			rules[i] = strings.Replace(text, "CONFIG", anchored(s.Places.ConfigDir, &s.Places), 1)
		}
		return entriesAmong(f, ListOf(k), rules)
	}
	for _, other := range kind.Protections() {
		isSign := func(e model.Entry) bool { return looksGenerated(e.Text) && !slices.Contains(PlainRules(other), e.Text) }
		if slices.ContainsFunc(in(other), isSign) {
			return in(k)
		}
	}
	return nil
}

// looksGenerated reports a path rule with a character class, or a command rule with a wildcard inside its words.
func looksGenerated(text string) bool {
	if command, isCommand := strings.CutPrefix(text, "Bash("); isCommand {
		return strings.Contains(command, "* -") || strings.Contains(command, " -*") || strings.Count(command, "*") > 1
	}
	return strings.ContainsAny(text, "[?")
}

// anchored writes a path as a specifier that means the same in every scope.
func anchored(path string, places *model.Places) string {
	if rest, ok := places.System.Below(places.Home, path); ok && rest != "." {
		return pattern.Escape("~/" + pattern.EscapePath(places.System.ToSlash(rest)))
	}
	return pattern.Escape("/" + pattern.EscapePath(places.System.Posix(path)))
}
