package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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
	loaded  atomic.Pointer[string]
	tracked atomic.Pointer[trackedFiles]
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
	return m.project(folder), nil
}

// SettingsAt returns what a session that started in an absolute folder would read now, even if that is gone.
func (m *Machine) SettingsAt(folder string) *model.Settings {
	return m.project(files.Resolve(folder)).Peek()
}

func (m *Machine) project(folder string) *Project {
	repo, inGit := gitrepo.Find(folder)
	if known, ok := m.projects.Load(folder); ok && known.(*Project).repo == repo {
		return known.(*Project)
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
	return p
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
	// Report a folder that cannot be entered here, or each of its files would be shown as invalid.
	if _, err := os.Lstat(filepath.Join(folder, ".claude")); errors.Is(err, fs.ErrPermission) {
		return "", fmt.Errorf("the project folder %s: %w", folder, files.Cause(err))
	}
	return files.Resolve(folder), nil
}

// writableSources follows https://code.claude.com/docs/en/settings#where-claude-code-looks-for-each-file.
func writableSources(p model.Places, goos string) []source {
	sources := []source{{model.User, filepath.Join(p.ConfigDir, "settings.json")}}
	if !isConfigHome(p, p.Cwd) {
		sources = append(sources, source{model.Project, projectFile(p.Cwd)})
	}
	foreign := func(name string) bool { return files.Foreign(filepath.Join(p.Root, name)) }
	if p.Root != p.Cwd && goos != "windows" && !files.Same(p.Root, p.Home) &&
		!foreign(".") && !foreign(".git") && !foreign(".claude") {
		sources = append(sources, source{model.Local, localFile(p.Root)})
	}
	// Beside a local file at the root, Claude Code still reads one that an earlier version left in the start folder.
	return append(sources, source{model.Local, localFile(p.Cwd)})
}

const localName = "settings.local.json"

func projectFile(folder string) string { return filepath.Join(folder, ".claude", "settings.json") }
func localFile(folder string) string   { return filepath.Join(folder, ".claude", localName) }

// folderOf returns the folder whose .claude holds a project or local file.
func folderOf(file string) string { return filepath.Dir(filepath.Dir(file)) }

// isConfigHome reports whether the .claude in dir is Claude Code's configuration folder, as in the home folder.
func isConfigHome(p model.Places, dir string) bool {
	return filepath.Base(p.ConfigDir) == ".claude" && files.Same(filepath.Dir(p.ConfigDir), dir)
}

// Places returns the folders that paths in the settings are relative to.
func (p *Project) Places() model.Places { return p.places }

// Roots returns the folders that make up the project: the git root, then its worktrees. Outside git it is the start
// folder alone, as it is in a home folder that is a git repository.
func (p *Project) Roots() []string {
	if !p.inGit() {
		return []string{p.places.Cwd}
	}
	return p.repo.Checkouts()
}

// inGit reports whether the start folder is in a repository other than one of dotfiles at the home folder.
func (p *Project) inGit() bool { return p.repo.Top != "" && !p.IsHome(p.repo.Top) }

// Root returns the folder that project and local files should stay inside: the git root, or else the start folder. A
// home folder that is a git repository does not make everything in it one project.
func (p *Project) Root() string {
	if p.places.Root != p.places.Cwd && p.IsHome(p.places.Root) {
		return p.places.Cwd
	}
	return p.places.Root
}

// Checkout returns the top of the working tree that holds the start folder. It differs from Root in a linked worktree.
func (p *Project) Checkout() string {
	if p.repo.Top != p.repo.Root {
		return p.repo.Top
	}
	return p.Root()
}

// HasOwnFiles reports whether any project or local file exists.
func (p *Project) HasOwnFiles() bool { return p.hasFiles(func(string) bool { return true }) }

// HasStartFiles reports whether a project or local file exists in the start folder itself, and not only at the git
// root.
func (p *Project) HasStartFiles() bool {
	return p.hasFiles(func(path string) bool { return folderOf(path) == p.places.Cwd })
}

func (p *Project) hasFiles(where func(path string) bool) bool {
	return slices.ContainsFunc(p.writable, func(src source) bool {
		return src.scope.InRepository() && where(src.path) && files.Exists(src.path)
	})
}

// IsProject reports whether the start folder is in a repository or has settings, or Claude Code knows it. The home
// folder is no project.
func (p *Project) IsProject() bool {
	if p.IsHome(p.places.Cwd) {
		return false
	}
	if p.inGit() || p.HasOwnFiles() {
		return true
	}
	known, err := p.KnownFolders()
	return err != nil || slices.Contains(known, p.places.Cwd) // After a failed read, it may be one.
}
