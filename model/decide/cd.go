package decide

import (
	"slices"
	"strings"
)

// cdState tracks which folder a line's cd commands have changed to.
type cdState struct {
	// dirs holds the folders that the next command may run in.
	dirs    []string
	cdCount int
	// followed reports that Claude Code checks later paths from the new folder, and not from the one that the line
	// started in.
	followed bool
	// known reports that the latest cd's destination is in the workspace, and is written as an absolute path without
	// quotes.
	known bool
	// leaves reports that some cd may lead away from the working directory.
	leaves bool
}

// addCd records in r the cd that is the line's i-th part.
func (e *Engine) addCd(r *cdState, req *request, i int) {
	const mostDirs = 8
	r.cdCount++
	paths := req.parts[i].files.Paths
	if len(paths) == 0 || len(r.dirs) == mostDirs {
		return
	}
	to := paths[0].Value
	dir := e.absolute(e.withHome(to), r.dirs[len(r.dirs)-1])
	r.leaves = r.leaves || !e.system.Same(dir, req.cwd) || strings.Contains(to, "..") || strings.HasPrefix(to, "~")
	inside := e.inWorkspace([]string{dir})
	r.known = inside && e.isAbsolute(paths[0].Raw)
	// Claude Code tracks a cd only if it is the first command, the rest of the line runs only if it succeeds, and
	// CDPATH cannot redirect it.
	first := !slices.ContainsFunc(req.parts[:i], func(p part) bool { return !p.noOpCd })
	anchored := e.isAbsolute(to) || to == "." || strings.HasPrefix(to, "./")
	r.followed = first && anchored && req.line.Chained && inside
	r.dirs = append(slices.Clip(r.dirs), dir)
	if r.followed {
		r.dirs = r.dirs[1:]
	}
}

// limitAfterCd marks the parts and paths that Claude Code will not allow because the line changes folder.
func (e *Engine) limitAfterCd(req *request, r cdState) {
	for i := range req.parts {
		p := &req.parts[i]
		switch {
		case r.cdCount > 1 && p.changesDir():
			p.limit = "The line changes folder more than once."
		case r.leaves && p.Runs("git"):
			p.limit = "The line changes folder and runs git, which could run that folder's hooks."
		case !r.followed && p.files.Writes:
			p.limit = "The line changes folder, so what this writes cannot be checked."
		}
		if r.followed || p.changesDir() {
			continue
		}
		for k := range p.accesses {
			a := &p.accesses[k]
			if a.redirect {
				a.problem, p.unknownFolder = "The line changes folder, so where the output goes cannot be checked.", true
			} else if a.relative && (!r.known || a.glob != "") && hasReadRules(e.deny) {
				a.problem = "The line changes folder, so what this reads cannot be checked against your Read deny rules."
				p.unknownFolder = true
			}
		}
	}
}
