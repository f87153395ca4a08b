package decide

import (
	"slices"

	"permtui/model"
	"permtui/model/internal/rule"
)

// ruling is the outcome for a call or a part of it, with its reason.
type ruling struct {
	// verdict is empty if no rule or check applies, so that the mode decides.
	verdict model.Verdict
	rule    *rule.Rule
	// kinds is the answer of permtui's hook, if that decides.
	kinds *KindAnswer
	// part is the part of a shell line that caused the ruling, if any.
	part *part
	// why is the reason as a sentence, where no rule gives it.
	why string
	// remedy says what would help, where no allow rule can.
	remedy string
	// ignoresHookAllow marks a built-in check that applies even if a PreToolUse hook answers allow.
	ignoresHookAllow bool
	// withoutRule marks a command or an edit that is allowed without any rule. Auto mode's check can still block it.
	withoutRule bool
	// doubt says why the ruling may be wrong.
	doubt string
}

func allowed(why string) ruling { return ruling{verdict: model.VerdictAllow, why: why} }

func withoutRule(why string) ruling {
	return ruling{verdict: model.VerdictAllow, why: why, withoutRule: true}
}

func bypassed() ruling {
	return allowed("bypassPermissions runs whatever no deny or ask rule matches.")
}

func ruledBy(h hit) ruling {
	return ruling{verdict: model.Verdict(h.rule.List), rule: h.rule, part: h.part}
}

// judgement holds the state for judging one call in one mode.
type judgement struct {
	*Engine
	req  *request
	mode model.Mode
	// auto reports that the classifier decides the calls that no rule or check does: in auto mode, and in plan mode
	// unless that is turned off.
	auto bool
}

func (e *Engine) judgement(req *request, mode model.Mode) *judgement {
	mode = e.Mode(mode)
	return &judgement{e, req, mode, mode == model.ModeAuto || mode == model.ModePlan && e.planAuto}
}

// verdict applies the mode to a ruling.
func (j *judgement) verdict(r ruling) model.Verdict {
	switch {
	case r.verdict == "" && j.auto:
		return model.VerdictClassifier
	case r.verdict != "" && r.verdict != model.VerdictAsk:
		return r.verdict
	case j.mode == model.ModeDontAsk || j.limits.denyInstead:
		return model.VerdictDeny
	}
	return model.VerdictAsk
}

// editsFreely reports whether the mode lets Claude change files in the workspace.
func (j *judgement) editsFreely() bool {
	return j.mode == model.ModeAcceptEdits || j.mode == model.ModeAuto
}

// decide returns the ruling of Claude Code and permtui's hook together.
func (j *judgement) decide() ruling { return j.withKinds(j.decideByRules()) }

// decideByRules takes the steps of the decision in Claude Code's order.
func (j *judgement) decideByRules() ruling {
	req := j.req
	if req.tool == "EndConversation" {
		return allowed("No rule can block EndConversation while any other tool remains.")
	}
	for h := range j.hits(j.deny, req) {
		return ruledBy(h)
	}
	if (req.tool == toolEdit || req.tool == toolWrite) && j.disk.IsLink(req.file.paths[0]) {
		return ruling{
			verdict: model.VerdictDeny, why: "Claude Code refuses to write to a path that is itself a symlink.",
			remedy: "Have Claude edit the file that the link leads to.", ignoresHookAllow: true,
		}
	}
	if r, blocked := j.blockedFile(); blocked {
		return r
	}
	for h := range j.hits(j.ask, req) {
		if j.skipsAsk(h.rule) == "" {
			return ruledBy(h)
		}
	}
	if p, what := j.criticalRemoval(req, true); p != nil {
		return j.refuseRemoval(p, what)
	}
	if r, ok := j.autoAllowed(); ok {
		return r
	}
	if r, blocked := j.blockedLine(); blocked {
		return r
	}
	switch {
	case req.tool == toolPowerShell:
		return j.decidePowerShell()
	case j.mode == model.ModeBypass && !asksUser(req.tool):
		return bypassed()
	case req.line != nil:
		return j.decideLine()
	case req.file != nil:
		return j.decideFile()
	}
	return j.decideTool()
}

