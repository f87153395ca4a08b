package lint

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/wordlist"
)

// toolEvents are the hook events whose matcher is compared with a tool's name, and the only ones that take an "if".
// See https://code.claude.com/docs/en/hooks#matcher-patterns.
const toolEvents = "PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied"

// deadHooks reports the hooks of a file that never run, or not for the calls that they name.
func deadHooks(f *model.File) []Finding {
	var findings []Finding
	for i, h := range f.Hooks {
		short, cause := "", ""
		sameMatcher := i > 0 && f.Hooks[i-1].Event == h.Event && f.Hooks[i-1].Matcher == h.Matcher
		switch {
		case !wordlist.Has(toolEvents, h.Event):
			if h.If != "" {
				short, cause = "never runs", fmt.Sprintf(`This %s hook never runs: "if" works only at the events of a tool call. `+
					`Remove the "if".`, h.Event)
			}
		case !sameMatcher:
			if fault := matcherFault(h.Matcher); fault != "" {
				short = "matcher matches no tool"
				cause = fmt.Sprintf("A hook's matcher is compared with the tool's name alone, so this %s hook never runs for %s",
					h.Event, fault)
			}
		}
		if cause != "" {
			findings = append(findings, inFile(f, h.Line, Inert, errorIf(h.Event == "PreToolUse"), short, cause))
		}
	}
	return findings
}

// ruleShaped matches a permission rule at the start of a matcher or of one of its alternatives.
var ruleShaped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[|,]) *((\w+)\([^()]*\))`) })

// matcherFault quotes the part of a matcher that matches no tool, and goes on to say how to write it. It returns "" if
// the matcher may work.
func matcherFault(matcher string) string {
	if !strings.ContainsAny(matcher, `.*+?^$()[]{}\:"=/`) {
		return nameListFault(matcher)
	}
	matches := func(tool string) bool {
		ok, _ := regexp.MatchString(matcher, tool) // A rule such as Edit(*.ts) is no regular expression.
		return ok
	}
	for _, m := range ruleShaped().FindAllStringSubmatch(matcher, -1) {
		text, tool := m[1], m[2]
		if model.ToolNamed(tool).Name != "" && !matches(tool) {
			return fmt.Sprintf(`%q. Make the matcher %q, and put %q in the hook's "if" field.`, text, tool, text)
		}
	}
	if strings.HasPrefix(matcher, "*") && matcher != "*" || strings.Contains(matcher, "|*") {
		return fmt.Sprintf(`%q, which is not a regular expression. Write ".*" for any text, and put a rule such as `+
			`"Edit(*.ts)" in the hook's "if" field.`, matcher)
	}
	// Any other regular expression may be meant for an MCP tool, unless it has what no tool's name does.
	likeInput := strings.ContainsAny(matcher, ` /"=`) || strings.Contains(matcher, "--") ||
		strings.Contains(matcher, `\.`) || ruleWithColon().MatchString(matcher)
	if likeInput && !strings.Contains(matcher, "(?") && !slices.ContainsFunc(model.Tools(), matches) {
		return fmt.Sprintf(`%q. Make the matcher a tool's name, such as "Bash", and put a rule in the hook's "if" field.`,
			matcher)
	}
	return ""
}

var ruleWithColon = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w+:`) })

// nameListFault is matcherFault for a list of exact names.
func nameListFault(matcher string) string {
	names := strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' })
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	for _, name := range names {
		tool, meant := model.ToolNamed(name), flaw.Nearest(name)
		server, isMCP := strings.CutPrefix(name, model.MCPPrefix)
		switch {
		case isMCP && !strings.Contains(strings.TrimSuffix(server, "__"), "__"):
			return fmt.Sprintf("%q, which is not a tool's full name. Write %q.", name, strings.TrimSuffix(name, "__")+"__.*")
		case isMCP || name == "" || tool.Name != "" && !tool.Retired:
		case tool.Retired && tool.Successor != "" && !slices.Contains(names, tool.Successor):
			return fmt.Sprintf("%q, which Claude Code no longer has. Write %q.", name, tool.Successor)
		case tool.Retired || slices.Contains(names, meant):
		case meant != "":
			return fmt.Sprintf("%q. Did you mean %q?", name, meant)
		case strings.Contains(name, " ") || name == strings.ToLower(name): // A capitalised name may be a newer tool.
			return fmt.Sprintf(`%q. For a command, make the matcher "Bash", and put "Bash(%s *)" in the hook's "if" field.`,
				name, name)
		}
	}
	return ""
}

// deadKinds reports the kinds that permtui's hook does not enforce, with one finding for each cause.
func deadKinds(s *model.Settings) []Finding {
	var causes []model.Standing
	names := map[model.Standing][]string{}
	for _, e := range s.AllKinds() {
		if e.Standing == model.Active {
			continue
		}
		if names[e.Standing] == nil {
			causes = append(causes, e.Standing)
		}
		names[e.Standing] = append(names[e.Standing], fmt.Sprintf("%s %s", e.List, e.Text))
	}
	var findings []Finding
	for _, cause := range causes {
		f := Finding{
			Code: DeadKind, Severity: Error, Origin: s.KindHook().Origin, Short: string(cause),
			Message: fmt.Sprintf("Not in effect: %s. %s", strings.Join(names[cause], ", "), cause.Meaning()),
		}
		if by := s.HooksOff(model.User); cause == model.HooksOff && by != nil {
			f.Message += fmt.Sprintf(" That is %s, in %s.", cmp.Or(by.Name, string(by.Key)), by.Source())
		}
		findings = append(findings, f)
	}
	return findings
}
