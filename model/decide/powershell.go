package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/powershell"
	"permtui/model/internal/rule"
)

// readPowerShell is readLine for a call of the PowerShell tool.
func (e *Engine) readPowerShell(req *request) {
	line := powershell.Parse(req.subject)
	req.powerShell, req.parts = &line, make([]part, len(line.Commands))
	for i := range line.Commands {
		c, p := &line.Commands[i], &req.parts[i]
		files := c.Files()
		p.Text, p.cmdlet, p.dirs = c.Text, c, []string{req.cwd}
		for _, path := range files.Paths {
			p.accesses = append(p.accesses, e.powerShellPath(path, req.cwd, files.Writes))
		}
		p.accesses = append(p.accesses, e.powerShellOutputs(c.Outputs, req.cwd)...)
		if files.Problem != "" {
			p.accesses = append(p.accesses, access{problem: files.Problem})
		}
		if c.ChangesFolder() && len(line.Commands) > 1 {
			p.limit = "The line changes folder, so Claude Code cannot check its other commands."
		}
	}
}

func (e *Engine) powerShellOutputs(outputs []powershell.Word, cwd string) (accesses []access) {
	for _, output := range outputs {
		a := e.powerShellPath(output.Value, cwd, true)
		a.problem = "Claude Code asks about any PowerShell output that is redirected to a file."
		accesses = append(accesses, a)
	}
	return accesses
}

func (e *Engine) powerShellPath(written, cwd string, writes bool) access {
	a := access{reads: !writes, writes: writes, needsEditRule: writes}
	path := strings.ReplaceAll(written, `\`, "/")
	drive, _, hasDrive := strings.Cut(path, ":")
	switch {
	case strings.ContainsAny(path, "*?["):
		a.problem = "The wildcard in " + written + " hides which files this uses."
	case strings.ContainsAny(path, `$'"`), strings.HasPrefix(path, "//"), hasDrive && len(drive) > 1:
		a.problem = "Claude Code takes " + written + " for a path that it cannot check."
	default:
		a.paths = e.folders.Spellings(e.absolute(path, cwd))
		e.markProtected(&a)
	}
	return a
}

// powerShellLineRules returns the rules of a set that match a line as a whole. An allow rule must equal it.
func (e *Engine) powerShellLineRules(set *rule.Set, req *request) (found []*rule.Rule) {
	text := pattern.PowerShell(req.subject)
	for _, r := range set.Specific(toolPowerShell) {
		if (set.Restrictive() || r.Command.Kind == pattern.Exact) && r.MatchesSubject(text) {
			found = append(found, r)
		}
	}
	if set.List == model.Deny {
		for _, a := range e.powerShellOutputs(req.powerShell.Outputs, req.cwd) {
			found = append(found, e.restrictingPaths(set, toolEdit, a.paths)...)
		}
	}
	return found
}

// powerShellRules returns the PowerShell rules of a set that match one command.
func powerShellRules(set *rule.Set, c *powershell.Command) (found []*rule.Rule) {
	rules := set.Specific(toolPowerShell)
	if len(rules) == 0 {
		return nil
	}
	forms := []string{c.AllowForm()}
	if set.Restrictive() {
		forms = c.DenyForms()
	}
	for _, r := range rules {
		if slices.ContainsFunc(forms, r.MatchesSubject) {
			found = append(found, r)
		}
	}
	return found
}

func (j *judgement) decidePowerShell() ruling {
	for i := range j.req.parts {
		if p := &j.req.parts[i]; j.removesTooMuch(p) {
			return ruling{
				verdict: model.VerdictDeny, part: p,
				why:    "Claude Code refuses Remove-Item on a system path or a bare wildcard.",
				remedy: "No rule or mode allows that. Name a narrower path.", ignoresHookAllow: true,
			}
		}
	}
	if j.mode == model.ModeBypass {
		return bypassed()
	}
	if r := j.firstUsable(j.allow.ForTool(toolPowerShell)); r != nil {
		return ruledBy(hit{rule: r})
	}
	if r := j.firstUsable(j.powerShellLineRules(j.allow, j.req)); r != nil && j.lineRuleAllowsPowerShell() {
		return ruledBy(hit{rule: r})
	}
	if opaque := j.req.powerShell.Opaque; opaque != "" {
		return opaqueLine(opaque)
	}
	return j.decideParts()
}

// lineRuleAllowsPowerShell reports whether a rule that equals the whole line can allow it.
func (j *judgement) lineRuleAllowsPowerShell() bool {
	return !j.req.powerShell.Compound && !slices.ContainsFunc(j.req.parts, func(p part) bool {
		_, blocked := j.obstacle(&p)
		return blocked || p.cmdlet.RunsCode() || j.removesWorkingDirectory(&p)
	})
}

// decideCmdlet is decideCommand for a PowerShell command.
func (j *judgement) decideCmdlet(p *part) ruling {
	c := p.cmdlet
	switch {
	case c.RunsCode():
		return ruling{
			why:    c.Words[0].Raw + " runs code that Claude Code cannot check.",
			remedy: "No narrow rule allows that. Put the code in a script, and allow the script.",
		}
	case j.removesWorkingDirectory(p):
		return ruling{why: "This removes the working directory.", remedy: "No narrow rule allows that."}
	}
	if r := j.firstUsable(powerShellRules(j.allow, c)); r != nil {
		return ruledBy(hit{r, p})
	}
	switch {
	case c.ReadOnly():
		r := withoutRule("This is a read-only command, so it needs no rule.")
		if c.HasWindowsSwitch() {
			r.doubt = "On Windows, Claude Code may accept only some of this program's switches."
		}
		return r
	case c.Edits() && j.editsFreely():
		return withoutRule("This only changes files in the workspace, so it needs no rule.")
	}
	r := ruling{why: "No allow rule matches, and it is not one of Claude Code's read-only commands."}
	if c.MayBeReadOnly() {
		r.doubt = "Claude Code may know more read-only cmdlets and parameters than permtui does."
	}
	return r
}

// unallowedPowerShell returns the commands of the call that need an allow rule and have none.
func (j *judgement) unallowedPowerShell() (commands []string) {
	for i := range j.req.parts {
		if p := &j.req.parts[i]; j.decideCmdlet(p).verdict != model.VerdictAllow {
			commands = append(commands, p.Text)
		}
	}
	return commands
}

// removesTooMuch reports whether a command is a Remove-Item that Claude Code refuses in every mode.
// See https://code.claude.com/docs/en/permission-modes#remove-item-in-powershell.
func (j *judgement) removesTooMuch(p *part) bool {
	return p.cmdlet.Name() == "remove-item" && slices.ContainsFunc(p.cmdlet.Files().Paths, func(target string) bool {
		target = strings.ReplaceAll(target, `\`, "/")
		path := j.absolute(target, j.req.cwd)
		onDrive := model.Windows.IsAbs(target) && model.Windows.IsRoot(model.Windows.Dir(model.Windows.Clean(target)))
		return target == "*" || strings.HasSuffix(target, "/*") || onDrive || j.isTopLevel(path) ||
			j.system.Same(path, j.settings.Places.Home)
	})
}

func (j *judgement) removesWorkingDirectory(p *part) bool {
	return p.cmdlet.Name() == "remove-item" && slices.ContainsFunc(p.accesses, func(a access) bool {
		return len(a.paths) > 0 && j.system.Contains(a.paths[0], j.req.cwd)
	})
}
