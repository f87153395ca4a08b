package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
)

// inlineLabel is the Path of the settings that --settings gives as JSON.
const inlineLabel = "--settings"

// Load reads every source. It never fails or blocks: a source that cannot be read comes back void, with the cause.
func (s *Store) Load() *model.Settings {
	fingerprint := s.fingerprint()
	s.mu.Lock()
	s.loaded = fingerprint
	s.mu.Unlock()
	return s.read()
}

// read is Load for the store's own use. The watch still reports an outside change that only read has seen.
func (s *Store) read() *model.Settings {
	all := s.readWritable()
	if s.options.inline() {
		all = append(all, parseText(model.Flag, inlineLabel, []byte(s.options.Settings)))
	} else if s.options.Settings != "" {
		all = append(all, s.readFile(source{model.Flag, s.options.Settings}))
	}
	return model.NewSettings(s.places, s.trust.Accepted(), append(all, s.readPolicy()...))
}

// readWritable reads the user, project and local files. A file that symlinks give two names is listed once: otherwise
// each rule would look like its own duplicate, and a move or a fix would delete the only copy.
func (s *Store) readWritable() []model.File {
	var all []model.File
	for _, src := range s.writable {
		f := s.readFile(src)
		f.Tracked = f.Scope == model.Local && s.suppliedByRepository(f)
		twin := slices.IndexFunc(all, func(other model.File) bool {
			return cmp.Or(other.RealPath, other.Path) == cmp.Or(f.RealPath, f.Path)
		})
		switch secondLocal := len(all) > 0 && all[len(all)-1].Scope == f.Scope; {
		case twin < 0 && !secondLocal:
			all = append(all, f)
		case twin < 0 && f.Exists:
			all = append(all, behind(all[len(all)-1], f))
		case f.Scope == model.Local && !secondLocal:
			cause := fmt.Sprintf("it is a link to the %s settings file, so permtui shows and edits it there", all[twin].Scope)
			all = append(all, model.File{
				Scope: f.Scope, Path: f.Path, RealPath: f.RealPath, Exists: true, Unread: true, Void: &model.Fault{Cause: cause},
			})
		}
	}
	return all
}

// behind drops the values of the start folder's local file that lose to those of the local file at the root.
func behind(root, f model.File) model.File {
	f.Values = slices.DeleteFunc(slices.Clone(f.Values), func(v model.Value) bool {
		return slices.ContainsFunc(root.Values, func(winner model.Value) bool { return winner.Key == v.Key })
	})
	return f
}

func (s *Store) readFile(src source) model.File {
	data, err := files.Read(src.path, model.MaxFileBytes)
	f := s.interpret(src, data, err)
	if realPath := files.Resolve(src.path); realPath != src.path {
		f.RealPath = realPath
	}
	return f
}

// parsedFile spares a reload, and each preview, the parsing of bytes that have not changed.
type parsedFile struct {
	data []byte
	file model.File
}

// interpret turns the result of reading a source into a File.
func (s *Store) interpret(src source, data []byte, err error) model.File {
	if err != nil {
		return unreadable(src, err)
	}
	s.mu.Lock()
	known, ok := s.parsed[src]
	s.mu.Unlock()
	if ok && bytes.Equal(known.data, data) {
		return known.file
	}
	f := model.ParseFile(src.scope, src.path, data)
	if f.Void != nil && !f.Unread && !src.scope.ReadOnly() {
		_, f.Repairable = repair(src, data)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parsed[src] = parsedFile{data, f}
	return f
}

func unreadable(src source, err error) model.File {
	f := model.File{Scope: src.scope, Path: src.path}
	if !errors.Is(err, fs.ErrNotExist) {
		f.Exists, f.Void = true, &model.Fault{Cause: err.Error()}
		f.Unread = errors.Is(err, files.ErrSpecial) || errors.Is(err, files.ErrTooLarge)
	}
	return f
}

// parseText reads settings that come from no text file, so their entries have no line.
func parseText(scope model.Scope, label string, text []byte) model.File {
	f := model.ParseFile(scope, label, text)
	for i := range f.Entries {
		f.Entries[i].Line = 0
	}
	for i := range f.Values {
		f.Values[i].Line = 0
	}
	return f
}

// suppliedByRepository reports whether Claude Code takes a local file for the repository's rather than the user's:
// https://code.claude.com/docs/en/permissions#when-your-local-settings-file-needs-trust.
func (s *Store) suppliedByRepository(f model.File) bool {
	dotClaude := filepath.Dir(f.Path)
	dir := filepath.Dir(dotClaude)
	if dir == s.places.Cwd && (isConfigHome(s.places, dir) || files.Same(dir, s.places.Home)) {
		return false
	}
	repo, inGit := gitrepo.Find(dir)
	return files.IsLink(dotClaude) || f.Exists && inGit && repo.Tracks(f.Path)
}