func (j *judgement) refuseRemoval(p *part, what string) ruling {
	r := ruling{
		verdict: model.VerdictAsk, part: p, why: "This is a critical removal: it could delete " + what + ".",
		remedy: "No rule or mode allows a critical removal. Name a narrower path.", ignoresHookAllow: true,
	}
	if j.auto && j.settings.Switch(model.VarRemovalTimer) != nil {
		r.doubt = string(model.VarRemovalTimer) + " is set, which may hand a critical removal to the classifier."
	}
	return r
}

// skipsAsk says why an ask rule that matches does not count, or returns "".
func (j *judgement) skipsAsk(r *rule.Rule) string {
	managed := func(r *rule.Rule) bool { return r.Scope == model.Managed && r.Kind == rule.Domain }
	switch {
	case r.Kind != rule.Tool:
	case r.Tool == toolBash && j.sandbox.autoAllow && !j.auto && j.mode != model.ModePlan && j.sandboxed():
		return "the sandbox's auto-allow skips a bare Bash ask rule."
	case r.Tool == toolWebFetch && r.Scope == model.Managed && j.settings.On(model.WebFetchSkipAsk) &&
		slices.ContainsFunc(j.callRules(j.allow, j.req), managed):
		return "with " + string(model.WebFetchSkipAsk) + ", a managed allow rule for the site comes first."
	}
	return ""
}

// firstUsable returns the first of some allow rules that the mode does not suspend, or nil.
func (j *judgement) firstUsable(rules []*rule.Rule) *rule.Rule {
	for _, r := range rules {
		if !j.auto || suspension(r.Rule, j.classifyAll) == "" {
			return r
		}
	}
	return nil
}

func protectedWrite(name string, p *part) ruling {
	return ruling{
		part: p, why: "This writes to " + name + ", which Claude Code protects.",
		remedy: "No allow rule covers a protected path. Approve the call when asked.", ignoresHookAllow: true,
	}
}

func planRefusal(what string) ruling {
	return ruling{
		verdict: model.VerdictAsk, why: "Plan mode asks before " + what + ", whatever is allowed.",
		remedy: "No rule changes that. Leave plan mode.",
	}
}

func (j *judgement) decideFile() ruling {
	a := j.req.file
	if j.isOwn(a) {
		return allowed("This is one of Claude Code's own files, which it uses without a rule." + j.memoryNote(*a))
	}
	if name := a.protected(); name != "" {
		return protectedWrite(name, nil)
	}
	if a.writes && j.mode == model.ModePlan {
		return planRefusal("any edit")
	}
	if r := j.firstUsable(j.callRules(j.allow, j.req)); r != nil {
		return ruledBy(hit{rule: r})
	}
	switch inside := j.inWorkspace(a.paths); {
	case !a.writes && inside:
		return allowed("Reading in the workspace needs no rule.")
	case !a.writes && j.auto:
		return allowed("With auto mode, reading needs no rule anywhere.")
	case inside && j.editsFreely():
		return withoutRule("This mode edits files in the workspace freely.")
	case inside:
		return ruling{why: "No allow rule matches this edit."}
	case j.inWorkspace(a.paths[:1]):
		target := j.settings.Places.Tilde(a.paths[1])
		return ruling{verdict: model.VerdictAsk, why: "A symlink leads out of the workspace, to " + target + "."}
	}
	return ruling{why: "The path is outside the workspace, and no allow rule matches it."}
}

func (j *judgement) decideTool() ruling {
	tool := j.req.tool
	if asksUser(tool) {
		return ruling{
			verdict: model.VerdictAsk, why: tool + " waits for your answer.", remedy: "No rule can answer for you.",
		}
	}
	if j.mode == model.ModePlan && isMCP(tool) {
		r := planRefusal("an MCP tool")
		r.doubt = "Plan mode may run an MCP tool that its server marks as read-only."
		return r
	}
	if r := j.firstUsable(j.callRules(j.allow, j.req)); r != nil {
		return ruledBy(hit{rule: r})
	}
	return j.toolDefault()
}
