package rule

import (
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// PathPattern is the specifier of a Read or Edit rule.
type PathPattern struct {
	pattern.Path
	// beforeNegation marks a pattern that a later "!" pattern of its list and scope may partly cancel.
	beforeNegation bool
	// link holds the pattern's fixed start and the place that it leads to, if a symlink makes them differ.
	link     [2]string
	linkOnce sync.Once
}

func (p *PathPattern) worksOn(system model.System) bool {
	return !p.WindowsOnly || system == model.Windows
}

// HasWindowsPath reports a rule such as Read(~\.ssh\**), on the system where its backslashes work.
func (r *Rule) HasWindowsPath(system model.System) bool {
	return r.Path != nil && r.Path.WindowsOnly && system == model.Windows
}

// Start returns the folder that an anchor names in a scope.
func Start(anchor pattern.Anchor, scope model.Scope, places *model.Places) string {
	switch anchor {
	case pattern.AtRoot:
		return places.System.Separator()
	case pattern.AtHome:
		return places.Home
	case pattern.AtSettings:
		return places.Anchor(scope)
	}
	return places.Cwd
}

// Folders holds the folders that the path rules of some settings start at, as given and as resolved.
type Folders struct {
	// Workspace holds the working directory and the additional ones.
	Workspace []string
	places    model.Places
	disk      model.Disk
	anchors   map[string][]string
	// links is MacOS if /var and similar folders are symlinks into /private. Claude Code then treats both spellings as
	// the same path.
	links model.System
}

// NewFolders resolves the folders of the settings.
func NewFolders(s *model.Settings, disk model.Disk) *Folders {
	root := s.Places.System.Separator()
	f := &Folders{places: s.Places, disk: disk, anchors: map[string][]string{root: {root}}, links: s.Places.System}
	if f.links == model.Linux && disk.Resolve("/var") == "/private/var" {
		f.links = model.MacOS
	}
	for _, dir := range []string{s.Places.Cwd, s.Places.Home, s.Places.ConfigDir, s.Places.FlagDir} {
		if dir != "" {
			f.anchors[dir] = f.folderSpellings(dir)
		}
	}
	f.Workspace = slices.Clone(f.Cwd())
	for _, entry := range s.Active(model.Directory) {
		if dir := s.Places.Expand(entry.Text); disk.IsDir(dir) {
			f.Workspace = append(f.Workspace, f.folderSpellings(dir)...)
		}
	}
	return f
}

// folderSpellings is Spellings with both of macOS's spellings of each.
func (f *Folders) folderSpellings(dir string) []string {
	all := f.Spellings(dir)
	for _, spelling := range all {
		for _, twin := range []string{f.links.Public(spelling), f.links.Private(spelling)} {
			if twin != spelling {
				all = append(all, twin)
			}
		}
	}
	return all
}

// Cwd returns the spellings of the working directory.
func (f *Folders) Cwd() []string { return f.anchors[f.places.Cwd] }

// Spellings returns a path, and what it resolves to if that differs. A link into macOS's /private makes no difference.
func (f *Folders) Spellings(path string) []string {
	path = f.places.System.Clean(path)
	if resolved := f.disk.Resolve(path); !f.places.System.Same(f.links.Public(resolved), f.links.Public(path)) {
		return []string{path, resolved}
	}
	return []string{path}
}

// Matches reports whether a pattern would match a path if it started at the anchor.
func (f *Folders) Matches(p pattern.Path, anchor pattern.Anchor, scope model.Scope, path string) bool {
	t := newTarget(f.places.System, path)
	return slices.ContainsFunc(f.anchors[Start(anchor, scope, &f.places)], func(start string) bool {
		return p.Covers(t.below(start))
	})
}

// ForPath returns the Read or the Edit rules that match one spelling of a path.
func (s *Set) ForPath(f *Folders, tool, path string) []*Rule {
	var found []*Rule
	system := f.places.System
	// A rule for /var covers /private/var. The reverse holds only for deny and ask rules.
	t, twin := newTarget(system, path), newTarget(system, f.links.Public(path))
	if twin.path == path && s.Restrictive() {
		twin.path = f.links.Private(path)
	}
	for _, r := range s.Specific(tool) {
		if s.covers(f, r, &t) || twin.path != path && s.covers(f, r, &twin) {
			found = append(found, r)
		} else if alias, ok := f.throughLink(r, path); ok && s.covers(f, r, new(newTarget(system, alias))) {
			found = append(found, r)
		}
	}
	return found
}

func (s *Set) covers(f *Folders, r *Rule, t *target) bool {
	if !r.Path.worksOn(f.places.System) {
		return false
	}
	starts := f.Workspace
	if r.Path.Anchor != pattern.AtCwd || !s.Restrictive() {
		starts = f.anchors[Start(r.Path.Anchor, r.Scope, &f.places)]
	}
	for _, start := range starts {
		if names := t.below(start); r.Path.Covers(names) && !s.cancelled(r, names) {
			return true
		}
	}
	return false
}

// cancelled reports whether later "!" rules cancel a rule's match at every depth of the path where it matches.
func (s *Set) cancelled(r *Rule, names []string) bool {
	for depth := 1; depth <= len(names); depth++ {
		undoes := func(n *Rule) bool {
			return n.Scope == r.Scope && n.Order > r.Order && n.Path.Anchor == r.Path.Anchor && n.Path.MatchesAt(names, depth)
		}
		if r.Path.MatchesAt(names, depth) && !slices.ContainsFunc(s.groups[group{negatedPaths, r.Tool}], undoes) {
			return false
		}
	}
	return true
}

// throughLink handles a deny or ask rule that is not relative to the working directory, and whose fixed start is a
// symlink. If path is under the link's target, it returns the same path written through the link.
func (f *Folders) throughLink(r *Rule, path string) (alias string, ok bool) {
	p := r.Path
	if !r.Restrictive() || p.Anchor == pattern.AtCwd {
		return "", false
	}
	p.linkOnce.Do(func() { copy(p.link[:], f.Spellings(r.fixedStart(&f.places))) })
	if p.link[1] == "" {
		return "", false
	}
	rest, ok := f.places.System.Below(p.link[1], path)
	return f.places.System.Join(p.link[0], rest), ok
}

// Start returns the folder that a path rule starts at.
func (r *Rule) Start(places *model.Places) string { return Start(r.Path.Anchor, r.Scope, places) }

// fixedStart returns the deepest path that contains everything that a path rule matches.
func (r *Rule) fixedStart(places *model.Places) string {
	return places.System.Join(r.Start(places), strings.Join(r.Path.Fixed(), "/"))
}

// target is a path being matched. It caches its names relative to the few folders that rules start at.
type target struct {
	system model.System
	path   string
	starts []string
	names  [][]string
}

func newTarget(system model.System, path string) target { return target{system: system, path: path} }

func (t *target) below(start string) []string {
	if i := slices.Index(t.starts, start); i >= 0 {
		return t.names[i]
	}
	names, prefix := pattern.Names(t.system.Posix(t.path)), pattern.Names(t.system.Posix(start))
	if len(names) < len(prefix) || !slices.Equal(names[:len(prefix)], prefix) {
		names, prefix = nil, nil
	}
	t.starts, t.names = append(t.starts, start), append(t.names, names[len(prefix):])
	return names[len(prefix):]
}
