package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/internal/rule"
	"permtui/model/kind"
)

// When a hook answers "allow", Claude Code skips its checks of working directories and of substitutions. So the code in
// this file must itself prove that every part of a line is safe.

func (j *judgement) runsShell() bool { return j.req.line != nil || j.req.tool == toolPowerShell }

// allowingKinds returns the allowed kinds that a shell line has, if they and the allow rules cover every part of it.
func (j *judgement) allowingKinds(allowed map[string]bool) []string {
	if len(allowed) == 0 || !j.runsShell() {
		return nil
	}
	names, uncovered := j.coverParts(allowed)
	if uncovered != nil {
		return nil
	}
	return names
}

// coverParts returns the allowed kinds that cover parts of the line, and the first part that nothing covers.
func (j *judgement) coverParts(allowed map[string]bool) (names []string, uncovered *inspect.Part) {
	var kinds []kind.Kind
	for _, p := range j.inspected(j.req).Parts {
		switch {
		case missingKind(p, allowed) == "" && (!p.ChangesContents || j.mode == model.ModeAcceptEdits):
			kinds = append(kinds, p.Kinds...)
		case uncovered == nil && !j.ruleCovers(p):
			uncovered = &p
		}
	}
	for _, k := range kind.Sorted(kinds) {
		names = append(names, k.Entry())
	}
	return names, uncovered
}

// missingKind returns the most serious kind of a part that is not allowed, or "".
func missingKind(p inspect.Part, allowed map[string]bool) kind.Kind {
	for _, k := range slices.Backward(p.Kinds) {
		if !allowed[k.Entry()] {
			return k
		}
	}
	return ""
}

func (j *judgement) whyUncovered(p inspect.Part, allowed map[string]bool) string {
	if k := missingKind(p, allowed); k != "" {
		return "`" + p.Text + "` is " + k.Entry() + ": it " + p.Reason + "."
	}
	return "`" + p.Text + "` changes a file's contents, which a kind allows only in acceptEdits mode."
}

// ruleCovers reports whether Claude Code would run a part of the line by an allow rule, with the paths that it uses.
func (j *judgement) ruleCovers(inspected inspect.Part) bool {
	if line := j.req.line; line == nil || line.Invalid || line.Opaque != "" {
		return false
	}
	i := slices.IndexFunc(j.req.parts, func(p part) bool { return p.Start == inspected.Start && p.End == inspected.End })
	if i < 0 {
		return false
	}
	p := j.req.parts[i]
	if p.Runs("git") && !p.files.Writes && j.changesFolderSafely() {
		p.limit = "" // Claude Code asks about git after any cd, only because it does not follow the cd.
	}
	if _, blocked := j.obstacle(&p); blocked {
		return false
	}
	return len(j.allow.ForTool(j.req.tool)) > 0 || len(j.commandRules(j.allow, &p)) > 0
}

// changesFolderSafely reports whether every cd of the line is proven to stay in the working directories, and no part
// writes files that git could mistake for a repository.
func (j *judgement) changesFolderSafely() bool {
	for _, p := range j.req.parts {
		proven := func(q inspect.Part) bool { return q.Start == p.Start && q.IsEveryday() }
		writes := slices.ContainsFunc(p.accesses, func(a access) bool { return a.writes })
		if writes || p.changesDir() && !slices.ContainsFunc(j.inspected(j.req).Parts, proven) {
			return false
		}
	}
	return true
}

// WhyKindsCannotAllow says, as a clause, what in the settings keeps the kinds in Allow from allowing even the plainest
// command in default mode. It returns "" if nothing does. It does not check that the hook runs.
func (e *Engine) WhyKindsCannotAllow() string {
	return e.judgement(e.request(model.NewCall("Bash", "pwd")), model.ModeDefault).whyHookCannotAllow()
}

