package decide

import (
	"cmp"
	"slices"

	"permtui/model"
)

func (j *judgement) decideLine() ruling {
	req := j.req
	lineRule := j.firstUsable(lineRules(j.allow, req))
	if lineRule != nil && j.lineRuleApplies() {
		return ruledBy(hit{rule: lineRule})
	}
	for i := range req.parts {
		for _, a := range req.parts[i].accesses {
			if name := a.protected(); name != "" && !req.line.Dynamic && !j.isOwn(&a) {
				return protectedWrite(name, &req.parts[i])
			}
		}
	}
	if r := j.firstUsable(j.allow.ForTool(req.tool)); r != nil && !j.leavesSandbox() {
		return ruledBy(hit{rule: r})
	}
	if req.line.Opaque != "" {
		return opaqueLine(req.line.Opaque)
	}
	return j.decideParts()
}

func opaqueLine(what string) ruling {
	return ruling{
		why: "The line has " + what + ", which Claude Code cannot check before it runs. " +
			"Rules with a wildcard do not apply to it.",
		remedy: "No narrow rule allows a line with " + what + ". Rewrite it, or put it in a script and allow that.",
	}
}

func (j *judgement) decideParts() ruling {
	result, anyWithoutRule := allowed("The line runs no command."), false
	doubt := ""
	for i := range j.req.parts {
		r := j.decidePart(&j.req.parts[i])
		anyWithoutRule, doubt = anyWithoutRule || r.withoutRule, cmp.Or(doubt, r.doubt)
		switch {
		case r.verdict != model.VerdictAllow:
			return r
		case result.rule == nil:
			result = r
		}
	}
	result.withoutRule, result.doubt = anyWithoutRule, doubt
	return result
}

// lineRuleApplies reports whether a rule that equals the whole line can allow it.
func (j *judgement) lineRuleApplies() bool {
	if j.req.line.Opaque != "" {
		return true
	}
	// Claude Code looks only at the first path that fails its check. The rule overrides that failure, unless a cd
	// caused it.
	failed := false
	for i := range j.req.parts {
		p := &j.req.parts[i]
		_, blocked := j.obstacle(p)
		if blocked && (p.limit != "" || len(j.req.parts) == 1 || p.unknownFolder && !failed) {
			return false
		}
		failed = failed || blocked
	}
	return true
}

func (j *judgement) decidePart(p *part) ruling {
	r, blocked := j.obstacle(p)
	if !blocked {
		r = j.decideCommand(p)
	}
	if r.withoutRule {
		r.why += j.memoryNote(p.accesses...)
	}
	r.part = p
	return r
}

// obstacle finds what keeps a part from being allowed, whatever Bash rule matches it.
func (j *judgement) obstacle(p *part) (r ruling, blocked bool) {
	if p.limit != "" {
		return ruling{why: p.limit, remedy: "No narrow rule gets around that. Run each command separately."}, true
	}
	for _, a := range p.accesses {
		if name := a.protected(); name != "" && !j.isOwn(&a) {
			return protectedWrite(name, p), true
		}
		switch {
		case a.problem != "" && p.unknownFolder:
			return ruling{why: a.problem, remedy: "No narrow rule gets around that. Give cd a full path, or run it as a " +
				"command of its own."}, true
		case a.problem != "":
			return ruling{why: a.problem, remedy: "No narrow rule changes that. Write out each file's path."}, true
		case j.mayAccess(p, &a):
		case j.inWorkspace(a.paths):
			return ruling{why: "This writes to " + j.tilde(a.paths[0]) + ", which no Edit rule allows."}, true
		default:
			return ruling{why: j.tilde(a.paths[len(a.paths)-1]) + " is outside the workspace, and no " + a.pathTool() +
				" rule allows it."}, true
		}
	}
	return ruling{}, false
}

// mayAccess reports whether a part may use a path, because it is in the workspace or a path rule allows it.
func (j *judgement) mayAccess(p *part, a *access) bool {
	return p.files.Program == "pushd" || j.isOwn(a) || j.inWorkspace(a.paths) && (!a.needsEditRule || j.editsFreely()) ||
		len(j.allowingPaths(j.allow, a.pathTool(), a.paths)) > 0
}

func (j *judgement) tilde(path string) string { return j.settings.Places.Tilde(path) }

func (j *judgement) decideCommand(p *part) ruling {
	if p.cmdlet != nil {
		return j.decideCmdlet(p)
	}
	if r := j.firstUsable(j.commandRules(j.allow, p)); r != nil {
		return ruledBy(hit{r, p})
	}
	switch {
	case j.leavesSandbox():
		return ruling{why: "The call asks to leave the sandbox, so even a read-only command needs an allow rule."}
	case p.noOpCd:
		return withoutRule("This stays in the working directory.")
	case len(p.Words) == 0:
		return withoutRule("This only sets a variable.")
	case p.readsFromXargs:
		return ruling{why: "xargs supplies the files, so Claude Code cannot check them against Read rules. Only " +
			"a rule that starts with xargs allows this."}
	case p.TakesOutput() && slices.ContainsFunc(j.req.parts, func(q part) bool { return q.Nested && !q.ReadOnly() }):
		return ruling{why: "This takes the output of a command that is not read-only, so it needs a rule."}
	case p.ReadOnly():
		return withoutRule("This is a read-only command, so it needs no rule.")
	case j.editsFreely() && p.FileCommand():
		return withoutRule("This only changes files in the workspace, so it needs no rule.")
	}
	return ruling{why: "No allow rule matches, and it is not one of Claude Code's read-only commands."}
}
