package decide

import (
	"slices"

	"permtui/model"
)

// Link is a path in a call that resolves, through a symlink, to another place.
type Link struct {
	Path, Target string
	// Writes reports that the call changes the target, and Outside that it lies outside the working directories.
	Writes, Outside bool
}

// Links returns the paths of a call that symlinks redirect. A link above the working directory, such as macOS's /var,
// does not count.
func (e *Engine) Links(call model.Call) []Link {
	req := e.request(call)
	var accesses []access
	if req.file != nil {
		accesses = append(accesses, *req.file)
	}
	for i := range req.parts {
		accesses = append(accesses, req.parts[i].accesses...)
	}
	var links []Link
	for _, a := range accesses {
		if len(a.paths) < 2 {
			continue
		}
		link := Link{Path: a.paths[0], Target: a.paths[len(a.paths)-1], Writes: a.writes}
		link.Outside = !e.inWorkspace([]string{link.Target})
		if !e.samePlace(link.Path, link.Target) && !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return links
}

// samePlace reports whether two paths differ only in the spelling of a working directory or the home folder.
func (e *Engine) samePlace(path, target string) bool {
	return slices.ContainsFunc(append([]string{e.settings.Places.Home}, e.folders.Workspace...), func(dir string) bool {
		rest, below := e.system.Below(dir, path)
		targetRest, targetBelow := e.system.Below(e.disk.Resolve(dir), target)
		return below && targetBelow && rest == targetRest
	})
}

// PreToolUseHooks returns the hooks, other than permtui's, that run before a call and so can make it ask.
func (e *Engine) PreToolUseHooks(call model.Call) []model.Hook {
	return e.judgement(e.request(call), model.ModeDefault).hooks(model.VerdictAllow)
}
