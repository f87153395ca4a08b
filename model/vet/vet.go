// Package vet says what a repository runs or allows once it is trusted, and what one checkout of it allows that
// another does not. It judges by the repository's files alone, so it gives the same answer on every machine.
package vet

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/lint"
)

// Checkout is what Claude Code would load from a repository.
type Checkout struct {
	// Root is the absolute folder that the paths start at.
	Root    string
	Sources []Source
	// Read returns another file of the checkout, such as a hook's script. It is nil for one that cannot be read.
	Read func(path string) []byte
}

// Source is a file for which Wanted is true, or a folder that may hold some and could not be listed.
type Source struct {
	// Path is relative to the root, with slashes.
	Path string
	Data []byte
	Err  error
}

// Check returns what a checkout runs and allows. What does no harm by itself is a note. Of the places, only the home
// and configuration folders count.
func Check(c Checkout, places model.Places, disk model.Disk) []lint.Finding {
	return compare(Checkout{}, c, places, disk)
}

// Compare returns only what is looser in head than in base.
func Compare(base, head Checkout, places model.Places, disk model.Disk) []lint.Finding {
	return compare(base, head, places, disk)
}

func compare(base, head Checkout, places model.Places, disk model.Disk) []lint.Finding {
	var folders []string
	was, is := base.byFolder(), head.byFolder()
	folders = slices.AppendSeq(slices.AppendSeq(folders, maps.Keys(was)), maps.Keys(is))
	slices.Sort(folders)
	var findings []lint.Finding
	for _, dir := range slices.Compact(folders) {
		// Both sides are judged as if they stood where head does, so that one call can be put to both.
		places.Root, places.Cwd = head.Root, filepath.Join(head.Root, dir)
		places.FlagDir = places.Cwd
		c := comparison{
			base: read(base, dir, was[dir], places, disk), head: read(head, dir, is[dir], places, disk),
			places: places, disk: disk, listing: base.Root == "",
		}
		findings = slices.Concat(findings, c.voided(), c.facts(), c.mode(), c.entries(), c.lostRules(), c.newRules())
	}
	return lint.Finish(findings)
}

// comparison is about one folder that a session can start in.
type comparison struct {
	base, head *folder
	places     model.Places
	disk       model.Disk
	// listing is set when there is no base, and everything in head is reported.
	listing bool
}

// kind says how a source is read.
type kind int

const (
	unwanted kind = iota
	settingsFile
	serversFile
	pluginFile
	markdownFile
)

// Wanted reports whether Claude Code takes commands or permissions from the file at this path.
func Wanted(file string) bool {
	_, k := classify(file)
	return k != unwanted
}

// Leads reports whether a folder at this path is, or lies in, one that Claude Code searches.
func Leads(dir string) bool {
	_, inside, ok := cutClaude(dir)
	first, _, _ := strings.Cut(inside, "/")
	return ok && (first == "" || holdsMarkdown(first))
}

// StartFolder returns the folder whose sessions load a path, if the path is its .mcp.json or lies in its .claude.
func StartFolder(file string) (dir string, ok bool) {
	if dir, _, ok = cutClaude(file); ok {
		return dir, true
	}
	return path.Dir(file), strings.EqualFold(path.Base(file), ".mcp.json")
}

// cutClaude cuts a path around its first .claude, and gives the rest in lower case. A name in another letter case is
// the same name on macOS and Windows.
func cutClaude(file string) (dir, inside string, ok bool) {
	names := strings.Split(file, "/")
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, ".claude") })
	if i < 0 {
		return "", "", false
	}
	return path.Join(".", path.Join(names[:i]...)), strings.ToLower(path.Join(names[i+1:]...)), true
}

func holdsMarkdown(name string) bool {
	return name == "skills" || name == "commands" || name == "agents"
}

func classify(file string) (dir string, k kind) {
	dir, inside, ok := cutClaude(file)
	if !ok {
		if dir, ok = StartFolder(file); ok {
			k = serversFile
		}
		return dir, k
	}
	names := strings.Split(inside, "/")
	switch name := names[len(names)-1]; {
	case inside == "settings.json" || inside == "settings.local.json":
		k = settingsFile
	case !holdsMarkdown(names[0]):
	case name == "skill.md",
		path.Ext(name) == ".md" && (slices.Contains(names, "commands") || slices.Contains(names, "agents")):
		k = markdownFile
	// A folder under skills can be a whole plugin: https://code.claude.com/docs/en/plugins-reference.
	case names[0] == "skills" && slices.Contains([]string{"plugin.json", "hooks.json", ".mcp.json", ".lsp.json", "monitors.json"}, name):
		k = pluginFile
	}
	return dir, k
}

func (c Checkout) byFolder() map[string][]Source {
	folders := map[string][]Source{}
	for _, s := range c.Sources {
		dir, _ := classify(s.Path)
		folders[dir] = append(folders[dir], s)
	}
	return folders
}
