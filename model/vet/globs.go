package vet

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// followGlob follows the scripts that a pattern such as "hooks.d/*.sh" picks from one folder.
func (t *tracer) followGlob(pattern string) {
	if !strings.HasSuffix(pattern, "sh") || path.Dir(pattern) == "." {
		return
	}
	for _, file := range t.matching(pattern) {
		t.followFile(file, textContext{})
	}
}

// matching returns the files on either side that a pattern matches. A wildcard does not lead into installed packages.
// A pattern that leads into too many folders counts as a change.
func (t *tracer) matching(pattern string) []string {
	const mostFolders = 20_000
	if !fs.ValidPath(pattern) {
		return nil
	}
	found, parts := []string{"."}, strings.Split(pattern, "/")
	for i, part := range parts {
		var next []string
		wantsFiles := i == len(parts)-1
		for _, dir := range found {
			next = append(next, t.matchingIn(dir, part, wantsFiles)...)
			if len(next) > mostFolders && !wantsFiles {
				t.changes = append(t.changes, change{file: pattern, how: "could not be compared: it matches too many folders"})
				return nil
			}
		}
		found = next
	}
	return found
}

// matchingIn returns the files, or else the folders, that lie directly in a folder and whose names match a pattern.
func (t *tracer) matchingIn(dir, pattern string, wantsFiles bool) []string {
	var found []string
	for _, side := range []Tree{t.base, t.head} {
		files, names := side.Names(dir)
		if wantsFiles {
			names = files
		}
		for _, name := range names {
			// A malformed pattern matches nothing.
			if matches, _ := path.Match(pattern, name); matches && name != "node_modules" || name == pattern {
				found = append(found, path.Join(dir, name))
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
