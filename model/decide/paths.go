package decide

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// access is a use of one path.
type access struct {
	// paths holds the path as given and, if it differs, as resolved. It is empty if the path cannot be known.
	paths []string
	// elsewhere holds what the path may be after a cd. Only deny rules see it.
	elsewhere []string
	// reads and writes say which deny rules apply.
	reads, writes bool
	// redirect marks the target of ">", which the workspace alone does not make free.
	redirect bool
	// relative marks a path that depends on the current folder.
	relative bool
	// problem says why Claude Code cannot check the path, as a sentence.
	problem string
}

// pathTool names the rules that can allow the access.
func (a *access) pathTool() string {
	if a.writes {
		return toolEdit
	}
	return toolRead
}

// fileRules adds the path rules that match a file tool's call to the rules for its whole tool.
func (e *Engine) fileRules(set *ruleSet, req *request, found []*rule) []*rule {
	a := req.file
	switch set.list {
	case model.Allow:
		if !e.inWorkspace(a.paths) {
			found = slices.DeleteFunc(slices.Clone(found), func(r *rule) bool { return !r.Bare() })
		}
		if !a.writes {
			found = append(found, e.allowingPaths(set, toolRead, a.paths)...)
		}
		return append(found, e.allowingPaths(set, toolEdit, a.paths)...)
	case model.Deny:
		if a.writes && a.reads {
			found = slices.Concat(found, set.forTool(toolRead), e.restrictingPaths(set, toolRead, a.paths))
		}
	}
	return append(found, e.restrictingPaths(set, a.pathTool(), a.paths)...)
}

// restrictingPaths returns the deny or ask rules of a tool that match any spelling of a path.
func (e *Engine) restrictingPaths(set *ruleSet, tool string, paths []string) []*rule {
	var found []*rule
	for _, path := range paths {
		found = append(found, e.pathRules(set, tool, path)...)
	}
	return found
}

// allowingPaths returns the allow rules of a tool that match a path, if each of its spellings is matched.
func (e *Engine) allowingPaths(set *ruleSet, tool string, paths []string) []*rule {
	var found []*rule
	for _, path := range paths {
		rules := e.pathRules(set, tool, path)
		if len(rules) == 0 {
			return nil
		}
		found = append(found, rules...)
	}
	return found
}

func (e *Engine) pathRules(set *ruleSet, tool, path string) []*rule {
	rules := set.on(bySpecifier, tool)
	if len(rules) == 0 {
		return nil
	}
	var found []*rule
	t := target{path: path}
	for _, r := range rules {
		if e.covers(set, r, &t) {
			found = append(found, r)
		} else if set.restrictive() {
			if alias, ok := e.throughLink(r, path); ok && e.covers(set, r, &target{path: alias}) {
				found = append(found, r)
			}
		}
	}
	return found
}

// target is a path, which remembers its names below the few folders that rules start at.
type target struct {
	path   string
	starts []string
	names  [][]string
}

func (t *target) below(start string) []string {
	if i := slices.Index(t.starts, start); i >= 0 {
		return t.names[i]
	}
	names, prefix := namesOf(t.path), namesOf(start)
	if len(names) < len(prefix) || !slices.Equal(names[:len(prefix)], prefix) {
		names, prefix = nil, nil
	}
	t.starts, t.names = append(t.starts, start), append(t.names, names[len(prefix):])
	return names[len(prefix):]
}

func namesOf(path string) []string { return pattern.Names(posix(path)) }

// posix writes a path as rules do: C:\Users is /c/Users.
func posix(path string) string {
	if drive := filepath.VolumeName(path); strings.HasSuffix(drive, ":") {
		path = "/" + strings.ToLower(drive[:1]) + path[len(drive):]
	}
	return filepath.ToSlash(path)
}

func (e *Engine) covers(set *ruleSet, r *rule, t *target) bool {
	for _, start := range e.starts(r.path.Anchor, r.entry.Scope, set.restrictive()) {
		if names := t.below(start); r.path.Covers(names) && !set.undone(r, names) {
			return true
		}
	}
	return false
}

