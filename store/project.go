package store

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
)

// Project is the settings of one start folder: its own files, on top of its Machine's. It is safe for concurrent use.
type Project struct {
	*Machine
	places model.Places
	// repo is the zero Repo outside git.
	repo gitrepo.Repo
	// writable lists the files of the user, project and local scopes. A new entry goes in the first of its scope.
	writable []source
	// own parses the project and local files.
	own parser
	// loaded is the Fingerprint at the last Load.
	loaded atomic.Pointer[string]
}

// source is a place where Claude Code looks for settings.
type source struct {
	scope model.Scope
	path  string
}

// Open returns the project of a session that starts in folder; "" is the current one. It reads no settings and creates
// nothing. A folder gives the same Project each time, until it joins or leaves a repository.
func (m *Machine) Open(folder string) (*Project, error) {
	folder, err := startFolder(folder)
	if err != nil {
		return nil, err
	}
	repo, inGit := gitrepo.Find(folder)
	if known, ok := m.projects.Load(folder); ok && known.(*Project).repo == repo {
		return known.(*Project), nil
	}
	p := &Project{Machine: m, places: m.places, repo: repo}
	p.places.Cwd, p.places.Root, p.places.FlagDir = folder, folder, folder
	if inGit {
		p.places.Root = repo.Root
	}
	if m.options.Settings != "" && !m.options.inline() {
		p.places.FlagDir = filepath.Dir(m.options.Settings)
	}
	p.writable = writableSources(p.places, runtime.GOOS)
	m.projects.Store(folder, p)
	return p, nil
}

// startFolder returns a folder's real path, by which Claude Code knows it.
func startFolder(folder string) (string, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return "", fmt.Errorf("cannot find the current folder: %w", err)
	}
	if info, err := os.Stat(folder); err != nil {
		return "", fmt.Errorf("the project folder %s: %w", folder, files.Cause(err))
	} else if !info.IsDir() {
		return "", fmt.Errorf("the project %s is a file; give its folder", folder)
	}
	return files.Resolve(folder), nil
}

// writableSources follows https://code.claude.com/docs/en/settings#where-claude-code-looks-for-each-file.
func writableSources(p model.Places, goos string) []source {
	sources := []source{{model.User, filepath.Join(p.ConfigDir, "settings.json")}}
	if !isConfigHome(p, p.Cwd) {
		sources = append(sources, source{model.Project, filepath.Join(p.Cwd, ".claude", "settings.json")})
	}
	foreign := func(name string) bool { return files.Foreign(filepath.Join(p.Root, name)) }
	if p.Root != p.Cwd && goos != "windows" && !files.Same(p.Root, p.Home) &&
		!foreign(".") && !foreign(".git") && !foreign(".claude") {
		sources = append(sources, source{model.Local, filepath.Join(p.Root, ".claude", localName)})
	}
	// Beside a local file at the root, Claude Code still reads one that an earlier version left in the start folder.
	return append(sources, source{model.Local, filepath.Join(p.Cwd, ".claude", localName)})
}

const localName = "settings.local.json"

// isConfigHome reports whether the .claude in dir is Claude Code's configuration folder, as in the home folder.
func isConfigHome(p model.Places, dir string) bool {
	return filepath.Base(p.ConfigDir) == ".claude" && files.Same(filepath.Dir(p.ConfigDir), dir)
}

// Places returns the folders that give the settings their meaning.
func (p *Project) Places() model.Places { return p.places }

// Roots returns the folders that make up the project: the git root, then its worktrees. Outside git it is the start
// folder alone.
func (p *Project) Roots() []string {
	if p.repo.Top == "" {
		return []string{p.places.Cwd}
	}
	return p.repo.Checkouts()
}
