package store

import (
	"errors"
	"io/fs"
	"slices"

	"permtui/model"
	"permtui/store/internal/files"
)

// ErrLeadsOut refuses a file of a repository that a symlink leads out of it.
var ErrLeadsOut = errors.New("a symlink leads it out of the repository")

// LoadShared reads the project file alone, as if the folder were trusted, so that it means the same on every machine.
func (p *Project) LoadShared() *model.Settings {
	return p.alone(p.own.read(source{model.Project, projectFile(p.places.Cwd)}))
}

// LoadRepository reads the project and local files alone, as if the folder were trusted. A file that a symlink leads
// out of the repository is not opened: it comes back Unread, with its RealPath.
func (p *Project) LoadRepository() *model.Settings {
	var all []model.File
	for _, src := range p.writable {
		if src.scope == model.User {
			continue
		}
		data, err := p.ReadInside(src.path)
		f := p.own.interpret(src, data, err)
		if errors.Is(err, ErrLeadsOut) {
			f.Unread, f.RealPath = true, files.Resolve(src.path)
		}
		all = append(all, f)
	}
	return p.alone(all...)
}

// alone combines files with user and local files that are absent, since every Settings has those scopes.
func (p *Project) alone(all ...model.File) *model.Settings {
	for _, src := range p.writable {
		if !slices.ContainsFunc(all, func(f model.File) bool { return f.Scope == src.scope }) {
			all = append(all, unreadable(src, fs.ErrNotExist))
		}
	}
	places := p.places
	places.Environ = model.Environ{}
	return model.NewSettings(places, true, all)
}

// ReadInside returns the bytes of a regular file, given by its absolute path. It fails with fs.ErrNotExist for an
// absent file, and with ErrLeadsOut for one whose real path is outside the project.
func (p *Project) ReadInside(path string) ([]byte, error) {
	if !p.Holds(path) {
		return nil, ErrLeadsOut
	}
	return files.Read(path, model.MaxFileBytes)
}

// Holds reports whether an absolute path, with its symlinks resolved, lies in the project's checkout or its main one.
func (p *Project) Holds(path string) bool {
	path = files.Resolve(path)
	_, inProject := model.Below(p.Root(), path)
	_, inCheckout := model.Below(p.Checkout(), path)
	return inProject || inCheckout
}