func (e *Engine) starts(anchor pattern.Anchor, scope model.Scope, restrictive bool) []string {
	switch places := &e.settings.Places; {
	case anchor == pattern.AtRoot:
		return []string{"/"}
	case anchor == pattern.AtHome:
		return e.anchors[places.Home]
	case anchor == pattern.AtSettings:
		return e.anchors[places.Anchor(scope)]
	case restrictive:
		return e.workspace
	}
	return e.anchors[e.settings.Places.Cwd]
}

// undone reports whether later "!" rules take back a rule's match at every depth where it has one.
func (s *ruleSet) undone(r *rule, names []string) bool {
	for depth := 1; depth <= len(names); depth++ {
		undoes := func(n *rule) bool {
			return n.entry.Scope == r.entry.Scope && n.order > r.order && n.path.Anchor == r.path.Anchor &&
				n.path.MatchesAt(names, depth)
		}
		if r.path.MatchesAt(names, depth) && !slices.ContainsFunc(s.on(negatedPaths, r.Tool), undoes) {
			return false
		}
	}
	return true
}

// throughLink spells a path by way of the symlinks in an anchored rule's fixed start, if it lies behind them.
func (e *Engine) throughLink(r *rule, path string) (alias string, ok bool) {
	p := r.path
	p.linkOnce.Do(func() {
		if starts := e.starts(p.Anchor, r.entry.Scope, false); p.Anchor != pattern.AtCwd && len(starts) > 0 {
			copy(p.link[:], e.spellings(filepath.Join(starts[0], filepath.Join(p.Fixed()...))))
		}
	})
	if p.link[1] == "" {
		return "", false
	}
	rest, ok := model.Below(p.link[1], path)
	return filepath.Join(p.link[0], rest), ok
}

// inWorkspace reports whether every spelling of a path lies in the working directory or an additional one.
func (e *Engine) inWorkspace(paths []string) bool {
	for _, path := range paths {
		if !slices.ContainsFunc(e.workspace, func(dir string) bool { return within(dir, path) }) {
			return false
		}
	}
	return true
}

// inMemory reports whether every spelling of a path lies in Claude's memory folder for the project.
func (e *Engine) inMemory(paths []string) bool {
	places := e.settings.Places
	if !within(places.ConfigDir, paths[0]) {
		return false
	}
	project := strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, places.Root)
	dir := filepath.Join(places.ConfigDir, "projects", project, "memory")
	return within(dir, paths[0]) && within(e.disk.Resolve(dir), paths[len(paths)-1])
}

// within reports whether a clean path is dir or lies inside it.
func within(dir, path string) bool {
	const separator = string(filepath.Separator)
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, separator))
	return ok && (rest == "" || strings.HasPrefix(rest, separator))
}

// protectedName returns the folder or file name that makes a path protected, or "".
// See https://code.claude.com/docs/en/permission-modes#protected-paths.
func protectedName(path string) string {
	names := namesOf(path)
	for i, name := range names {
		next := ""
		if i+1 < len(names) {
			next = names[i+1]
		}
		switch name {
		case ".git", ".vscode", ".idea", ".husky", ".cargo", ".devcontainer", ".yarn", ".mvn":
			return name
		case ".claude":
			if next != "worktrees" {
				return name
			}
		case ".config":
			if next == "git" {
				return ".config/git"
			}
		case ".gitconfig", ".gitmodules", ".bashrc", ".bash_profile", ".bash_login", ".bash_aliases", ".bash_logout",
			".zshrc", ".zprofile", ".zshenv", ".zlogin", ".zlogout", ".profile", ".envrc", ".npmrc", ".yarnrc",
			".yarnrc.yml", ".pnp.cjs", ".pnp.loader.mjs", ".pnpmfile.cjs", "bunfig.toml", ".bunfig.toml", ".bazelrc",
			".bazelversion", ".bazeliskrc", ".pre-commit-config.yaml", "lefthook.yml", "lefthook.yaml", ".lefthook.yml",
			".lefthook.yaml", "gradle-wrapper.properties", "maven-wrapper.properties", ".devcontainer.json",
			".ripgreprc", "pyrightconfig.json", ".mcp.json", ".claude.json":
			if next == "" {
				return name
			}
		}
	}
	return ""
}

// protected returns the name that makes an access a write to a protected path, or "".
func (a *access) protected() string {
	for _, path := range a.paths {
		if a.writes && a.problem == "" {
			if name := protectedName(path); name != "" {
				return name
			}
		}
	}
	return ""
}
