package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"permtui/model"
	"permtui/store/internal/files"
)

// Disk returns a read-only view of the file system that caches its answers. Take a new one to see later changes.
func (m *Machine) Disk() model.Disk { return &disk{consulted: &m.consulted} }

type disk struct {
	consulted          *consultedFiles
	resolved           memo[string]
	link, dir, present memo[bool]
	names              memo[[]string]
}

// Resolve resolves and caches each parent folder, since the paths of past calls share most of their folders.
func (d *disk) Resolve(path string) string {
	const longestPath = 4096
	return d.resolved.get(path, func(path string) string {
		dir := filepath.Dir(path)
		if dir == path || len(path) > longestPath || path != filepath.Clean(path) || runtime.GOOS == "windows" {
			return files.Resolve(path)
		}
		dir = d.Resolve(dir)
		path = filepath.Join(dir, filepath.Base(path))
		if d.IsDir(dir) && files.IsLink(path) {
			return files.Resolve(path)
		}
		return path
	})
}
func (d *disk) IsLink(path string) bool { return d.link.get(path, files.IsLink) }
func (d *disk) IsDir(path string) bool  { return d.dir.get(path, files.IsDir) }
func (d *disk) Exists(path string) bool { return d.present.get(path, files.Exists) }

func (d *disk) List(dir string) []string { return d.names.get(dir, files.List) }

func (d *disk) Read(path string) ([]byte, error) {
	d.consulted.add(path)
	data, err := files.Read(path, model.MaxFileBytes)
	if files.IsSystemError(err) || errors.Is(err, files.ErrTooLarge) {
		return nil, err
	}
	return data, nil
}

type memo[T any] struct{ answers sync.Map }

func (m *memo[T]) get(path string, ask func(string) T) T {
	answer, ok := m.answers.Load(path)
	if !ok {
		answer, _ = m.answers.LoadOrStore(path, ask(path))
	}
	return answer.(T)
}

// CompleteDir returns the folders whose path starts with prefix, in order, each written as prefix is and ending in a
// slash. "~" is the home folder, and a relative path starts at the start folder. A hidden folder needs its dot typed.
func (p *Project) CompleteDir(prefix string) []string {
	typed, partial := filepath.Split(prefix)
	if prefix == "~" || partial == ".." {
		return []string{prefix + "/"}
	}
	dir := p.places.Expand(typed)
	entries, _ := os.ReadDir(dir) // A folder that cannot be listed has no completions.
	var matches []string
	for _, e := range entries {
		name := e.Name()
		hidden := partial == "" && strings.HasPrefix(name, ".")
		if strings.HasPrefix(name, partial) && !hidden && (e.IsDir() || files.IsDir(filepath.Join(dir, name))) {
			matches = append(matches, typed+name+"/")
		}
	}
	return matches
}
