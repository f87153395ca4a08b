// Package vet says what a repository runs or allows once it is trusted, and what one checkout of it allows that
// another does not. It judges by the repository's files alone, so it gives the same answer on every machine.
package vet

import (
	"maps"
	"slices"

	"permtui/model"
	"permtui/model/lint"
)

// Checkout is what Claude Code would load from a repository. Its paths are relative to Root, with slashes.
type Checkout struct {
	// Root is the checkout's absolute folder.
	Root    string
	Sources []Source
	Tree
}

// Source is a file for which IsSource is true, or a folder that may hold some and could not be listed.
type Source struct {
	Path string
	Data []byte
	Err  error
}

// Tree reads the other files of a checkout, such as a hook's script.
type Tree interface {
	// File returns the zero File if the path is absent or a folder.
	File(path string) File
	// List returns the files below a folder, at any depth. Anything but a folder has none.
	List(dir string) ([]string, error)
	// Names returns the names of what lies directly in a folder.
	Names(dir string) (files, folders []string)
}

// File is a file of a checkout.
type File struct {
	Exists, Executable bool
	// Data holds the contents. For a file that is too large or cannot be read, it holds a digest or the reason.
	Data []byte
}

// Check returns what a checkout runs and allows, the most serious first. What does no harm by itself is a note. Of the
// places, only the home and configuration folders count.
func Check(c Checkout, places model.Places, disk model.Disk) []lint.Finding {
	return Compare(Checkout{}, c, places, disk, nil)
}

// Compare returns only what is looser in head than in base. This package calls those two checkouts the sides. The
// user's own kinds are only named in the messages.
func Compare(base, head Checkout, places model.Places, disk model.Disk, userKinds model.KindArgs) []lint.Finding {
	baseSources, headSources := base.byFolder(), head.byFolder()
	folders := slices.AppendSeq(slices.Collect(maps.Keys(baseSources)), maps.Keys(headSources))
	slices.Sort(folders)
	var findings []lint.Finding
	for _, dir := range slices.Compact(folders) {
		// Both sides are judged as if they stood where head does, so that the same call can be judged by each.
		places.Root, places.Cwd = head.Root, places.System.Join(head.Root, dir)
		places.FlagDir = places.Cwd
		c := comparison{
			base:   read(base, dir, baseSources[dir], places, disk),
			head:   read(head, dir, headSources[dir], places, disk),
			places: places, disk: disk, userKinds: userKinds, noBase: base.Root == "",
		}
		findings = slices.Concat(findings, c.invalidFiles(), c.facts(), c.lostHooks(), c.changedKinds(),
			c.changedCode(), c.mode(), c.entries(), c.lostRules(), c.newRules(), c.lostTests())
	}
	return lint.Finish(findings)
}

// comparison compares the two sides for one folder that a session can start in.
type comparison struct {
	base, head *folder
	places     model.Places
	disk       model.Disk
	userKinds  model.KindArgs
	// noBase is set for Check, which reports everything in head.
	noBase bool
}
