package decide

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model"
)

// ownPaths holds the folders that Claude Code keeps for itself.
type ownPaths struct {
	// project holds this project's transcripts, temporary files and memory, and shared holds the folders that all
	// projects use. Reading either needs no rule, but blockReadsOutsideWorkingDirectories exempts only the first.
	project, shared []string
	// memory and agentMemory take Markdown files without a rule, but blockWritesOutsideWorkingDirectories exempts
	// only the first.
	memory      string
	agentMemory []string
	// instructions holds what the read block leaves to the usual decision.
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
	chosen := func(k model.Key, otherwise ...string) string {
		return p.Expand(cmp.Or(s.Text(k), p.System.Join(p.ConfigDir, p.System.Join(otherwise...))))
	}
	own := ownPaths{
		shared:       inConfig("tasks", "teams", "agent-memory"),
		memory:       chosen(model.AutoMemoryDirectory, "projects", model.FolderName(p.Root), "memory"),
		agentMemory:  append(inConfig("agent-memory"), p.System.Join(p.Cwd, ".claude", "agent-memory")),
		instructions: inConfig("CLAUDE.md", "skills", "agents", "plugins", "rules", "commands"),
		plans:        chosen(model.PlansDirectory, "plans"),
	}
	own.project = append(inConfig(p.System.Join("projects", model.FolderName(p.Cwd))), own.memory)
	if p.TempDir != "" {
		own.project = append(own.project, p.System.Join(p.TempDir, model.FolderName(p.Cwd)))
	}
	return own
}

// isOwn reports whether an access is to one of Claude Code's own files, and needs no rule.
func (e *Engine) isOwn(a *access) bool {
	if !a.writes {
		return e.inAny(a.paths, e.own.project) || e.inAny(a.paths, e.own.shared)
	}
	return e.isMemory(a) || isMarkdown(a) && e.inAny(a.paths, e.own.agentMemory)
}

func (e *Engine) isMemory(a *access) bool {
	return isMarkdown(a) && e.inAny(a.paths, []string{e.own.memory})
}

func isMarkdown(a *access) bool { return len(a.paths) > 0 && strings.HasSuffix(a.paths[0], ".md") }

// inAny reports whether a path lies in one of the folders, and stays there once symlinks are resolved.
func (e *Engine) inAny(paths, dirs []string) bool {
	return len(paths) > 0 && slices.ContainsFunc(dirs, func(dir string) bool {
		return e.system.Contains(dir, paths[0]) && e.system.Contains(e.disk.Resolve(dir), paths[len(paths)-1])
	})
}
