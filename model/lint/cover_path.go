package lint

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
)

// pathWildcards matches what is no plain text in a segment of a path pattern.
var pathWildcards = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[.*\]|\\.|[*?]`) })

func (set *ruleSet) start(r *rule) string { return flaw.Start(r.path, r.Scope, set.settings.Places) }

// sameEverywhere reports whether the starts of two path rules lie alike in every project and for everyone.
func (set *ruleSet) sameEverywhere(wide, r *rule) bool {
	movable := func(r *rule) bool {
		return r.path.Anchor == pattern.AtCwd ||
			r.path.Anchor == pattern.AtSettings && r.Scope != model.User && r.Scope != model.Flag
	}
	switch {
	case movable(wide) != movable(r):
		return false
	case wide.path.Anchor == r.path.Anchor:
		return true
	}
	return !movable(r) && (r.Scope == model.User || r.Scope == model.Local)
}

// pathIncludes reports whether wide matches every path that r does, from where the two start in this project.
func (set *ruleSet) pathIncludes(wide, r *rule) bool {
	if wide.path.Negated || r.path.Negated || wide.order < set.lastNegation[family{wide.List, wide.Scope}] {
		return false
	}
	from, to := set.start(wide), set.start(r)
	var between []string
	if from != to {
		rel, ok := model.Below(from, to)
		if !ok {
			return false
		}
		between = pattern.Names(filepath.ToSlash(rel))
	}
	if len(between) == 0 && slices.Equal(wide.path.Segments, r.path.Segments) && (!wide.path.DirOnly || r.path.DirOnly) {
		return true
	}
	// A ? or a class would match anything, which is one character, and not all that it stands for.
	if strings.ContainsAny(wide.Specifier, "?[") {
		return false
	}
	samples := samplePaths(r.path, between, len(wide.path.Segments)+1)
	missed := func(names []string) bool { return !wide.path.Covers(names) }
	return len(samples) > 0 && !slices.ContainsFunc(samples, missed) && !set.leadsElsewhere(wide, r)
}

// samplePaths returns paths below a folder that stand for all that p matches: each "**" is no folder, one, and many.
// It returns none if they would be too many or too long.
func samplePaths(p pattern.Path, folder []string, many int) [][]string {
	const mostSamples, deepest = 27, 64
	if len(p.Segments) > deepest || many > deepest {
		return nil
	}
	samples := [][]string{folder}
	for i, segment := range p.Segments {
		fillings := [][]string{{pathWildcards().ReplaceAllString(strings.ToLower(segment), anything)}}
		if segment == pattern.AnyFolders && i < len(p.Segments)-1 {
			fillings = [][]string{nil, {anything}, slices.Repeat([]string{anything}, many)}
		}
		var longer [][]string
		for _, sample := range samples {
			for _, filling := range fillings {
				longer = append(longer, slices.Concat(sample, filling))
			}
		}
		if samples = longer; len(samples) > mostSamples {
			return nil
		}
	}
	for i := 0; p.DirOnly && i < len(samples); i++ {
		samples[i] = append(samples[i], anything)
	}
	return samples
}

// leadsElsewhere reports whether the fixed start of a deny or ask pattern passes a symlink that wide's does not, so
// that it also guards a target that wide leaves open.
func (set *ruleSet) leadsElsewhere(wide, r *rule) bool {
	if r.List == model.Allow || r.path.Anchor == pattern.AtCwd {
		return false
	}
	fixed := func(r *rule) string { return filepath.Join(set.start(r), filepath.Join(r.path.Fixed()...)) }
	rel, ok := model.Below(fixed(wide), fixed(r))
	return !ok || set.disk.Resolve(fixed(r)) != filepath.Join(set.disk.Resolve(fixed(wide)), rel)
}
