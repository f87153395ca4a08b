package store

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/store/internal/files"
)

// policy lists the sources of managed settings. Its fields are in order of rank, the highest first:
// https://code.claude.com/docs/en/managed-settings#which-managed-source-claude-code-uses.
type policy struct {
	// remote is the cache of server-managed settings.
	remote string
	// system holds the macOS preferences, or the machine's registry value.
	system []systemSource
	// dir holds managed-settings.json and its drop-ins.
	dir string
	// user holds the user's registry value.
	user []systemSource
}

// systemSource is a policy that the operating system keeps.
type systemSource struct {
	label string
	// read returns the policy as JSON, or fs.ErrNotExist.
	read func() ([]byte, error)
}

// paths returns managed-settings.json, then its drop-ins in the order in which they apply.
func (p policy) paths() []string {
	paths := []string{filepath.Join(p.dir, "managed-settings.json")}
	dropIns := filepath.Join(p.dir, "managed-settings.d")
	entries, _ := os.ReadDir(dropIns) // A folder that cannot be listed gives Claude Code nothing either.
	for _, e := range entries {
		if name := e.Name(); strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, ".") && !e.IsDir() {
			paths = append(paths, filepath.Join(dropIns, name))
		}
	}
	return paths
}

// readPolicy returns the managed sources, the lowest rank first. Of the absent ones it has only managed-settings.json.
func (m *Machine) readPolicy() []model.File {
	var ranks [][]model.File
	if m.policy.remote != "" {
		if f := m.shared.read(source{model.Managed, m.policy.remote}); f.Exists {
			ranks = append(ranks, []model.File{f})
		}
	}
	var folder []model.File
	for _, path := range m.policy.paths() {
		folder = append(folder, m.shared.read(source{model.Managed, path}))
	}
	dropIns := source{model.Managed, filepath.Join(m.policy.dir, "managed-settings.d")}
	if _, err := os.ReadDir(dropIns.path); files.IsSystemError(err) && files.IsDir(dropIns.path) {
		folder = append(folder, unreadable(dropIns, files.Cause(err)))
	}
	admin := slices.Concat(ranks, readSystem(m.policy.system), [][]model.File{folder})
	return model.RankManaged(admin, slices.Concat(readSystem(m.policy.user)...))
}

// readSystem gives each source that exists a rank of its own.
func readSystem(sources []systemSource) [][]model.File {
	var ranks [][]model.File
	for _, src := range sources {
		text, err := src.read()
		f := parseText(model.Managed, src.label, text)
		if err != nil {
			f = unreadable(source{model.Managed, src.label}, err)
		}
		if f.Exists {
			ranks = append(ranks, []model.File{f})
		}
	}
	return ranks
}
