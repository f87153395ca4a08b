package decide

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

// ownPaths holds the folders that Claude Code keeps for itself.
type ownPaths struct {
	// project holds this project's transcripts and temporary files, and shared holds the folders that all
	// projects use. Reading either needs no rule, but blockReadsOutsideWorkingDirectories exempts only the first.
	project, shared []string
	// memory and agentMemory are folders where writing Markdown needs no rule, nor does reading any file in memory. The
	// read and write blocks exempt only memory, and only if it was not chosen by a repository's settings.
	memory      string
	agentMemory []string
	// memorySetting is the value of autoMemoryDirectory that chose memory, if one did.
	memorySetting *model.Value
	// instructions holds the paths of the user's CLAUDE.md, skills and the like, which the read block does not apply
	// to.
	instructions []string
	plans        string
}

func newOwnPaths(s *model.Settings) ownPaths {
	p := s.Places
	inConfig := func(names ...string) []string {
		for i, name := range names {
			names[i] = p.System.Join(p.ConfigDir, name)
		}
		return names
	}
	own := ownPaths{
		project:      inConfig(p.System.Join("projects", model.FolderName(p.Cwd))),
		shared:       inConfig("tasks", "teams", "agent-memory"),
		memory:       p.System.Join(p.ConfigDir, "projects", model.FolderName(p.Root), "memory"),
		agentMemory:  append(inConfig("agent-memory"), p.System.Join(p.Cwd, ".claude", "agent-memory")),
		instructions: inConfig("CLAUDE.md", "skills", "agents", "plugins", "rules", "commands"),
		plans:        p.Expand(cmp.Or(s.Text(model.PlansDirectory), p.System.Join(p.ConfigDir, "plans"))),
	}
	if v := s.Value(model.AutoMemoryDirectory); v != nil && p.MemoryFolder(v.Text) != "" {
		own.memory, own.memorySetting = p.MemoryFolder(v.Text), v
	}
	if p.TempDir != "" {
		own.project = append(own.project, p.System.Join(p.TempDir, model.FolderName(p.Cwd)))
	}
	return own
}

// isOwn reports whether an access is to one of Claude Code's own files, and needs no rule.
func (e *Engine) isOwn(a *access) bool {
	if !a.writes {
		return e.inAny(a.paths, e.own.project) || e.inAny(a.paths, e.own.shared) || e.inMemory(a.paths)
	}
	return isMarkdown(a) && (e.inMemory(a.paths) || e.inAny(a.paths, e.own.agentMemory))
}

// reservedInMemory holds the names below the memory folder that get no exemption, in addition to the protected folders.
const reservedInMemory = "config head hooks objects refs skills commands agents node_modules"

func (e *Engine) inMemory(paths []string) bool {
	if !e.inAny(paths, []string{e.own.memory}) {
		return false
	}
	rel, _ := e.system.Below(e.own.memory, paths[0])
	return !slices.ContainsFunc(pattern.Names(e.system.ToSlash(rel)), func(name string) bool {
		return wordlist.Has(reservedInMemory, name) || model.ProtectedName([]string{name, "file"}) != ""
	})
}

// inExemptMemory reports a path in the memory folder that the read and write blocks leave alone.
func (e *Engine) inExemptMemory(paths []string) bool {
	return e.inMemory(paths) && (e.own.memorySetting == nil || !e.own.memorySetting.Scope.InRepository())
}

// memoryNote returns a sentence, with a leading space, if one of the accesses needs no rule only because of
// autoMemoryDirectory. Otherwise it returns "".
func (e *Engine) memoryNote(accesses ...access) string {
	v := e.own.memorySetting
	if v == nil || !slices.ContainsFunc(accesses, func(a access) bool { return e.isOwn(&a) && e.inMemory(a.paths) }) {
		return ""
	}
	return " " + string(v.Key) + " in " + v.Source() + " (" + e.settings.Places.Where(v.Origin) + ") makes " +
		e.settings.Places.Tilde(e.own.memory) + " the memory folder, where Claude reads any file and writes Markdown."
}

func isMarkdown(a *access) bool { return len(a.paths) > 0 && strings.HasSuffix(a.paths[0], ".md") }

// inAny reports whether a path lies in one of the folders, and stays there once symlinks are resolved.
func (e *Engine) inAny(paths, dirs []string) bool {
	return len(paths) > 0 && slices.ContainsFunc(dirs, func(dir string) bool {
		return e.system.Contains(dir, paths[0]) && e.system.Contains(e.disk.Resolve(dir), paths[len(paths)-1])
	})
}
