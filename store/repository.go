package store

import (
	"io/fs"

	"permtui/model"
	"permtui/store/internal/files"
)

// LoadShared reads the project file alone, as if the folder were trusted, so that it means the same on every machine.
func (p *Project) LoadShared() *model.Settings {
	all := []model.File{p.own.read(source{model.Project, projectFile(p.places.Cwd)})}
	for _, src := range p.writable {
		if src.scope != model.Project {
			all = append(all, unreadable(src, fs.ErrNotExist)) // Every Settings has the user and local scopes.
		}
	}
	places := p.places
	places.Environ = model.Environ{}
	return model.NewSettings(places, true, all)
}

// Holds reports whether an absolute path, with its symlinks resolved, lies in the project's checkout or its main one.
func (p *Project) Holds(path string) bool {
	path = files.Resolve(path)
	_, inProject := model.Below(p.Root(), path)
	_, inCheckout := model.Below(p.Checkout(), path)
	return inProject || inCheckout
}
