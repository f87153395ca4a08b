package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// splitPowerShell cuts a line at its unquoted pipes, semicolons, chain operators and line breaks.
func splitPowerShell(line string) []string {
	var commands []string
	var quote byte
	start := 0
	cut := func(end int) {
		if command := pattern.PowerShell(line[start:end]); command != "" {
			commands = append(commands, command)
		}
		start = end + 1
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '`' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '\'' || c == '"':
			quote = c
		case c == '|' || c == ';' || c == '\n':
			cut(i)
		case strings.HasPrefix(line[i:], "&&"):
			cut(i)
			i, start = i+1, i+2
		}
	}
	cut(len(line))
	return commands
}

func (j *judgement) decidePowerShell() ruling {
	commands := splitPowerShell(j.req.subject)
	if slices.ContainsFunc(commands, j.removesTooMuch) {
		return ruling{
			verdict: model.VerdictDeny, why: "Claude Code refuses Remove-Item on a system path or a bare wildcard.",
			remedy: "No rule or mode allows that. Name a narrower path.", ignoresHookAllow: true,
		}
	}
	if j.mode == model.ModeBypass {
		return bypassed()
	}
	r := j.firstUsable(j.allow.ForTool(toolPowerShell))
	if r == nil && len(j.unallowedPowerShell()) == 0 {
		r = j.firstUsable(j.callRules(j.allow, j.req))
	}
	if r != nil {
		return ruledBy(hit{rule: r})
	}
	return ruling{why: "Allow rules do not match every command of the line."}
}

// unallowedPowerShell returns the commands of the call that no allow rule matches.
func (j *judgement) unallowedPowerShell() []string {
	return slices.DeleteFunc(splitPowerShell(j.req.subject), func(command string) bool {
		matches := func(r *rule.Rule) bool { return r.MatchesSubject(command) && j.firstUsable([]*rule.Rule{r}) != nil }
		return !strings.ContainsAny(command, "({") && slices.ContainsFunc(j.allow.Specific(toolPowerShell), matches)
	})
}

// removesTooMuch follows https://code.claude.com/docs/en/permission-modes#remove-item-in-powershell.
func (j *judgement) removesTooMuch(command string) bool {
	words := strings.Fields(strings.ReplaceAll(command, `\`, "/"))
	for i, word := range words[min(1, len(words)):] {
		if words[0] != "remove-item" || slices.Contains([]string{"-filter", "-include", "-exclude"}, words[i]) {
			continue
		}
		target := strings.Trim(word, `"'`)
		home := strings.EqualFold(target, strings.ReplaceAll(j.settings.Places.Home, `\`, "/"))
		if len(target) > 1 && target[1] == ':' {
			target = target[2:]
		}
		top := strings.HasPrefix(target, "/") && !strings.Contains(strings.Trim(target, "/"), "/")
		if home || top || target == "~" || target == "*" || strings.HasSuffix(target, "/*") {
			return true
		}
	}
	return false
}
