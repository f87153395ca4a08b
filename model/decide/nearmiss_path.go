package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// pathMisses adds the path rules that would match a file if they were relative to another folder or named another tool.
func (j *judgement) pathMisses(set *rule.Set, m *misses) {
	a := j.req.file
	matches := func(p pattern.Path, anchor pattern.Anchor, scope model.Scope) bool {
		return j.folders.Matches(p, anchor, scope, a.paths[0])
	}
	for _, r := range set.Specific(a.pathTool()) {
		switch p, scope := r.Path.Path, r.Scope; {
		case p.Anchor == pattern.AtCwd && !matches(p, p.Anchor, scope) && matches(p, pattern.AtHome, scope):
			m.add(r, "does not match: a relative pattern starts at the working directory, in any settings file; write `"+
				flaw.AtHome(r)+"`.")
		case p.Anchor != pattern.AtSettings || matches(p, p.Anchor, scope):
		case matches(p, pattern.AtRoot, scope):
			m.add(r, "does not match: a single slash is relative to the settings file; write `/"+r.Specifier+"`.")
		case matches(p, pattern.AtCwd, scope):
			m.add(r, "does not match: here a single slash starts at "+j.tilde(j.settings.Places.Anchor(scope))+
				"; write `."+r.Specifier+"`.")
		}
	}
	if !a.writes {
		return
	}
	for _, tool := range []string{toolWrite, "MultiEdit", "NotebookEdit"} {
		for _, r := range set.Specific(tool) {
			if p := pattern.NewPath(r.Specifier, set.Restrictive()); matches(p, p.Anchor, r.Scope) {
				m.add(r, "is never used; write Edit("+r.Specifier+"), which covers every tool that edits.")
			}
		}
	}
	if j.req.tool != toolEdit {
		for _, r := range set.Whole(toolEdit) {
			m.add(r, "covers only the Edit tool, not "+j.req.tool+".")
		}
	}
}

// negationMisses explains why a "!" rule that names the file does not exempt it from the rule that stops the call.
func (j *judgement) negationMisses(stopper *rule.Rule, m *misses) {
	if j.req.file == nil || stopper.Kind != rule.Path {
		return
	}
	set := j.deny
	if stopper.List == model.Ask {
		set = j.ask
	}
	for _, r := range set.Negated(stopper.Tool) {
		path := strings.TrimPrefix(r.Specifier, "!")
		if !j.matchesAsRule(r.Tool+"("+path+")", r.Scope) {
			continue
		}
		why := "it cannot make an exception inside a folder that the other rule matches." + j.narrowerRules(stopper)
		switch {
		case stopper.Path.Anchor != pattern.AtCwd:
			why = "it undoes only relative patterns, and none that start with / or ~/."
		case r.Scope != stopper.Scope || r.Order < stopper.Order:
			why = "it undoes only earlier rules of the same scope."
		case strings.HasPrefix(path, "./"):
			why = "./ is not understood after a !; write `!" + path[1:] + "`."
		}
		m.add(r, "does not undo "+stopper.Text+": "+why)
	}
}

// narrowerRules returns advice, with a leading space, on how to replace a rule for a whole folder so that it no longer
// covers the call's file. It returns "" for any other rule.
func (j *judgement) narrowerRules(wide *rule.Rule) string {
	if wide.Kind != rule.Path || j.req.file == nil || !wide.Path.Contents && wide.Specifier != pattern.AnyFolders {
		return ""
	}
	dir := j.system.Join(wide.Start(&j.settings.Places), strings.Join(wide.Path.Fixed(), "/"))
	names := j.disk.List(dir)
	at := slices.IndexFunc(names, func(name string) bool {
		other := j.system.Join(dir, name)
		return name[0] != '.' && j.disk.IsDir(other) && !j.system.Contains(other, j.req.file.paths[0])
	})
	example := "src"
	if at >= 0 {
		example = pattern.Escape(pattern.EscapePath(names[at]))
	}
	return " To leave this path open, replace " + wide.Text + " with a rule for each of the other folders, such as " +
		wide.Tool + "(" + strings.TrimSuffix(wide.Specifier, pattern.AnyFolders) + example + "/**)."
}

// patternFor returns a deny rule's pattern for one file: relative if the file is in the working directory.
func (j *judgement) patternFor(path string) string {
	if rel, inside := j.system.Below(j.settings.Places.Cwd, path); inside {
		return pattern.Escape(pattern.EscapePath(j.system.ToSlash(rel)))
	}
	return j.settings.Places.PathPattern(path)
}
