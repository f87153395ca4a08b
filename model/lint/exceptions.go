package lint

import (
	"slices"
	"strings"

	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// deadException returns the flaw of a path rule with "!" that certainly takes nothing back, or nil.
func (c *checker) deadException(r *checkedRule) *flaw.Flaw {
	dead := func(cause string) *flaw.Flaw {
		return &flaw.Flaw{Code: flaw.Inert, Effect: flaw.Misses, Short: "undoes nothing", Cause: cause}
	}
	if rest, ok := strings.CutPrefix(r.Specifier, "!./"); ok {
		f := dead(`After a !, "./" is read as the name of a folder.`)
		f.Instead = r.Tool + "(!" + rest + ")"
		return f
	}
	var earlier []*rule.Rule
	followsAnchored := false
	for _, other := range c.rules.byList[r.List] {
		if other.Kind != rule.Path || other.Path.Negated || other.Tool != r.Tool || other.Scope != r.Scope ||
			other.Order > r.Order {
			continue
		}
		if other.Path.Anchor == pattern.AtCwd {
			earlier = append(earlier, other)
		} else {
			followsAnchored = true
		}
	}
	if strings.HasPrefix(r.Specifier, "!~/") || followsAnchored && len(earlier) == 0 {
		return dead("A pattern with ! undoes only relative patterns, and none that start with / or ~/.")
	}
	if len(earlier) == 0 {
		return dead("A pattern with ! undoes only earlier patterns of the same tool, list and scope, and there is none.")
	}

	paths, exhaustive := pathsOfException(r.Rule, earlier)
	var blocking *rule.Rule
	for _, names := range paths {
		for _, other := range earlier {
			if reopens(r.Rule, other, names) {
				return nil
			}
			if other.Path.Covers(names) {
				blocking = other
			}
		}
	}
	onlyFolders := !slices.ContainsFunc(earlier, func(other *rule.Rule) bool { return !other.Path.Contents })
	if blocking != nil && blocking.Specifier == pattern.AnyFolders && r.Path.Contents {
		exhaustive = true // Every name below the folder is matched again.
	}
	switch {
	case blocking != nil && (exhaustive || onlyFolders || blocking.Path.Covers(fixedFolder(r.Rule))):
		return dead("A pattern with ! cannot make an exception inside a folder that " + blocking.Text + " matches. " +
			"Replace that rule with narrower ones.")
	case blocking == nil && exhaustive:
		return dead("A pattern with ! undoes only earlier relative patterns of its list and scope. None matches its path.")
	}
	return nil
}

// fixedFolder returns the names of the deepest folder that holds all that a path rule matches.
func fixedFolder(r *rule.Rule) []string {
	fixed := r.Path.Fixed()
	if len(fixed) == len(r.Path.Segments) && len(fixed) > 0 {
		fixed = fixed[:len(fixed)-1]
	}
	return pattern.Names(strings.Join(fixed, "/"))
}

// pathsOfException returns paths that an exception matches, as pattern.Names splits them. They are exhaustive if the
// exception has no wildcard but perhaps a leading "**", which is then filled with the folder of each earlier rule.
func pathsOfException(r *rule.Rule, earlier []*rule.Rule) (paths [][]string, exhaustive bool) {
	fill := func(segments []string) []string {
		segments = slices.DeleteFunc(slices.Clone(segments), func(s string) bool { return s == pattern.AnyFolders })
		return pattern.Names(strings.ReplaceAll(strings.Join(segments, "/"), "*", "x"))
	}
	segments := r.Path.Segments
	floats := len(segments) > 1 && segments[0] == pattern.AnyFolders
	if floats {
		segments = segments[1:]
	}
	own := fill(segments)
	if r.Path.DirOnly || r.Path.Contents {
		own = append(own, "x")
	}
	exhaustive = !slices.ContainsFunc(segments, pattern.IsGlob) && !r.Path.DirOnly && !r.Path.Contents
	paths = append(paths, own)
	for _, other := range earlier {
		folder := other.Path.Segments
		for depth := 1; floats && depth <= len(folder); depth++ {
			paths = append(paths, append(fill(folder[:depth]), own...))
		}
		exhaustive = exhaustive && !strings.ContainsAny(other.Specifier, `?[\`)
	}
	return paths, exhaustive
}

// reopens reports whether an exception takes back an earlier rule's match of a path, at every depth that has one.
func reopens(exception, earlier *rule.Rule, names []string) bool {
	for depth := 1; depth <= len(names); depth++ {
		if earlier.Path.MatchesAt(names, depth) && !exception.Path.MatchesAt(names, depth) {
			return false
		}
	}
	return earlier.Path.Covers(names)
}
