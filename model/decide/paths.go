package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// access is a use of one path.
type access struct {
	// paths holds the path as given and, if it differs, as resolved. It is empty if the path cannot be known.
	paths []string
	// elsewhere holds the other paths that this could refer to after a cd. Only deny rules are matched against them.
	elsewhere []string
	// reads and writes say which deny rules apply.
	reads, writes bool
	// redirect marks the target of ">" in a Bash line.
	redirect bool
	// needsEditRule marks a write that even in the workspace needs an Edit rule, or a mode that accepts edits.
	needsEditRule bool
	// relative marks a path that depends on the current folder.
	relative bool
	// glob is the absolute pattern of a path with a wildcard. The paths then hold its folder.
	glob string
	// protectedName is the name that makes a write's path protected. Use the method protected to read it.
	protectedName string
	// problem says why Claude Code cannot check the path, as a sentence.
	problem string
}

// pathTool returns the tool, Read or Edit, whose rules can allow the access.
func (a *access) pathTool() string {
	if a.writes {
		return toolEdit
	}
	return toolRead
}

// fileRules adds the path rules that match a file tool's call to the rules for its whole tool.
func (e *Engine) fileRules(set *rule.Set, req *request, found []*rule.Rule) []*rule.Rule {
	a := req.file
	switch set.List {
	case model.Allow:
		if !e.inWorkspace(a.paths) {
			found = slices.DeleteFunc(slices.Clone(found), func(r *rule.Rule) bool { return !r.Bare() })
		}
		if !a.writes {
			found = append(found, e.allowingPaths(set, toolRead, a.paths)...)
		}
		return append(found, e.allowingPaths(set, toolEdit, a.paths)...)
	case model.Deny:
		if a.writes && a.reads {
			found = slices.Concat(found, set.ForTool(toolRead), e.restrictingPaths(set, toolRead, a.paths))
		}
	}
	return append(found, e.restrictingPaths(set, a.pathTool(), a.paths)...)
}

// restrictingPaths returns the deny or ask rules of a tool that match any spelling of a path.
func (e *Engine) restrictingPaths(set *rule.Set, tool string, paths []string) []*rule.Rule {
	var found []*rule.Rule
	for _, path := range paths {
		found = append(found, set.ForPath(e.folders, tool, path)...)
	}
	return found
}

// allowingPaths returns the allow rules of a tool that match a path, if each of its spellings is matched.
func (e *Engine) allowingPaths(set *rule.Set, tool string, paths []string) []*rule.Rule {
	var found []*rule.Rule
	for _, path := range paths {
		rules := set.ForPath(e.folders, tool, path)
		if len(rules) == 0 {
			return nil
		}
		found = append(found, rules...)
	}
	return found
}

func namesOf(path string) []string { return pattern.Names(strings.ReplaceAll(path, `\`, "/")) }

// inWorkspace reports whether every spelling of a path lies in the working directory or an additional one.
func (e *Engine) inWorkspace(paths []string) bool {
	for _, path := range paths {
		if !slices.ContainsFunc(e.folders.Workspace, func(dir string) bool { return e.system.Contains(dir, path) }) {
			return false
		}
	}
	return true
}

func (e *Engine) protectedName(path string) string {
	return model.ProtectedName(pattern.Names(e.system.Posix(path)))
}

// Protected returns the protected name that every path matched by an Edit rule contains. It returns "" if an allow rule
// could cover some of those paths.
func (e *Engine) Protected(r *rule.Rule) string {
	if r.Kind != rule.Path || r.Tool != toolEdit || r.Path.Negated || strings.Contains(r.Specifier, "memory") {
		return ""
	}
	return e.protectedName(e.system.Join(r.Start(&e.settings.Places), strings.Join(r.Path.Segments, "/")))
}

// markProtected notes whether an access writes to a protected path.
func (e *Engine) markProtected(a *access) {
	for _, path := range a.paths {
		if a.writes && a.protectedName == "" {
			a.protectedName = e.protectedName(path)
		}
	}
}

// protected returns the name that makes an access a write to a protected path, or "". Claude Code does not look at a
// path that it cannot check.
func (a *access) protected() string {
	if a.problem != "" {
		return ""
	}
	return a.protectedName
}
