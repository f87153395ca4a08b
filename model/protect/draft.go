package protect

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/programs"
	"permtui/model/internal/shell"
	"permtui/model/secret"
)

// Drafts returns deny rules that would each stop a call, the most apt first: those of a built-in protection, which
// know other spellings too, and then those made from the call. The engine has checked them. For a line of several
// commands they name the most harmful.
func Drafts(s *model.Settings, disk model.Disk, call model.Call) []string {
	texts := candidates(call, &s.Places)
	if model.MainField(call.Tool) == "command" {
		var builtIn []string
		for _, p := range All(s.Places) {
			builtIn = append(builtIn, p.Rules()...)
		}
		texts = append(newMatcher(s.Places, disk, model.Deny, model.User, builtIn...).rules(call), texts...)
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

func specific(tool, specifier string) string { return tool + "(" + pattern.Escape(specifier) + ")" }

func candidates(call model.Call, places *model.Places) []string {
	switch tool, subject := model.CurrentName(call.Tool), call.Subject(); tool {
	case "Bash", "Monitor":
		return lineCandidates(subject)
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
	return specific(tool, "/"+pattern.EscapePath(places.System.Posix(path)))
}

func lineCandidates(line string) []string {
	parts := slices.Clone(shell.Parse(line).Parts)
	slices.SortStableFunc(parts, func(a, b shell.Part) int { return cmp.Compare(programs.OfPart(b), programs.OfPart(a)) })
	var texts []string
	for _, p := range parts {
		if forms := p.DenyForms(); len(forms) > 0 {
			texts = append(texts, commandCandidates(forms[len(forms)-1])...)
		}
	}
	return append(texts, specific("Bash", strings.TrimSpace(line)))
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
			texts = append(texts, specific("Bash", strings.Join(words[:n], " ")+" *"))
		}
	}
	return texts
}

// Harmful reports whether the catalogue knows of harm that a call can do.
func Harmful(call model.Call) bool {
	if model.ToolNamed(call.Tool).Kind == model.ToolReads || model.ToolNamed(call.Tool).Kind == model.ToolEdits {
		return programs.OfPath(call.Subject()).Has(programs.Secrets)
	}
	return call.Tool == "Bash" && programs.Of(call.Subject()).Has(programs.Risky)
}
