package vet

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"permtui/model/internal/wordlist"
)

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

// compareGoPackage compares the files of the package that "go run" takes from the current folder, given the words after
// "run". followWords compares any other folder. Neither follows imports.
func (t *tracer) compareGoPackage(args, dirs []string) {
	i := slices.IndexFunc(args, func(arg string) bool { return strings.ContainsAny(arg, "./$") })
	if i < 0 {
		return
	}
	name := args[i]
	if i+1 < len(args) && (args[i+1][0] == '/' || name == "$") { // Quotes and brackets split a word.
		name += args[i+1]
	}
	if variable, rest, _ := strings.Cut(name, "/"); namesCheckout(variable) {
		name = "./" + rest
	}
	if !wordlist.Has(". ... *.go", path.Clean(name)) {
		return
	}
	for _, dir := range dirs {
		for _, file := range t.matching(path.Join(dir, "*.go")) {
			if !strings.HasSuffix(file, "_test.go") {
				t.compareFile(file)
			}
		}
	}
}

// namesCheckout reports a variable such as $PWD or ${REPO_ROOT}, which by its name holds a folder of the checkout.
func namesCheckout(variable string) bool {
	const words = "CLAUDE PROJECT DIR PWD CURDIR ROOT REPO SCRIPT HERE BASE TOP"
	name := strings.ToUpper(strings.Trim(variable, "${}()"))
	return strings.HasPrefix(variable, "$") &&
		!slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return !wordlist.Has(words, word) })
}

// compareSearchPath compares the folders of the checkout that a line puts on PATH, since a file there can replace any
// program. It skips those that hold installed packages.
func (t *tracer) compareSearchPath(line string, dirs []string) {
	if !strings.Contains(line, "PATH") {
		return
	}
	plain := strings.NewReplacer(`"`, "", "'", "", ";", " ", " := ", "=").Replace(line)
	for word := range strings.FieldsSeq(plain) {
		value, setsPath := strings.CutPrefix(word, "PATH=")
		if !setsPath || !strings.Contains(value, ":") {
			continue
		}
		for entry := range strings.SplitSeq(value, ":") {
			names := strings.Split(entry, "/")
			isOutside := names[0] == "" || strings.ContainsAny(names[0], "~$") && !namesCheckout(names[0])
			if isOutside || wordlist.HasAny("node_modules .venv venv vendor", names) {
				continue
			}
			for _, dir := range paths(entry, dirs) {
				t.compareFolder(dir)
			}
		}
	}
}
