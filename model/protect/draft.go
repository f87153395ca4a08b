package protect

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/inspect"
	"permtui/model/internal/pattern"
	"permtui/model/internal/shell"
	"permtui/model/secret"
)

// Drafts returns deny rules that would each stop a call, the most apt first: the plain rules of a protection, which
// know other spellings too, and then those made from the call. The engine has checked them. For a line of several
// commands they name the most harmful.
func Drafts(s *model.Settings, disk model.Disk, call model.Call) []string {
	report := decide.New(s, disk).Inspect(call)
	texts := candidates(call, report, &s.Places)
	if harms := report.Main().Harms; len(harms) > 0 && model.MainField(call.Tool) == "command" {
		texts = append(newMatcher(s.Places, disk, model.Deny, model.User, PlainRules(harms[0].Kind())...).rules(call),
			texts...)
	}
	var drafts []string
	for _, text := range texts {
		if model.CheckText(model.Deny, text) == nil && !slices.Contains(drafts, text) &&
			newMatcher(s.Places, disk, model.Deny, model.User, text).matches(call) {
			drafts = append(drafts, text)
		}
	}
	return drafts
}

// ruleText writes a rule with a specifier.
func ruleText(tool, specifier string) string { return tool + "(" + pattern.Escape(specifier) + ")" }

func candidates(call model.Call, report inspect.Report, places *model.Places) []string {
	switch tool, subject := model.CurrentName(call.Tool), call.Subject(); tool {
	case "Bash", "Monitor":
		return lineCandidates(subject, report.Main())
	case "PowerShell":
		return []string{ruleText(tool, pattern.FirstWord(strings.TrimSpace(subject))+" *"), tool}
	case "Read", "Grep", "Glob":
		return []string{pathRule("Read", call, places), tool}
	case "Edit", "Write", "MultiEdit", "NotebookEdit":
		return []string{pathRule("Edit", call, places)}
	case "WebFetch":
		return []string{ruleText(tool, "domain:"+pattern.Host(subject))}
	case "Agent", "Skill":
		return []string{ruleText(tool, subject), tool}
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
		if rest, ok := places.System.Below(start[0], path); ok && rest != "." {
			return ruleText(tool, start[1]+pattern.EscapePath(places.System.ToSlash(rest)))
		}
	}
	return ruleText(tool, "/"+pattern.EscapePath(places.System.Posix(path)))
}

// lineCandidates returns the rules for each command of a line, starting with those for its most serious one.
func lineCandidates(line string, main inspect.Part) []string {
	parts := slices.Clone(shell.Parse(line).Parts)
	if i := slices.IndexFunc(parts, func(p shell.Part) bool { return p.Start == main.Start }); i > 0 {
		parts[0], parts[i] = parts[i], parts[0]
	}
	var texts []string
	for _, p := range parts {
		if forms := p.DenyForms(); len(forms) > 0 {
			texts = append(texts, commandCandidates(forms[len(forms)-1])...)
		}
	}
	return append(texts, ruleText("Bash", strings.TrimSpace(line)))
}

// commandCandidates returns the rule for a command's first plain words with any further arguments, then the rule for
// its program and first word. Neither holds a secret.
func commandCandidates(command string) []string {
	const mostWords = 3
	words := strings.Split(command, " ")
	masked := strings.Split(secret.Mask(command), " ")
	plain := 0
	for plain < min(len(words), len(masked), mostWords) && words[plain] == masked[plain] && words[plain] != "" &&
		!strings.ContainsAny(words[plain], "*\n\x00") {
		plain++
	}
	var texts []string
	for _, n := range []int{plain, min(plain, 2)} {
		if n > 0 {
			texts = append(texts, ruleText("Bash", strings.Join(words[:n], " ")+" *"))
		}
	}
	return texts
}