// whyHookCannotAllow says why the hook does not allow a line that the kinds in Allow cover, or returns "".
func (j *judgement) whyHookCannotAllow() string {
	s := j.settings
	disableSandbox, _ := j.req.field("dangerouslyDisableSandbox")
	switch invalidFiles := s.InvalidFiles(); {
	case j.mode != model.ModeDefault && j.mode != model.ModeAcceptEdits:
		return "kinds allow only in default and acceptEdits mode"
	case s.On(model.ManagedRulesOnly):
		return "the managed policy allows only its own rules"
	case s.On(model.PolicyHelper):
		return "a policyHelper program may supply rules that permtui cannot read"
	case len(invalidFiles) > 0:
		return s.Places.Tilde(invalidFiles[0].Path) + " cannot be read"
	case disableSandbox == "true" || j.sandbox.on && !j.sandboxed():
		return "the call leaves the sandbox"
	}
	if r := j.restrictingRule(); r != nil {
		return "the " + r.List.Noun() + " " + r.Text + " applies"
	}
	if name := j.writtenProtectedPath(); name != "" {
		return "the line writes to " + name + ", which Claude Code protects"
	}
	if p, _ := j.criticalRemoval(j.req, true); p != nil {
		return "the line has a critical removal"
	}
	if _, blocked := j.blockedLine(); blocked {
		return string(model.BlockReads) + " makes this line prompt"
	}
	if _, unread := j.pluginHooks(); unread != "" {
		return unread + ", and a plugin's hook could rewrite the call"
	}
	// Only PreToolUse hooks run for an allowed call. Claude Code would apply permtui's "allow" to what they make of it.
	if hooks := j.hooks(model.VerdictAllow); len(hooks) > 0 {
		return "the PreToolUse hook at " + s.Places.Where(hooks[0].Origin) + " could rewrite the call"
	}
	return ""
}

// restrictingRule returns a deny or ask rule that applies to any part of the line, or to a path that a part uses. It
// checks more than Claude Code does, because a line that Claude Code cannot analyse would prompt if the hook did not
// allow it.
func (j *judgement) restrictingRule() *model.Entry {
	for _, set := range []*rule.Set{j.deny, j.ask} {
		if set.Empty() {
			continue
		}
		for h := range j.hits(set, j.req) {
			return h.rule.Entry
		}
		for _, p := range j.inspected(j.req).Parts {
			if found := j.rulesAgainstPart(set, p); len(found) > 0 {
				return found[0].Entry
			}
		}
	}
	if j.deny.Empty() && j.ask.Empty() {
		return nil
	}
	return j.meantToStop()
}

func (j *judgement) rulesAgainstPart(set *rule.Set, p inspect.Part) []*rule.Rule {
	var found []*rule.Rule
	for _, path := range slices.Concat(p.Reads, p.Writes) {
		found = slices.Concat(found, set.ForTool(toolRead), j.restrictingPaths(set, toolRead, j.folders.Spellings(path)))
	}
	for _, path := range p.Writes {
		found = slices.Concat(found, set.ForTool(toolEdit), j.restrictingPaths(set, toolEdit, j.folders.Spellings(path)))
	}
	// Program is the command inside any wrappers, without the options before its subcommand: "git -C x push" is a push.
	var texts []string
	if j.restrictsCommands() {
		texts = append([]string{p.Program}, p.Commands...)
	}
	if j.req.line == nil || j.req.line.Opaque != "" {
		texts = append(texts, p.Text)
	}
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" && text != j.req.subject {
			for h := range j.hits(set, j.request(model.NewCall(j.req.tool, text))) {
				found = append(found, h.rule)
			}
		}
	}
	return found
}

// restrictsCommands reports whether any deny or ask rule is for something other than files.
func (j *judgement) restrictsCommands() bool {
	for _, f := range j.settings.Files {
		for _, e := range f.Entries {
			forFiles := strings.HasPrefix(e.Text, toolRead+"(") || strings.HasPrefix(e.Text, toolEdit+"(")
			if (e.List == model.Deny || e.List == model.Ask) && !forFiles {
				return true
			}
		}
	}
	return false
}

func (j *judgement) writtenProtectedPath() string {
	var accesses []access
	for _, p := range j.req.parts {
		accesses = append(accesses, p.accesses...)
	}
	for _, path := range j.inspected(j.req).Writes() {
		accesses = append(accesses, access{paths: j.folders.Spellings(path), writes: true})
	}
	for _, a := range accesses {
		if name := a.protected(); name != "" {
			return name
		}
	}
	return ""
}

// isOwnHook reports whether a hook is permtui's, whose answers the engine can predict. In a repository's files, a
// program called permtui could be anyone's, and kinds count only in the user's settings.
func (e *Engine) isOwnHook(h model.Hook) bool {
	i := slices.IndexFunc(e.settings.Files, func(f model.File) bool { return f.Scope == h.Scope && f.Path == h.File })
	if i < 0 || h.Scope.InRepository() || h.Scope != model.User && len(h.KindArgs()) > 0 {
		return false
	}
	return e.settings.Files[i].OwnPrograms().Runs(h)
}
