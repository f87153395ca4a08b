package protect

import (
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
	"permtui/model/internal/shell"
)

// Drafts returns deny rules that would each stop a call, the most apt first. The engine has checked them. For a line
// of several commands they name one that changes something, where there is one.
func Drafts(s *model.Settings, disk model.Disk, call model.Call) []string {
	var drafts []string
	for _, text := range candidates(call, &s.Places) {
		alone := only(s.Places, Rule{List: model.Deny, Text: text})
		if model.CheckText(model.Deny, text) == nil && !slices.Contains(drafts, text) &&
			decide.New(alone, disk).Outcome(call, model.ModeDefault).Rule != nil {
			drafts = append(drafts, text)
		}
	}
	return drafts
}

// Rule is a deny or ask rule that could be added.
type Rule struct {
	List model.List
	Text string
}

// only returns settings that hold some rules and nothing else.
func only(places model.Places, rules ...Rule) *model.Settings {
	f := model.File{Scope: model.User}
	for _, r := range rules {
		f.Entries = append(f.Entries, model.Entry{Origin: model.Origin{Scope: f.Scope}, List: r.List, Text: r.Text})
	}
	return model.NewSettings(places, true, []model.File{f})
}

func specific(tool, specifier string) string { return tool + "(" + pattern.Escape(specifier) + ")" }

func candidates(call model.Call, places *model.Places) []string {
	switch tool, subject := model.CurrentName(call.Tool), call.Subject(); tool {
	case "Bash", "Monitor":
		return lineCandidates(subject, places)
	case "PowerShell":
		return []string{specific(tool, pattern.FirstWord(strings.TrimSpace(subject))+" *"), tool}
	case "Read", "Grep", "Glob":
		return []string{pathRule("Read", call, places), tool}
	case "Edit", "Write", "MultiEdit", "NotebookEdit":
		return []string{pathRule("Edit", call, places)}
	case "WebFetch":
		return []string{specific(tool, "domain:"+pattern.Host(subject))}
	case "Agent", "Skill":
		return []string{specific(tool, subject), tool}
	default:
		return []string{tool}
	}
}

// pathRule writes the rule for a call's file, which means the same in every scope.
func pathRule(tool string, call model.Call, places *model.Places) string {
	from := *places
	if call.Cwd != "" {
		from.Cwd = call.Cwd
	}
	path := from.Expand(call.Subject())
	for _, start := range [][2]string{{places.Cwd, "./"}, {places.Home, "~/"}} {
		if rest, ok := model.Below(start[0], path); ok && rest != "." {
			return specific(tool, start[1]+pattern.EscapePath(filepath.ToSlash(rest)))
		}
	}
	return specific(tool, "/"+pattern.EscapePath(rule.Posix(path)))
}

func lineCandidates(line string, _ *model.Places) []string {
	parts := shell.Parse(line).Parts
	var texts []string
	for _, harmless := range []bool{false, true} {
		for _, p := range parts {
			if forms := p.DenyForms(); len(forms) > 0 && p.ReadOnly() == harmless {
				texts = append(texts, commandCandidates(forms[len(forms)-1])...)
			}
		}
	}
	return texts
}

// commandCandidates returns the rule for a command's leading plain words with any further arguments, then the rule for
// its program and first word.
func commandCandidates(command string) []string {
	const mostWords = 6
	words := strings.Split(command, " ")
	plain := slices.IndexFunc(words, func(w string) bool { return w == "" || strings.ContainsAny(w, "*\n\x00") })
	if plain < 0 {
		plain = len(words)
	}
	var texts []string
	for _, n := range []int{min(plain, mostWords), min(plain, 2)} {
		if n > 0 {
			texts = append(texts, specific("Bash", strings.Join(words[:n], " ")+" *"))
		}
	}
	return texts
}
