package decide

import "permtui/model"

func (j *judgement) decideLine() ruling {
	req := j.req
	lineRule := j.firstUsable(lineRules(j.allow, req))
	if lineRule != nil && j.spelledOut() {
		return ruledBy(hit{rule: lineRule})
	}
	for i := range req.parts {
		for _, a := range req.parts[i].accesses {
			if name := a.protected(); name != "" && !req.line.Dynamic {
				return protectedWrite(name, &req.parts[i])
			}
		}
	}
	if r := j.firstUsable(j.allow.ForTool(req.tool)); r != nil {
		return ruledBy(hit{rule: r})
	}
	if req.line.Opaque != "" {
		return ruling{
			why: "The line has " + req.line.Opaque + ", which Claude Code cannot check before it runs. " +
				"Rules with a wildcard do not apply to it.",
			remedy: "No narrow rule allows a line with " + req.line.Opaque + ". Rewrite it, or put it in a script " +
				"and allow that.",
		}
	}
	return j.decideParts()
}

func (j *judgement) decideParts() ruling {
	result := allowed("The line runs no command.")
	for i := range j.req.parts {
		switch r := j.decidePart(&j.req.parts[i]); {
		case r.verdict != model.VerdictAllow && !r.onlyIfSimple:
			return r
		case !result.onlyIfSimple && (r.onlyIfSimple || result.rule == nil):
			result = r
		}
	}
	switch {
	case !result.onlyIfSimple:
	case j.auto:
		// The recordings say deny. That would promise a protection that most sessions do not have.
		result.doubt = "Where an app answers Claude Code's prompts, as with the Agent SDK, auto mode refuses a line " +
			"that has " + j.req.line.Complex + " unless rules allow every part."
	default:
		result.doubt = "A line that has " + j.req.line.Complex + " prompts where an app answers for Claude Code, as " +
			"with the Agent SDK. In a terminal it may run without a rule."
	}
	return result
}

// spelledOut reports whether a rule that equals the whole line can allow it.
func (j *judgement) spelledOut() bool {
	if j.req.line.Opaque != "" {
		return true
	}
	// Claude Code goes by the first path that fails, and the rule lifts that failure unless a cd caused it.
	failed := false
	for i := range j.req.parts {
		p := &j.req.parts[i]
		_, blocked := j.obstacle(p)
		if blocked && (p.limit != "" || len(j.req.parts) == 1 || p.adrift && !failed) {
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
	r.part = p
	return r
}

// obstacle finds what keeps a part from being allowed, whatever Bash rule matches it.
func (j *judgement) obstacle(p *part) (r ruling, blocked bool) {
	if p.limit != "" {
		return ruling{why: p.limit, remedy: "No narrow rule lifts that limit. Run each as a command of its own."}, true
	}
	for _, a := range p.accesses {
		if name := a.protected(); name != "" {
			return protectedWrite(name, p), true
		}
		switch {
		case a.problem != "" && p.adrift:
			return ruling{why: a.problem, remedy: "No narrow rule lifts that limit. Give cd a full path, or run it as a " +
				"command of its own."}, true
		case a.problem != "":
			return ruling{why: a.problem, remedy: "No narrow rule changes that. Name the files plainly."}, true
		case j.reaches(p, &a):
		case j.inWorkspace(a.paths):
			return ruling{why: "The output goes to " + j.short(a.paths[0]) + ", which no Edit rule allows."}, true
		default:
			return ruling{why: j.short(a.paths[len(a.paths)-1]) + " is outside the workspace, and no " + a.pathTool() +
				" rule allows it."}, true
		}
	}
	return ruling{}, false
}

// reaches reports whether the workspace or a path rule lets a part use a path.
func (j *judgement) reaches(p *part, a *access) bool {
	return p.files.Program == "pushd" || j.inWorkspace(a.paths) && (!a.redirect || j.editsFreely()) ||
		len(j.allowingPaths(j.allow, a.pathTool(), a.paths)) > 0
}

func (j *judgement) short(path string) string { return j.settings.Places.Tilde(path) }

func (j *judgement) decideCommand(p *part) ruling {
	if r := j.firstUsable(j.commandRules(j.allow, p)); r != nil {
		return ruledBy(hit{r, p})
	}
	var free string
	switch {
	case p.stays:
		return allowed("This stays in the working directory.")
	case len(p.Words) == 0:
		return allowed("This only sets a variable.")
	case p.readsUnseen:
		return ruling{why: "xargs supplies the files, so Claude Code cannot hold them against your Read rules. Only " +
			"a rule that starts with xargs allows this."}
	case p.ReadOnly():
		free = "is a read-only command"
	case j.editsFreely() && p.FileCommand():
		free = "only changes files in the workspace"
	default:
		return ruling{why: "No allow rule matches, and it is not one of Claude Code's read-only commands."}
	}
	r, what := allowed("This "+free+", so it needs no rule."), j.req.line.Complex
	if what != "" && !j.auto {
		r = ruling{why: "This " + free + ", but it needs a rule because the line has " + what + "."}
	}
	r.onlyIfSimple = what != ""
	return r
}
