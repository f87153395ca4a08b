package vet

import (
	"path"
	"slices"
	"strings"

	"permtui/model/expect"
	"permtui/model/internal/wordlist"
)

// format says how a source is read.
type format int

const (
	notASource format = iota
	settingsFile
	serversFile
	pluginFile
	markdownFile
	testFile
)

// pluginFiles are the files in which a plugin declares what it runs.
// See https://code.claude.com/docs/en/plugins-reference.
const pluginFiles = "plugin.json hooks.json .mcp.json .lsp.json monitors.json"

// IsSource reports whether the file at this path gives Claude Code commands or permissions, or tests them.
func IsSource(file string) bool {
	_, f := classify(file)
	return f != notASource
}

// IsSearched reports whether Claude Code looks for sources in the folder at this path.
func IsSearched(dir string) bool {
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

// classify returns the start folder that a file belongs to, and the file's format.
func classify(file string) (dir string, f format) {
	dir, inside, ok := cutClaude(file)
	if !ok {
		if dir, ok = StartFolder(file); ok {
			f = serversFile
		}
		return dir, f
	}
	names := strings.Split(inside, "/")
	switch name := names[len(names)-1]; {
	case inside == "settings.json" || inside == "settings.local.json":
		f = settingsFile
	case inside == expect.FileName:
		f = testFile
	case !holdsMarkdown(names[0]):
	case name == "skill.md",
		path.Ext(name) == ".md" && (slices.Contains(names, "commands") || slices.Contains(names, "agents")):
		f = markdownFile
	case names[0] == "skills" && wordlist.Has(pluginFiles, name): // A folder under skills can be a whole plugin.
		f = pluginFile
	}
	return dir, f
}

func (c Checkout) byFolder() map[string][]Source {
	folders := map[string][]Source{}
	for _, s := range c.Sources {
		dir, _ := classify(s.Path)
		folders[dir] = append(folders[dir], s)
	}
	return folders
}
