package rule

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// pathWildcards matches the wildcards and other special syntax in a segment of a path pattern.
var pathWildcards = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[.*\]|\\.|[*?]`) })

// sameEverywhere reports whether two path rules are relative to the same folder in every project and for every user.
func sameEverywhere(wide, r *Rule) bool {
	movable := func(r *Rule) bool {
		return r.Path.Anchor == pattern.AtCwd ||
			r.Path.Anchor == pattern.AtSettings && r.Scope != model.User && r.Scope != model.Flag
	}
	switch {
	case movable(wide) != movable(r):
		return false
	case wide.Path.WindowsOnly && !r.Path.WindowsOnly:
		return false
	case wide.Path.Anchor == r.Path.Anchor:
		return true
	}
	return !movable(r) && (r.Scope == model.User || r.Scope == model.Local)
}

// pathIncludes reports whether wide matches every path that r does, from where the two start in this project.
func (c *Comparer) pathIncludes(wide, r *Rule) bool {
	if wide.Path.Negated || r.Path.Negated || wide.Path.beforeNegation || !wide.Path.worksOn(c.Places.System) {
		return false
	}
	from, to := wide.Start(&c.Places), r.Start(&c.Places)
	var between []string
	if from != to {
		rel, ok := c.Places.System.Below(from, to)
		if !ok {
			return false
		}
		between = pattern.Names(c.Places.System.ToSlash(rel))
	}
	if len(between) == 0 && slices.Equal(wide.Path.Segments, r.Path.Segments) && (!wide.Path.DirOnly || r.Path.DirOnly) {
		return true
	}
	// A ? or a character class would match Anything, which is one character, without matching all the text that it
	// stands for.
	if strings.ContainsAny(wide.Specifier, "?[") {
		return false
	}
	samples := samplePaths(r.Path.Path, between, len(wide.Path.Segments)+1)
	missed := func(names []string) bool { return !wide.Path.Covers(names) }
	return len(samples) > 0 && !slices.ContainsFunc(samples, missed) && !c.leadsElsewhere(wide, r)
}

// samplePaths returns paths below a folder that represent everything that p matches, with each "**" replaced by zero,
// one and many folders. It returns none if they would be too many or too long.
func samplePaths(p pattern.Path, folder []string, many int) [][]string {
	const mostSamples, deepest = 27, 64
	if len(p.Segments) > deepest || many > deepest {
		return nil
	}
	samples := [][]string{folder}
	for i, segment := range p.Segments {
		fillings := [][]string{{pathWildcards().ReplaceAllString(strings.ToLower(segment), Anything)}}
		if segment == pattern.AnyFolders && i < len(p.Segments)-1 {
			fillings = [][]string{nil, {Anything}, slices.Repeat([]string{Anything}, many)}
		}
		var longer [][]string
		for _, sample := range samples {
			for _, filling := range fillings {
				longer = append(longer, slices.Concat(sample, filling))
			}
		}
		samples = longer
		if len(samples) > mostSamples {
			return nil
		}
	}
	for i := 0; p.DirOnly && i < len(samples); i++ {
		samples[i] = append(samples[i], Anything)
	}
	return samples
}

// leadsElsewhere reports whether the fixed start of the deny or ask rule r goes through a symlink that wide's does not.
// r then also covers the link's target, and wide does not.
func (c *Comparer) leadsElsewhere(wide, r *Rule) bool {
	if r.List == model.Allow || r.Path.Anchor == pattern.AtCwd {
		return false
	}
	outer, inner := wide.fixedStart(&c.Places), r.fixedStart(&c.Places)
	rel, ok := c.Places.System.Below(outer, inner)
	return !ok || c.Disk.Resolve(inner) != c.Places.System.Join(c.Disk.Resolve(outer), rel)
}
