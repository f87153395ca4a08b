package vet

import (
	"path"
	"slices"
	"strings"

	"permtui/model/internal/document"
	"permtui/model/internal/wordlist"
)

// workspaceWords holds the words that make a package manager run a script in other packages of the repository: those
// that name the packages next, and those that mean all of them.
var workspaceWords = map[string]struct{ naming, all string }{
	"npm":  {"-w --workspace", "--workspaces -ws"},
	"pnpm": {"--filter -F", "-r --recursive recursive"},
	"yarn": {"workspace", "workspaces"},
	"bun":  {"--filter -F", "--workspaces"},
}

// followWorkspaces follows a command that runs a package script in the workspaces that a folder declares. It does not
// work out which of them a filter selects, so that script counts in all of them.
func (t *tracer) followWorkspaces(program string, args, dirs []string) {
	program, _, _ = strings.Cut(program, "@") // As in "npx turbo@2".
	words, isManager := workspaceWords[program]
	selects := wordlist.Has("turbo lerna nx", program)
	if !isManager && !selects {
		return
	}
	var scripts []string
	for i := 0; i < len(args) && args[i] != "--" && args[i] != "$"; i++ { // "$" starts a substitution.
		switch {
		case wordlist.Has(words.naming, args[i]), args[i] == "--filter": // Turborepo has this option too.
			selects = true
			i++
		case wordlist.Has(words.all, args[i]):
			selects = true
		case program == "nx": // It writes a task as package:script.
			scripts = append(scripts, args[i], args[i][strings.Index(args[i], ":")+1:])
		default:
			scripts = append(scripts, args[i])
		}
	}
	if !selects {
		return
	}
	for _, dir := range dirs {
		for _, file := range t.manifestsOf(dir) {
			t.followTasks(file, "scripts", scripts)
		}
	}
}

// manifestsOf returns the package.json files of the workspaces that a folder declares on either side.
func (t *tracer) manifestsOf(dir string) []string {
	files, known := t.manifests[dir]
	if !known {
		patterns := slices.Concat(workspacePatterns(t.base, dir), workspacePatterns(t.head, dir))
		slices.Sort(patterns)
		for _, pattern := range slices.Compact(patterns) {
			files = append(files, t.matching(path.Join(dir, pattern, "package.json"))...)
		}
		t.manifests[dir] = files
	}
	return files
}

// workspacePatterns returns the folders that a package.json or a pnpm-workspace.yaml lists. "**" is followed for two
// levels. A broken file lists none.
func workspacePatterns(side Tree, dir string) []string {
	manifest, _ := document.JSON(side.File(path.Join(dir, "package.json")).Data)
	pnpm, _ := document.YAML(side.File(path.Join(dir, "pnpm-workspace.yaml")).Data)
	var patterns []string
	for _, listed := range slices.Concat(
		manifest.Find("workspaces").Elements(), manifest.Find("workspaces", "packages").Elements(),
		pnpm.Find("packages").Elements(),
	) {
		for _, levels := range []string{"*", "*/*"} {
			patterns = append(patterns, strings.Replace(listed.String(), "**", levels, 1))
		}
	}
	return patterns
}
