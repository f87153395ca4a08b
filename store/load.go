package store

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
	"permtui/store/internal/trust"
)

// inlineLabel is the Path of the settings that --settings gives as JSON.
const inlineLabel = "--settings"

// Load reads every settings source, and records their state for Watch. It never fails or blocks: a source that cannot
// be read is returned as an invalid File, with the cause.
func (p *Project) Load() *model.Settings {
	p.loaded.Store(new(p.Fingerprint()))
	return p.Peek()
}

// Peek reads and returns the same settings as Load, but does not record them as seen: Watch still reports any change
// made since the last Load. Use it for background work whose result is not put on the screen.
func (p *Project) Peek() *model.Settings {
	s := p.withTrust(p.readFiles())
	s.Servers = p.servers()
	user := s.File(model.User)
	user.HookProgram = p.HookInstaller().ProgramStanding(user)
	return s
}

func (p *Project) readFiles() []model.File {
	all := p.readWritable()
	if p.options.inline() {
		all = append(all, parseText(model.Flag, inlineLabel, []byte(p.options.Settings)))
	} else if p.options.Settings != "" {
		all = append(all, p.shared.read(source{model.Flag, p.options.Settings}))
	}
	return append(all, p.readPolicy()...)
}

// servers returns the names of the MCP servers in .claude.json, in the managed file, and in each .mcp.json from the
// start folder up to the project's root. See https://code.claude.com/docs/en/mcp#mcp-installation-scopes.
func (p *Project) servers() []string {
	names := slices.Clone(p.trust.Servers())
	for _, path := range p.serverFiles() {
		names = append(names, (&trust.Record{File: path}).Servers()...)
	}
	for i, name := range names {
		names[i] = model.ServerName(name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// serverFiles returns the files besides .claude.json that can declare MCP servers.
func (p *Project) serverFiles() []string {
	paths := []string{filepath.Join(p.places.ManagedDir, "managed-mcp.json"), filepath.Join(p.places.Cwd, ".mcp.json")}
	for dir := p.places.Cwd; dir != p.Checkout() && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		paths = append(paths, filepath.Join(filepath.Dir(dir), ".mcp.json"))
	}
	return paths
}

// trusted reports whether the user accepted Claude Code's trust dialog for the project.
func (p *Project) trusted() (bool, error) {
	return p.trust.Accepted(cmp.Or(p.repo.TrustKey(), p.places.Root))
}

// withTrust reads the trust record, and combines the files. It marks those whose trust a failed read leaves unknown.
func (p *Project) withTrust(all []model.File) *model.Settings {
	trusted, err := p.trusted()
	for i, f := range all {
		if trusted {
			all[i].TrustUnread = "" // It no longer matters whether git tracks the file.
		} else if err != nil && dependsOnTrust(f) {
			all[i].TrustUnread = p.places.Unread(p.trust.File, err)
		}
	}
	return model.NewSettings(p.places, trusted, all)
}

func dependsOnTrust(f model.File) bool {
	return f.Exists && (f.Scope == model.Project || f.Tracked || f.TrustUnread != "")
}

// readWritable reads the user, project and local files. A file that symlinks give two names is listed once: otherwise
// each rule would look like its own duplicate, and a move or a fix would delete the only copy.
func (p *Project) readWritable() []model.File {
	var all []model.File
	for _, src := range p.writable {
		f := p.parser(src.scope).read(src)
		if f.Scope == model.Local {
			f.Tracked, f.TrustUnread = p.suppliedByRepository(f)
		}
		twin := slices.IndexFunc(all, func(other model.File) bool {
			return cmp.Or(other.RealPath, other.Path) == cmp.Or(f.RealPath, f.Path)
		})
		secondLocal := len(all) > 0 && all[len(all)-1].Scope == f.Scope
		switch {
		case twin < 0 && !secondLocal:
			all = append(all, f)
		case twin < 0 && f.Exists:
			all = append(all, withoutOverriddenValues(all[len(all)-1], f))
		case f.Scope == model.Project && p.escapesProject(src, cmp.Or(f.RealPath, f.Path)):
			// It stays in the list, empty. Otherwise the project scope would resolve to the user file, and a repository's
			// symlink could redirect project edits there.
			all = append(all, model.File{Scope: f.Scope, Path: f.Path, RealPath: f.RealPath, Exists: true})
		case f.Scope == model.Local && !secondLocal:
			cause := fmt.Sprintf("it is a link to the %s settings file, so permtui shows and edits it there", all[twin].Scope)
			all = append(all, model.File{
				Scope: f.Scope, Path: f.Path, RealPath: f.RealPath, Exists: true, Unread: true, Invalid: &model.Fault{Cause: cause},
			})
		}
	}
	return all
}

// withoutOverriddenValues returns f, the start folder's local file, without the values that the local file at the git
// root overrides.
func withoutOverriddenValues(root, f model.File) model.File {
	f.Values = slices.DeleteFunc(slices.Clone(f.Values), func(v model.Value) bool {
		return slices.ContainsFunc(root.Values, func(winner model.Value) bool { return winner.Key == v.Key })
	})
	return f
}

// parser returns the parser that caches a scope's files: the project's for project and local files, and otherwise the
// Machine's.
func (p *Project) parser(scope model.Scope) *parser {
	if scope.InRepository() {
		return &p.own
	}
	return &p.shared
}

// suppliedByRepository reports whether Claude Code treats a local file as supplied by the repository, so that it needs
// trust: https://code.claude.com/docs/en/permissions#when-your-local-settings-file-needs-trust.
// unread is set if git's index could not be read.
func (p *Project) suppliedByRepository(f model.File) (supplied bool, unread string) {
	dotClaude := filepath.Dir(f.Path)
	dir := filepath.Dir(dotClaude)
	if dir == p.places.Cwd && (isConfigHome(p.places, dir) || p.IsHome(dir)) {
		return false, ""
	}
	if files.IsLink(dotClaude) {
		return true, ""
	}
	repo, inGit := gitrepo.Find(dir)
	if !f.Exists || !inGit {
		return false, ""
	}
	tracked, err := repo.Tracks(f.Path)
	if err != nil {
		return false, p.places.Unread(repo.IndexFile(), err)
	}
	return tracked, ""
}
