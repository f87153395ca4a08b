package vet

import (
	"path"
	"slices"
	"strings"

	"permtui/model/internal/document"
	"permtui/model/internal/wordlist"
)

// workspaceWords make a package manager run a script in other packages of the repository.
const workspaceWords = "-w --workspace --workspaces -ws --filter -F -r --recursive workspace workspaces"

// followWorkspaces follows a command that runs a package script in the workspaces that a folder declares. It does not
// work out which of them a filter selects, so that script counts in all of them.
func (t *tracer) followWorkspaces(program string, args, dirs []string) {
	selects := wordlist.Has("npm pnpm yarn bun", program) && wordlist.HasAny(workspaceWords, args)
	if !selects && !wordlist.Has("turbo lerna nx", program) {
		return
	}
	for _, dir := range dirs {
		for _, pattern := range slices.Concat(workspacePatterns(t.base, dir), workspacePatterns(t.head, dir)) {
			for _, file := range t.matching(path.Join(dir, pattern, "package.json")) {
				t.followScripts(file, "scripts", args)
			}
		}
	}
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
	return slices.Compact(patterns)
}
